import { rootOf } from './globs.ts';
import { within } from '../../core/paths.ts';
import { comparable } from '../patterns.ts';
import type { Compile } from './patterns.ts';
import { keysOf, type Clause, type Condition, type Key, type Pattern, type TeamRule } from './team-rule.ts';

const same = (a: unknown, b: unknown): boolean => JSON.stringify(a) === JSON.stringify(b);
const among = <T>(some: readonly T[] | undefined, all: readonly T[] = []): boolean => {
  const known = new Set(all.map((one) => JSON.stringify(one)));
  return some?.every((one) => known.has(JSON.stringify(one))) ?? false;
};

const isOut = (glob: string): boolean => glob.startsWith('!');
/** Whether a glob matches all that lies under its root. */
const isWhole = (glob: string): boolean => /^(\/?(\*\*?|\*\*\/\*))?$/.test(comparable(glob).slice(rootOf(glob).length));

/** Whether the `wide` globs pick every name that the `narrow` ones do. */
function covers(wide: readonly string[] = [], narrow: readonly string[] | undefined): boolean {
  if (!narrow || wide.some(isOut)) return same(wide, narrow);
  const roots = wide.filter(isWhole).map(rootOf);
  return narrow.every((glob) => isOut(glob) || wide.includes(glob) || roots.some((root) => within(rootOf(glob), root)));
}

/** Whether two lists of globs can pick no name in common. */
function apart(a: readonly string[] | undefined, b: readonly string[] | undefined): boolean {
  if (!a || !b) return false;
  const [ours = [], theirs = []] = [a, b].map((globs) => globs.filter((glob) => !isOut(glob)).map(rootOf));
  return ours.every((one) => theirs.every((other) => !within(one, other) && !within(other, one)));
}

/** Whether later globs take out all that each earlier one picks. */
const picksNothing = (globs: readonly string[] | undefined): boolean =>
  globs?.every(
    (glob, index) =>
      isOut(glob) ||
      covers(
        globs
          .slice(index)
          .filter(isOut)
          .map((out) => out.slice(1)),
        [glob],
      ),
  ) ?? false;

/** A pattern that matches the empty text matches every text, unless it asks what stands around the match. */
const matchesAll = (patterns: readonly Pattern[] = [], compile?: Compile): boolean =>
  patterns.some(({ source }) => !/\$|\\[bBz]/.test(source) && compile?.(source).test(''));

/** Whether one key of `b` holds on every pull request on which `a` does. It errs toward no. */
function follows(key: Key, a: Clause, b: Clause, compile?: Compile): boolean {
  const everything = ['**'];
  const sameFiles = same([a.paths, a.added, a.deleted], [b.paths, b.added, b.deleted]);
  switch (key) {
    case 'paths':
      return [everything, a.paths, a.added, a.deleted, a.only].some((globs) => covers(b.paths, globs));
    case 'only':
    case 'branch':
    case 'base':
      return [everything, a[key]].some((globs) => covers(b[key], globs));
    case 'added':
    case 'deleted':
      return covers(b[key], a[key]);
    case 'content':
      return (sameFiles || !(b.paths ?? b.added ?? b.deleted)) && among(a.content, b.content);
    case 'lines_over':
    case 'files_over':
      return sameFiles && (a[key] ?? -1) >= (b[key] ?? 0);
    case 'by':
      return among(['agent', 'person'], b.by) || among(a.by, b.by);
    case 'label':
      return among(a.label, b.label);
    case 'any_commit':
    case 'every_commit':
    case 'title':
    case 'body':
      return matchesAll(b[key], compile) || among(a[key], b[key]);
    case 'initiative':
      return a.initiative === 'planned' || a.initiative === b.initiative;
    case 'draft':
    case 'approval':
      return same(a[key], b[key]);
  }
}

/** Whether two maps can never hold together. One map may be given twice. */
const exclude = (a: Clause, b: Clause): boolean =>
  (a.draft === true && b.draft === false) ||
  (same(a.by, ['agent']) && same(b.by, ['person'])) ||
  apart(a.branch, b.branch) ||
  apart(a.base, b.base) ||
  [b.paths, b.added, b.deleted, b.only].some((globs) => apart(a.only, globs)) ||
  [a.paths, a.added, a.deleted, a.only, a.branch, a.base].some(picksNothing);

/** Why a rule can never fire, and what to do about it. */
export function whyNeverFires(rule: TeamRule, compile?: Compile): [reason: string, fix: string] | undefined {
  const { when = [{}], unless = [], forbid, require } = rule;
  if (!forbid && !require)
    return [
      'it has neither "forbid" nor "require"',
      'Add one. To stop every change that "when" picks, call it "forbid".',
    ];
  const implies = (clause: Clause, condition: Condition): boolean =>
    condition.some((other) => keysOf(other).every((key) => follows(key, clause, other, compile)));
  const possible = when.filter((clause) => !exclude(clause, clause));
  if (possible.length === 0)
    return ['no change can meet "when"', 'Check that its keys and globs do not rule each other out.'];
  const applying = possible.filter((clause) => !implies(clause, unless));
  const always = rule.when ? 'holds whenever "when" does' : 'always holds';
  if (applying.length === 0) return [`"unless" ${always}`, 'Narrow "unless", or take it out.'];
  if (require && !applying.every((clause) => implies(clause, require))) return undefined;
  if (!forbid) return [`"require" ${always}`, 'Require something more of such a change, or use "forbid".'];
  const reachable = forbid.filter((clause) =>
    applying.some((other) =>
      [exclude(clause, clause), exclude(clause, other), exclude(other, clause)].every((excluded) => !excluded),
    ),
  );
  if (reachable.length === 0)
    return [
      `no change can meet ${rule.when ? 'both "when" and ' : ''}"forbid"`,
      'Check that the keys and globs do not rule each other out.',
    ];
  return reachable.every((clause) => implies(clause, unless))
    ? [
        '"unless" holds whenever "forbid" does',
        'Narrow "unless". To leave some files out, list them with a leading "!" in "forbid".',
      ]
    : undefined;
}
