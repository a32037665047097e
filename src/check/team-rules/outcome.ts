import type { FileChange } from '../../core/snapshot.ts';
import type { Clause } from '../../policy/rules/team-rule.ts';
import type { ApprovalAnswer, ApprovalRequest, Need } from './facts.ts';

/** Whether something holds. Undefined if that is not known yet. */
export type Truth = boolean | undefined;

/** What an answer waits for: a fact that has not been read, or something that no reading can give. */
export type Wait = Need | 'pull-request' | 'more-work' | 'unreadable';

export interface Hit {
  path: string;
  line: number;
  text: string;
}

/** What one key, one map or a whole condition came to, and why. */
export interface Outcome {
  holds: Truth;
  waits?: Wait[];
  /** The files whose lines it waits for. */
  unread?: FileChange[];
  /** Each completes "This change …". */
  found?: string[];
  /** For each map, the keys that do not hold yet. */
  missing?: Clause[];
  /** Sentences on what came close, such as an approval that is stale. */
  shortfalls?: string[];
  /** The files that it picked. Absent if it looks at no file, and so concerns the whole change. */
  files?: string[];
  hits?: Hit[];
  approvals?: (ApprovalRequest & Partial<ApprovalAnswer>)[];
  /** What could not be read, each with a way forward. */
  obstacles?: { path?: string; message: string; fix: string }[];
}

export const NO: Outcome = { holds: false };
export const waiting = (wait: Wait): Outcome => ({ holds: undefined, waits: [wait] });
export const yes = (found: string): Outcome => ({ holds: true, found: [found] });

export const not = (truth: Truth): Truth => (truth === undefined ? truth : !truth);

export const all = (truths: readonly Truth[]): Truth =>
  truths.includes(false) ? false : truths.includes(undefined) ? undefined : true;

export const any = (truths: readonly Truth[]): Truth => not(all(truths.map(not)));

/** The files that some outcomes picked, unless none of them looks at files. */
export function filesOf(outcomes: readonly (Outcome | undefined)[]): string[] | undefined {
  const lists = outcomes.flatMap((outcome) => (outcome?.files ? [outcome.files] : []));
  return lists.length > 0 ? [...new Set(lists.flat())] : undefined;
}

/** One outcome with the evidence of several. */
export function joined(holds: Truth, outcomes: readonly Outcome[]): Outcome {
  const open = holds === false ? [] : outcomes;
  return {
    holds,
    waits: open.flatMap(({ waits = [] }) => waits),
    unread: open.flatMap(({ unread = [] }) => unread),
    obstacles: open.flatMap(({ obstacles = [] }) => obstacles),
    found: [...new Set(outcomes.flatMap(({ found = [] }) => found))],
    missing: outcomes.flatMap(({ missing = [] }) => missing),
    shortfalls: outcomes.flatMap(({ shortfalls = [] }) => shortfalls),
    files: filesOf(outcomes),
    hits: outcomes.flatMap(({ hits = [] }) => hits),
    approvals: outcomes.flatMap(({ approvals = [] }) => approvals),
  };
}
