import { checksum } from '../../agents/usage/checksum.ts';
import { ensure } from '../../core/collections.ts';
import type { SignOfLife } from '../state.ts';
import { LiveFiles } from '../store/live-files.ts';
import type { Worktree } from '../store/presence.ts';
import { findProcess, stateOfProcess } from '../store/processes.ts';
import { latestOf, type Observations, type ProcessState } from '../ties.ts';
import { DAY } from '../time.ts';

/** The signs of life in this clone, on the clock that shows `now`. Those of clients that are gone are read a last time. */
export function readObservations(files: LiveFiles, now: number): Observations {
  const states = new Map<string, ProcessState>();
  const stateOf: Observations['stateOf'] = (process) =>
    ensure(states, JSON.stringify(process), () => stateOfProcess(process));
  const signs = files.signs.read();
  const ahead = now - Date.now();
  for (const sign of signs) {
    const state = sign.tie ? stateOf(sign.tie) : 'unknown';
    if (state === 'ended' || (state === 'unknown' && sign.at + ahead < now - DAY)) files.signs.remove(sign);
  }
  return { now, stateOf, signs: signs.map((sign) => ({ ...sign, at: sign.at + ahead })) };
}

/** Tells apart the calls that subagents make at one time, without keeping any of their text. */
export const resourcesMark = (input: unknown): string =>
  checksum(JSON.stringify((input as { resources?: unknown } | null | undefined)?.resources ?? null));

/** For an MCP server: who has just called it, as the guard of the client that started it saw that call. */
export function findMcpCaller(worktree: Worktree, input?: unknown): SignOfLife['caller'] {
  const client = findProcess(process.ppid);
  const own = new LiveFiles(worktree).signs
    .read()
    .filter(
      ({ tie }) => tie && tie.pid === client?.pid && tie.started === client.started && tie.machine === client.machine,
    );
  const mark = resourcesMark(input);
  return (latestOf(own.filter(({ caller }) => caller?.resources === mark)) ?? latestOf(own))?.caller;
}
