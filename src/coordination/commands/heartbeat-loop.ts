import { setTimeout as sleep } from 'node:timers/promises';
import { DEFAULT_POLICY } from '../../policy/policy.ts';
import { hasStore } from '../store/presence.ts';
import type { Identity } from './caller.ts';
import { withCoordinator } from './coordinator.ts';
import { beatInterval, keepAlive } from './heartbeat.ts';

export interface HeartbeatLoopOptions {
  /** Agents to beat for besides the caller. It may grow between beats. */
  helpers?: ReadonlySet<string>;
  /** Asked before each beat. */
  goesOn: () => boolean;
  /** Hears of a beat that failed. The next is tried all the same, since a database may come back. */
  onError: (error: unknown) => void;
  /** False lets the process end between beats. */
  ref: boolean;
}

/** Keeps agents alive while they are busy with something else. */
export async function heartbeatLoop(
  directory: string,
  identity: Identity,
  { helpers = new Set(), goesOn, onError, ref }: HeartbeatLoopOptions,
): Promise<void> {
  let interval = beatInterval(DEFAULT_POLICY);
  while (goesOn()) {
    const started = performance.now();
    await withCoordinator(directory, identity, async (coordinator) => {
      interval = beatInterval(coordinator.policy);
      if (hasStore(coordinator.repository.stateDirectory))
        await keepAlive(coordinator, [coordinator.caller.name, ...helpers]);
    }).catch(onError);
    await sleep(Math.max(1, started + interval - performance.now()), undefined, { ref });
  }
}
