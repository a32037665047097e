import { ensure } from '../../core/collections.ts';
import { escaped } from '../../core/text.ts';
import type { Pattern } from './team-rule.ts';

/** Compiles a pattern to run in linear time. Throws the engine's own error for one that is not valid. */
export type Compile = (source: string) => { test(text: string): boolean; programSize(): number };

/** Loading the engine takes longer than the guard has, so it is done only for a text that the literals cannot judge. */
export async function loadEngine(): Promise<Compile> {
  const { RE2JS } = await import('re2js');
  const compiled = new Map<string, ReturnType<Compile>>();
  return (source) => ensure(compiled, source, () => RE2JS.compile(source));
}

/** Thrown by a parse that was given no engine, and has met a pattern which only that can vouch for. */
export class NeedsEngine extends Error {}

const finders = new WeakMap<Pattern, RegExp>();

/** False if the pattern cannot match the text, or any line of it. */
export function mayMatch(pattern: Pattern, text: string): boolean {
  const { literals, anyCase } = pattern;
  if (!literals) return true;
  if (!anyCase) return literals.some((literal) => text.includes(literal));
  if (!finders.has(pattern)) {
    finders.set(pattern, new RegExp(literals.map(escaped).join('|'), 'iu'));
  }
  return (finders.get(pattern) as RegExp).test(text);
}

/** Whether any of the patterns matches. Undefined if that takes the engine, and it is not loaded. */
export function matches(patterns: readonly Pattern[], text: string, compile?: Compile): boolean | undefined {
  const candidates = patterns.filter((pattern) => mayMatch(pattern, text));
  if (candidates.length === 0) return false;
  if (candidates.some(({ plain }) => plain)) return true;
  return compile && candidates.some(({ source }) => compile(source).test(text));
}
