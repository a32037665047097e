import type { Pattern } from './team-rule.ts';

/** An escape, a class, the opening of a group, a repetition, or one character. */
const TOKEN =
  /\\.|\[\^?\]?(?:\[:\^?\w+:\]|\\.|[^\]\\])*\]|\((?:\?P?<\w+>|\?[\w-]*[:)])?|[*+?]\??|\{\d+(?:,\d*)?\}\??|./gsu;
/** Escapes that go on past their letter. They are rare, so a pattern with one is left to the engine. */
const LONG_ESCAPE = /\\[\dxpPQ]/;
const FLAGS = /^\(\?[\w-]*[:)]$/;
const REPETITION = /^([*+?]|\{.)/;

const literalOf = (token: string): string | undefined =>
  /^\\[^a-zA-Z]$/.test(token) ? token.slice(1) : /^[^\\.^$()[*+?|]$/u.test(token) ? token : undefined;

const shortest = (texts: readonly string[]): number => Math.min(...texts.map(({ length }) => length));

/** Finds the texts of which every match of a valid pattern holds one. */
export function withLiterals(source: string): Pattern {
  const tokens = source.match(TOKEN) ?? [];
  if (tokens.some((token) => LONG_ESCAPE.test(token) && token.length === 2)) return { source };
  const anyCase = tokens.some((token) => FLAGS.test(token) && token.includes('i'));
  // A repetition after flags, as in a(?i)*, belongs to what stands before them.
  const parts = tokens.filter((token) => !(FLAGS.test(token) && token.endsWith(')')));
  const literals = alternatives(parts);
  if (!literals) return { source };
  const plain = tokens.every((token) => token === '|' || literalOf(token) !== undefined);
  return { source, literals, ...(anyCase && { anyCase }), ...(plain && { plain }) };
}

/** Whether every match of a pattern holds a line break, typed or written as an escape. */
export function needsLineBreak(source: string): boolean {
  // With every other literal made a wildcard, only line breaks are left to be found.
  const masked = source.replace(TOKEN, (token) =>
    token === '\n' || token === '\\n' ? '\n' : literalOf(token) === undefined ? token : '.',
  );
  return withLiterals(masked).literals !== undefined;
}

/** Takes tokens up to the end of the group. Each alternative gives the part of it that narrows the most. */
function alternatives(tokens: string[]): string[] | undefined {
  const found: string[] = [];
  let [best, run] = [[''], ''];
  const offer = (texts: string[]): void => {
    if (shortest(texts) > shortest(best)) best = texts;
  };
  for (let token = tokens.shift(); token !== undefined && token !== ')'; token = tokens.shift()) {
    if (token === '|') {
      found.push(...best);
      [best, run] = [[''], ''];
      continue;
    }
    const group = token.startsWith('(') ? alternatives(tokens) : undefined;
    let repetition = '';
    while (REPETITION.test(tokens[0] ?? '')) repetition += tokens.shift() ?? '';
    const needed = repetition === '' || repetition === '+';
    const literal = needed ? literalOf(token) : undefined;
    if (needed && group) offer(group);
    run = literal === undefined ? '' : run + literal;
    offer([run]);
    if (repetition !== '') run = '';
  }
  found.push(...best);
  return shortest(found) > 0 ? found : undefined;
}

const PIECE = String.raw`(?:[^\\^$.*+?()[\]{}|]|\\[!-/:-@[-^{-~dswDSW]|\.)[*+?]?|\\b|[$^|]`;
const SIMPLE = new RegExp(String.raw`^(?:\(\?[ims]\))?(?:${PIECE}|\((?:${PIECE})*\)[*+?]?)*$`);
const LONGEST_SIMPLE = 200;

/** Whether a pattern is surely valid, small and unable to match the empty text. Most are, which spares loading the engine. */
export const isSimple = ({ source, literals }: Pattern): boolean =>
  literals !== undefined && source.length <= LONGEST_SIMPLE && SIMPLE.test(source);
