import { UserError } from '../../core/errors.ts';
import type { LiveEvent, LiveState } from '../../core/live.ts';
import type { Repository } from '../../git/repository.ts';
import { readBasePolicy } from '../../policy/read-policy.ts';
import { summarizeActivity, type AgentActivity } from '../activity.ts';
import { hasStore } from '../store/presence.ts';
import { refusalsSince } from '../store/refusal-log.ts';
import { DAY, RECORDS_KEPT, toTheSecond } from '../time.ts';

interface FromStore {
  events: LiveEvent[];
  live?: LiveState;
  /** What is left out, and why. */
  gaps: string[];
}

/** What the agents have done since a time, and how things stand now. A store out of reach costs only its part. */
export async function readActivity(
  repository: Repository,
  since: number,
): Promise<Omit<FromStore, 'events'> & { activity: AgentActivity }> {
  const { events, live, gaps } = hasStore(repository.stateDirectory) ? await readStore(repository, since) : NO_STORE;
  const activity = summarizeActivity(events, refusalsSince(repository, since));
  const mayBeCut = since < Date.now() - RECORDS_KEPT - 60_000 && activity.refusals.length > 0;
  const limit = `Refusals are kept for ${RECORDS_KEPT / DAY} days, so older ones may be missing.`;
  return { activity, live, gaps: mayBeCut ? [...gaps, limit] : gaps };
}

const NO_STORE: FromStore = { events: [], gaps: [] };

async function readStore(repository: Repository, since: number): Promise<FromStore> {
  const { coordinatorOf, stateWithEvents } = await import('./index.ts');
  try {
    const coordinator = coordinatorOf(repository, await readBasePolicy(repository));
    const { events, live, keptFrom } = await stateWithEvents(coordinator, since);
    const gap = keptFrom && `Events and spending from before ${toTheSecond(keptFrom)} are no longer kept.`;
    return { events, live, gaps: gap ? [gap] : [] };
  } catch (error) {
    if (!(error instanceof UserError)) throw error;
    return { events: [], gaps: [`Deaths, spending, stops and votes are left out. ${error.message} ${error.fix}`] };
  }
}
