import type { BoardOptions } from '../../board/commands/board.ts';
import { printable } from '../../core/text.ts';
import { defineCommand } from '../command.ts';
import { inRepository } from '../reporting.ts';

export const board = defineCommand<BoardOptions>({
  usage: 'board',
  summary: 'write the whole state as one HTML page that needs no server',
  example: 'governance board --open',
  options: (command) =>
    command
      .option('--out <file>', 'where to write it (default: in the git directory, out of the working tree)')
      .option('--open', 'open it in your browser')
      .option('--branches', 'add the proposals of other branches and worktrees'),
  run: (call) =>
    inRepository(call, async (repository) => {
      const { writeBoard } = await import('../../board/commands/board.ts');
      const { path, headline, notices } = await writeBoard(repository, call.directory, call.options);
      const lines = [headline, ...notices, `The board is at ${path}`];
      return { json: { version: 1, path, notices }, text: lines.map(printable).join('\n') };
    }),
});
