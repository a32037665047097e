import { defineCommand } from '../command.ts';
import { inRepository } from '../reporting.ts';

export const log = defineCommand({
  usage: 'log <slug>',
  summary: "show an initiative's stage changes from git history: who, when, and for how long",
  example: 'governance log search-filters',
  run: (call) =>
    inRepository(call, async (repository, terminal) => {
      const trail = await (await import('../../proposals/commands/log.ts')).auditTrail(repository, call.args[0] ?? '');
      return { json: trail, text: async () => (await import('../../render/trail.ts')).renderTrail(trail, terminal()) };
    }),
});
