#!/usr/bin/env node
import { useCodeCache } from './cli/code-cache.ts';
import type { GuardOptions } from './guard/commands/main.ts';

const args = process.argv.slice(2);

/** The options of a well-formed call of `guard`. Help and mistakes are left to the other commands' parser. */
function guardOptions(): GuardOptions | undefined {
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
if (options) useCodeCache();
const run = options
  ? import('./guard/commands/main.ts').then(({ main }) => main(options))
  : import('./cli/main.ts').then(({ main }) => main(args));
void run.then((code) => (process.exitCode = code));
