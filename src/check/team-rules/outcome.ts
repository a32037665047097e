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
  const lists = outcomes.map((outcome) => outcome?.files).filter((files) => files !== undefined);
  return lists.length > 1 ? [...new Set(lists.flat())] : lists[0];
}

type Listed = Exclude<keyof Outcome, 'holds' | 'files'>;
const EVIDENCE = ['found', 'missing', 'shortfalls', 'hits', 'approvals'] as const;
/** An outcome that is false waits for nothing. */
const WITH_WAITS = [...EVIDENCE, 'waits', 'unread', 'obstacles'] as const;

/** One outcome with the evidence of several. */
export function joined(holds: Truth, outcomes: readonly Outcome[]): Outcome {
  const lists: Partial<Record<Listed, unknown[]>> = {};
  for (const outcome of outcomes) {
    for (const key of holds === false ? EVIDENCE : WITH_WAITS) {
      const list = outcome[key];
      if (list?.length) lists[key] = lists[key]?.concat(list) ?? list;
    }
  }
  if (lists.found && outcomes.length > 1) lists.found = [...new Set(lists.found)];
  return { ...(lists as Pick<Outcome, Listed>), holds, files: filesOf(outcomes) };
}
