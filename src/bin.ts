#!/usr/bin/env node
import { loadChunk } from './cli/load-chunk.ts';
import type * as Cli from './cli/main.ts';
import type * as Guard from './guard/commands/main.ts';

const args = process.argv.slice(2);

/** The options of a well-formed call of `guard`. Help and mistakes are left to the other commands' parser. */
function guardOptions(): Guard.GuardOptions | undefined {
  if (!args.includes('guard')) return undefined;
  if (args.length === 1) return { directory: '.', json: false };
  const options = { C: { type: 'string', short: 'C' }, format: { type: 'string' } } as const;
  const { values, positionals } = process.getBuiltinModule('node:util').parseArgs({ args, options, strict: false });
  const { C: directory = '.', format = 'text', ...others } = values;
  const known = (format === 'text' || format === 'json') && Object.keys(others).length === 0;
  return known && positionals.join() === 'guard' && typeof directory === 'string'
    ? { directory, json: format === 'json' }
    : undefined;
}

// `guard` runs before each of an agent's tool calls, which leaves no time to load the other commands.
const options = guardOptions();
const run = options
  ? (loadChunk('guard', 'guard') as typeof Guard).main(options)
  : (loadChunk('cli', /^[a-z]{1,12}$/.exec(args[0] ?? '')?.[0] ?? 'other') as typeof Cli).main(args);
void run.then((code) => {
  process.exitCode = code;
  // Once nothing is left to do or to clean up, this spares Node the milliseconds that it takes to dismantle its heap.
  process.prependListener('beforeExit', () => process.listenerCount('beforeExit') === 1 && process.exit());
});
