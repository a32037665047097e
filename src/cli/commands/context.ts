import { defineCommand } from '../command.ts';
import { inRepository } from '../reporting.ts';

export const context = defineCommand({
  usage: 'context <path...>',
  summary: 'show the conventions, the initiative and the open proposals that apply to paths',
  example: 'governance context src/api/users.ts',
  run: (call) =>
    inRepository(call, async (repository, terminal) => {
      const { contextFor } = await import('../../context/commands/context.ts');
      const found = await contextFor(repository, call.args, call.directory);
      return {
        json: found,
        text: async () => (await import('../../render/context.ts')).renderContext(found, terminal()),
      };
    }),
});
