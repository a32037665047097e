import { parseArgs } from 'node:util';
import { absolute } from '../../../git/location.ts';
import { isKnown, type Scope } from './words.ts';

/** One simple command, with its words expanded. */
export interface Call {
  /** The program's name, without its folder. */
  name: string;
  /** The program as it was typed. */
  path?: string;
  args: string[];
  scope: Scope;
  /** Its standard input. */
  input: string;
}

/** This tool's launcher counts as the tool. */
export const programOf = (word: string): string =>
  /(^|\/)governance[/-]run$/.test(word) ? 'governance' : word.replace(/^.*\/|\.(exe|cmd)$/g, '');

/** Where an argument points, unless that cannot be told. */
export function fileOf(word: string, { directory }: Scope): string[] {
  const file = absolute(directory, word);
  return word !== '' && isKnown(file) ? [file] : [];
}

export interface Options {
  operands: string[];
  has: (...names: string[]) => boolean;
  values: (...names: string[]) => string[];
  /** The arguments from the first operand on, and the options before it. */
  split(): [own: Options, rest: string[]];
}

/** Reads arguments the way most programs do. `valued` names the options that take a value. */
export function optionsOf(args: string[], valued = ''): Options {
  const options = Object.fromEntries(
    valued
      .split(' ')
      .filter(Boolean)
      .map((name) => [name, { type: 'string' as const, ...(name.length === 1 && { short: name }) }]),
  );
  const { tokens, positionals } = parseArgs({ args, options, strict: false, tokens: true });
  const named = (names: string[]): (string | undefined)[] =>
    tokens.flatMap((token) => (token.kind === 'option' && names.includes(token.name) ? [token.value] : []));
  return {
    operands: positionals,
    has: (...names) => named(names).length > 0,
    values: (...names) => named(names).flatMap((value) => value ?? []),
    split() {
      const start = tokens.find(({ kind }) => kind === 'positional')?.index ?? args.length;
      return [optionsOf(args.slice(0, start), valued), args.slice(start)];
    },
  };
}
