// The globs of convention files, as coding agents read them.
import { Unreadable } from '../core/problem.ts';
import { clip } from '../core/text.ts';

/** Claude Code stops expanding braces at this many patterns. */
const MOST_GLOBS = 1000;
const LONGEST_GLOB = 2000;

/** Cuts a text at each comma or line end that is not inside brackets of any kind. */
function splitOutsideBrackets(text: string): string[] {
  const parts = [''];
  let depth = 0;
  for (const character of text) {
    depth =
      character === '\n'
        ? 0
        : Math.max(0, depth + Number('{[('.includes(character)) - Number('}])'.includes(character)));
    parts.push(depth === 0 && ',\n'.includes(character) ? '' : `${parts.pop() ?? ''}${character}`);
  }
  return parts;
}

/** A pair of braces with none inside it. One that holds a range such as `{1..3}` is left to the matcher. */
const INNERMOST = /(?<!\\)\{(?!\w+\.\.\w+\})([^{}]*)\}/;

/** The globs in a value, with their braces expanded, because each choice is anchored by itself. */
export function globsIn(value: string, line: number): string[] {
  const typed = splitOutsideBrackets(value).map((glob) => glob.trim().replace(/^["'“‘]|["'”’]$/g, ''));
  const seen = new Set(typed.filter(Boolean));
  const expanded: string[] = [];
  // The order matters, since a later `!` takes paths out again.
  const pending = [...seen].reverse();
  for (let glob = pending.pop(); glob !== undefined; glob = pending.pop()) {
    if (glob.length > LONGEST_GLOB || seen.size > MOST_GLOBS) {
      const message = `"${clip(value, 60)}" is past the limit of ${MOST_GLOBS} globs of ${LONGEST_GLOB} characters.`;
      throw new Unreadable({ line, message, fix: 'Use fewer choices in braces, and a * in their place.' });
    }
    const braces = INNERMOST.exec(glob);
    if (!braces) expanded.push(glob);
    for (const choice of braces?.[1]?.split(',').reverse() ?? []) {
      const next = glob.replace(INNERMOST, () => choice.trim());
      if (!seen.has(next)) pending.push(next);
      seen.add(next);
    }
  }
  return expanded.filter(Boolean).map(inOurDialect);
}

const inOurDialect = (glob: string): string =>
  glob
    .replace(/\\+(?![[\](){}\\])/g, '/')
    .replaceAll('[!', '[^')
    // A folder such as `(shop)` is a name. Only `@(a|b)` and its like are patterns.
    .replace(/(?<![\\?*+@!])\(([^()|]*)\)/g, '\\($1\\)');
