import path from 'node:path';
import { Command, CommanderError } from 'commander';
import manifest from '../../package.json' with { type: 'json' };
import { CannotRun, UserError, messageOf } from '../core/errors.ts';
import { renderError } from '../render/error.ts';
import { choice, type Definition } from './command.ts';
import { GROUPS, commands } from './commands/index.ts';
import { writeErr, writeOut } from './output.ts';

const wantsColour = (stream: NodeJS.WriteStream): boolean =>
  process.env.NO_COLOR
    ? false
    : /^[1-3]|^true$/.test(process.env.FORCE_COLOR ?? '') || (stream.isTTY && stream.hasColors());

const AFTER_HELP = `
"governance COMMAND --help" shows a command's arguments, with an example.
Exit codes: 0 fine, 1 an error finding or a refusal, 2 could not run.`;

const nameOf = ({ usage }: Definition): string | undefined => usage.split(' ')[0];

/** Runs the command line and resolves to its exit code. */
export async function main(argv: string[]): Promise<number> {
  let exitCode = 0;
  const program = new Command('governance')
    .description(manifest.description)
    .version(manifest.version)
    .option('-C <dir>', 'run as if started in this directory')
    .enablePositionalOptions()
    .exitOverride()
    .configureOutput({ outputError: () => undefined, writeOut, writeErr })
    .configureHelp({
      subcommandTerm: (command) => `${command.name()} ${command.usage().replace('[options]', '').trim()}`.trim(),
      visibleCommands: (command) => [...command.commands],
    })
    .addHelpText('after', AFTER_HELP);
  // Setting up every command takes a few milliseconds that a hook need not spend.
  const named = commands.find((definition) => nameOf(definition) === argv[0]);
  for (const [group, definitions] of Object.entries(named ? { Commands: [named] } : GROUPS)) {
    program.commandsGroup(`${group}:`);
    for (const definition of definitions) register(program, definition, (code) => (exitCode = code));
  }
  try {
    await program.parseAsync(argv, { from: 'user' });
    return exitCode;
  } catch (error) {
    if (error instanceof CommanderError && /help|version/i.test(error.code)) return error.exitCode === 0 ? 0 : 2;
    return fail(explain(error, argv), /(^| )--format[ =]json( |$)/.test(argv.join(' ')));
  }
}

function register(program: Command, definition: Definition, exit: (code: number) => void): void {
  const command = program.command(definition.usage).description(definition.summary);
  definition.options?.(command);
  command
    .option('-C <dir>', 'run as if started in this directory')
    .addOption(
      choice('--format <format>', 'how to print', ['text', 'json', ...(definition.formats ?? [])]).default('text'),
    )
    .addHelpText('after', `\nExample:\n  ${definition.example}`)
    .action(async () => {
      const { C = program.opts<{ C?: string }>().C, format } = command.opts<{ C?: string; format: string }>();
      const outcome = await definition.run({
        directory: path.resolve(C ?? '.'),
        format,
        get colour() {
          return wantsColour(process.stdout);
        },
        args: command.args,
        options: command.opts<never>(),
      });
      if (!outcome) return;
      const { json, text } = outcome;
      print(format === 'json' ? JSON.stringify(json, null, 2) : typeof text === 'string' ? text : await text());
      exit(outcome.exitCode ?? 0);
    });
}

function print(text: string): void {
  if (text !== '') writeOut(`${text.trimEnd()}\n`);
}

function explain(error: unknown, argv: string[]): UserError {
  if (error instanceof UserError) return error;
  if (error instanceof CommanderError) {
    const name = argv.find((word) => commands.some((definition) => nameOf(definition) === word));
    return new CannotRun(error.message.replace(/^error: /, ''), `See "governance ${name ? `${name} ` : ''}--help".`);
  }
  if (process.env.GOVERNANCE_DEBUG) console.error(error);
  const fix =
    error instanceof Error && 'syscall' in error
      ? 'Check that the path exists and that you may read and write it.'
      : 'This is a fault in governance-reviewer. Set GOVERNANCE_DEBUG=1 for the details, and report it.';
  return new CannotRun(messageOf(error), fix);
}

function fail(error: UserError, asJson: boolean): number {
  if (asJson) print(JSON.stringify({ version: 1, error: { message: error.message, fix: error.fix } }, null, 2));
  writeErr(`${renderError(error, wantsColour(process.stderr))}\n`);
  return error.exitCode;
}
