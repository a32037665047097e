import { InvalidArgumentError, type Command } from 'commander';
import type * as Commands from '../coordination/commands/index.ts';
import type * as Render from '../render/coordination.ts';
import type { Call, Outcome } from './command.ts';

export type Live = typeof Commands & typeof Render;

export type Identity = Pick<Commands.Identity, 'agent' | 'run'>;

export const loadLive = async (): Promise<Live> => ({
  ...(await import('../coordination/commands/index.ts')),
  ...(await import('../render/coordination.ts')),
});

export const identityOptions = (command: Command): Command =>
  command
    .option('--agent <name>', 'who is calling (default: GOVERNANCE_AGENT, else the worktree)')
    .option('--run <name>', "the run whose budget applies (default: GOVERNANCE_RUN, else the agent's last)");

export function wholeNumber(typed: string): number {
  if (/^\d{1,15}$/.test(typed)) return Number(typed);
  throw new InvalidArgumentError('Give a whole number.');
}

interface Reply<Result> {
  result: Result;
  text: string;
  refused?: boolean;
}

/** Runs one step against the store, and puts the caller's notices before what it prints. */
export async function coordinate(
  { directory, options: { agent, run } }: Call<Identity>,
  step: (live: Live, coordinator: Commands.Coordinator) => Promise<Reply<object & { notices?: string[] }>>,
): Promise<Outcome> {
  const live = await loadLive();
  const { result, text, refused } = await live.withCoordinator(directory, { agent, run }, (coordinator) =>
    step(live, coordinator),
  );
  return {
    json: { version: 1, ...result },
    text: live.withNotices(result.notices ?? [], text),
    exitCode: refused ? 1 : 0,
  };
}
