import { once } from '../core/collections.ts';
import { picks } from '../policy/rules/globs.ts';
import { mayMatch } from '../policy/rules/patterns.ts';
import {
  FILE_KEYS,
  PICKING,
  PULL_KEYS,
  hasAny,
  isOn,
  keysOf,
  type Clause,
  type TeamRule,
} from '../policy/rules/team-rule.ts';
import type { Text } from './tool-call.ts';

/** A write that an agent is about to make. Its texts are asked for only if a rule looks inside the file. */
export interface PlannedWrite {
  path: string;
  before: () => Text;
  after: () => Text;
  /** Where `after` cannot be told: the file as it is, and then the lines that the write is known to bring. */
  atLeast: () => string | undefined;
  /** It replaces a file's text with one that cannot be told, and which may be shorter. */
  mayShrink?: () => boolean;
  /** The branch has changed the file before, where that is known. */
  again?: boolean;
  /** Git ignores the file, where that is known. It never lands, so only a map that picks it is about it. */
  ignored?: boolean;
}

/** How large a change is at most. */
export interface Size {
  lines: number;
  files: number;
}

/** No write can make these hold, since they hang on what comes later. */
const LATER = [...PULL_KEYS, 'only', 'any_commit', 'every_commit'] as const;

export const limitsSize = (clause: Clause): boolean => hasAny(clause, ['lines_over', 'files_over']);

/** Whether a rule can refuse a write. One that a pull request may yet excuse only gives advice. */
export const canRefuse = ({ severity, unless = [] }: TeamRule): boolean =>
  severity === 'error' && !unless.some((clause) => keysOf(clause).every((key) => hasAny({ [key]: true }, PULL_KEYS)));

export const topicOf = (rule: string): string => `rule:${rule}`;

const linesIn = (text: Text): string[] => (text ?? '').normalize('NFC').split(/\r\n?|\n/);

/** The lines that one text has more often than another. */
export function linesBeyond(text: Text, other: Text): string[] {
  const left = new Map<string, number>();
  for (const line of linesIn(other)) left.set(line, (left.get(line) ?? 0) + 1);
  return linesIn(text).filter((line) => (left.set(line, (left.get(line) ?? 0) - 1).get(line) ?? 0) < 0);
}

const resultOf = ({ after, atLeast }: PlannedWrite): Text => (after() === undefined ? atLeast() : after());

/** The most lines that a write adds and removes: all between the start and the end that it leaves as they are. */
export function mostLinesOf(write: PlannedWrite): number {
  const [old, now] = [
    linesIn(write.before()),
    linesIn(resultOf(write) ?? (write.after() === null ? '' : write.before())),
  ];
  const shorter = Math.min(old.length, now.length);
  let [start, end] = [0, 0];
  while (start < shorter && old[start] === now[start]) start++;
  while (start + end < shorter && old.at(-1 - end) === now.at(-1 - end)) end++;
  return old.length + now.length - 2 * (start + end);
}

/** Whether a write can bring a map closer to holding. One that takes lines away is the way back under a limit. */
function advances(clause: Clause, write: PlannedWrite, newLines: () => string): boolean {
  const { path, before, after } = write;
  // Compiling a glob takes longer than looking through the text.
  const patterns = clause.content?.filter((pattern) => mayMatch(pattern, resultOf(write)?.normalize('NFC') ?? ''));
  if (patterns?.length === 0 || (write.ignored && limitsSize(clause))) return false;
  if (hasAny(clause, PICKING) && !PICKING.some((key) => picks(clause[key] ?? [], path))) return false;
  if (patterns) return patterns.some((pattern) => mayMatch(pattern, newLines()));
  if (clause.lines_over === undefined) return clause.files_over === undefined || !write.again;
  if (write.mayShrink?.()) return false;
  return typeof after() !== 'string' || linesIn(after()).length >= linesIn(before()).length;
}

/**
 * The rules that some writes may break. It needs no git and no pattern engine, so that the guard can clear most writes
 * with this alone. `branch` spares it the rules about other branches, and `size` the limits that are far off.
 */
export function rulesAtStake(
  rules: readonly TeamRule[],
  planned: readonly PlannedWrite[],
  { branch, size }: { branch?: string; size?: Size } = {},
): TeamRule[] {
  const writes = planned.map((write) => ({
    write,
    newLines: once(() => linesBeyond(resultOf(write), write.before()).join('\n')),
  }));
  const mayHold = (clause: Clause): boolean =>
    !hasAny(clause, LATER) &&
    clause.by?.join() !== 'person' &&
    (!size || (size.lines > (clause.lines_over ?? -1) && size.files > (clause.files_over ?? -1))) &&
    (!clause.branch || branch === undefined || picks(clause.branch, branch));
  const looksAtFiles = (clause: Clause): boolean => hasAny(clause, FILE_KEYS);
  const isAdvanced = (clause: Clause): boolean =>
    looksAtFiles(clause) && writes.some(({ write, newLines }) => advances(clause, write, newLines));
  const lands = planned.some(({ ignored }) => !ignored);
  return rules.filter((rule) => {
    const [when, forbid] = [(rule.when ?? [{}]).filter(mayHold), (rule.forbid ?? []).filter(mayHold)];
    if (!isOn(rule) || when.length === 0 || forbid.length === 0) return false;
    return [...when, ...forbid].some(isAdvanced) || (lands && !when.every(looksAtFiles) && !forbid.every(looksAtFiles));
  });
}
