import { defineCommand } from '../command.ts';
import { inRepository } from '../reporting.ts';

export const log = defineCommand<{ since?: string; all?: boolean }>({
  usage: 'log [slug]',
  summary: "show what happened lately and what waits for a person, or one initiative's stage changes",
  example: 'governance log --since 12h',
  options: (command) =>
    command
      .option(
        '--since <time>',
        'such as 12h, 3d, yesterday or 2027-01-04 (default: 24h, or with a slug its whole life)',
      )
      .option('--all', 'print every row of a long section'),
  run: (call) =>
    inRepository(call, async (repository, terminal) => {
      const [slug] = call.args;
      const { since, all } = call.options;
      if (slug === undefined) {
        const recent = await (await import('../../proposals/commands/recent.ts')).recentLog(repository, since);
        const text = async () => (await import('../../render/recent.ts')).renderRecent(recent, terminal(), all);
        return { json: recent, text };
      }
      const trail = await (await import('../../proposals/commands/log.ts')).auditTrail(repository, slug, since);
      return { json: trail, text: async () => (await import('../../render/trail.ts')).renderTrail(trail, terminal()) };
    }),
});
