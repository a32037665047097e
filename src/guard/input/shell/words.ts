import fs from 'node:fs';
import type { Word, WordPart } from 'unbash';
import { globMatcher } from '../../../core/glob.ts';
import { entriesIn } from '../../../git/disk.ts';
import { branchInHead } from '../../../git/head.ts';
import { absolute, realLocation } from '../../../git/location.ts';
import { readRefState, worktreeAround } from '../../../git/ref-state.ts';

/** Stands in a word for what only running the shell could tell. */
export const UNKNOWN = '\uFFFF';

export const isKnown = (word: string): boolean => !word.includes(UNKNOWN);

const MOST_WORDS = 5000;

/** What a shell carries from one command to the next. */
export interface Scope {
  directory: string;
  variables: Map<string, string>;
}

export const childOf = ({ directory, variables }: Scope): Scope => ({ directory, variables: new Map(variables) });

export const variableIn = ({ directory, variables }: Scope, name: string): string | undefined =>
  name === 'PWD' ? directory : (variables.get(name) ?? process.env[name]);

export const ASKS_FOR_BRANCH = /^git (branch --show-current|rev-parse --abbrev-ref HEAD|symbolic-ref --short HEAD)$/;

function branchAt(directory: string): string | undefined {
  const root = isKnown(directory) ? worktreeAround(realLocation(directory)) : undefined;
  return root && branchInHead(readRefState(root).gitDirectory);
}

function valueOf(part: WordPart, scope: Scope): string {
  switch (part.type) {
    case 'Literal':
    case 'SingleQuoted':
    case 'AnsiCQuoted':
      return part.value;
    case 'Glob':
    case 'BraceExpansion':
      return part.text;
    case 'DoubleQuoted':
      return textOf(part.parts, scope);
    case 'SimpleExpansion':
    case 'ParameterExpansion':
      // What follows :-, := or :? matters only if there is no value, and then the agent's shell may well have one.
      return variableIn(scope, part.text.replace(/^\$\{?|(:?[-=?].*)?\}$/gs, '')) ?? UNKNOWN;
    case 'CommandExpansion': {
      const command = part.text.replace(/^\$\(|^`|[)`]$/g, '').trim();
      if (command === 'git rev-parse --show-toplevel') return worktreeAround(realLocation(scope.directory)) ?? UNKNOWN;
      if (ASKS_FOR_BRANCH.test(command)) return branchAt(scope.directory) ?? UNKNOWN;
      return command === 'pwd' ? scope.directory : UNKNOWN;
    }
    default:
      return UNKNOWN;
  }
}

export const textOf = (parts: readonly WordPart[], scope: Scope): string =>
  parts.map((part) => valueOf(part, scope)).join('');

const withHome = ({ text }: Word, value: string, scope: Scope): string =>
  /^~(\/|$)/.test(text) ? (variableIn(scope, 'HOME') ?? UNKNOWN) + value.slice(1) : value;

/** A word as an assignment reads it: one value, with no globs. */
export const wordValue = (word: Word, scope: Scope): string =>
  withHome(word, word.parts ? textOf(word.parts, scope) : word.value, scope);

/** The arguments that a word becomes, after braces, variables and globs. */
export function expand(word: Word, scope: Scope): string[] {
  const { parts = [] } = word;
  const isGlob = (part: WordPart): boolean =>
    part.type === 'Glob' || (part.type === 'BraceExpansion' && /[*?]/.test(part.text));
  if (!parts.some((part) => isGlob(part) || part.type === 'BraceExpansion')) {
    const value = wordValue(word, scope);
    return parts.length === 1 && /Expansion$/.test(parts[0]?.type ?? '') ? value.split(/\s+/).filter(Boolean) : [value];
  }
  const choices = parts.map((part) =>
    part.type === 'BraceExpansion' ? part.text.slice(1, -1).split(',') : [valueOf(part, scope)],
  );
  return choices
    .reduce((heads, tails) => heads.flatMap((head) => tails.map((tail) => head + tail)).slice(0, MOST_WORDS), [''])
    .map((value) => withHome(word, value, scope))
    .flatMap((value) => (parts.some(isGlob) ? matchesOf(value, scope.directory) : value));
}

/** The files that a glob matches, as the shell finds them. One that matches nothing touches nothing. */
export function matchesOf(glob: string, directory: string): string[] {
  const found = glob.split('/').reduce(
    (prefixes, segment) =>
      prefixes.slice(0, MOST_WORDS).flatMap((prefix) => {
        if (!/[*?[]/.test(segment)) return `${prefix}${segment}/`;
        const matches = globMatcher(segment.replace(/\*+/g, '*').replace(/[(){}|+@]/g, '\\$&'));
        return entriesIn(absolute(directory, prefix))
          .filter(({ name }) => (segment.startsWith('.') || !name.startsWith('.')) && matches(name))
          .map(({ name }) => `${prefix}${name}/`);
      }),
    [''],
  );
  const names = found.map((name) => name.slice(0, -1)).filter((name) => fs.existsSync(absolute(directory, name)));
  return names.length > 0 ? names : [UNKNOWN];
}
