import { defineCommand } from '../command.ts';
import { inRepository } from '../reporting.ts';
import { exitOnSignals } from '../signals.ts';

export const collisions = defineCommand<{ base?: string }>({
  usage: 'collisions [ref...]',
  summary: 'show which worktrees and branches cannot both merge, on which lines, and in which order to merge them',
  example: 'governance collisions search export',
  formats: ['markdown'],
  options: (command) => command.option('--base <ref>', 'the branch that they will be merged into'),
  run: (call) =>
    inRepository(call, async (repository, terminal) => {
      exitOnSignals();
      const { findCollisions } = await import('../../collisions/commands/find.ts');
      const report = await findCollisions(repository, { refs: call.args, base: call.options.base });
      const text = async (): Promise<string> =>
        call.format === 'markdown'
          ? (await import('../../render/collisions-markdown.ts')).collisionsMarkdown(report)
          : (await import('../../render/collisions.ts')).renderCollisions(report, terminal());
      return { json: report, text };
    }),
});
