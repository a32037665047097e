import { InvalidArgumentError } from 'commander';
import { MOST_REPLAYED, type ReplayOptions } from '../../core/replay.ts';
import { defineCommand } from '../command.ts';
import { inRepository } from '../reporting.ts';

function countOf(text: string): number {
  if (/^[1-9]\d*$/.test(text) && Number(text) <= MOST_REPLAYED) return Number(text);
  throw new InvalidArgumentError(`Give a whole number from 1 to ${MOST_REPLAYED}.`);
}

export const replay = defineCommand<ReplayOptions>({
  usage: 'replay',
  summary: "show what a policy would have done to the default branch's last changes",
  example: 'governance replay --last 500 --policy draft.yml',
  options: (command) =>
    command
      .option('--last <count>', 'how many changes to judge (default: 100)', countOf)
      .option('--policy <file>', "the policy to try (default: the working tree's)")
      .option('--base <ref>', "the branch to replay (default: the remote's default branch, else main or master)"),
  run: (call) =>
    inRepository(call, async (repository, terminal) => {
      const result = await (
        await import('../../check/commands/replay.ts')
      ).replay(repository, call.options, call.directory);
      return {
        json: result,
        text: async () => (await import('../../render/replay.ts')).renderReplay(result, terminal()),
      };
    }),
});
