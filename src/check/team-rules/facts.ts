import type { Authorship } from '../../agents/marks.ts';
import type { DecisionReport } from '../../core/report.ts';
import type { FileChange } from '../../core/snapshot.ts';
import type { Compile } from '../../policy/rules/patterns.ts';
import type { Approval, Roles } from '../../policy/rules/team-rule.ts';

export interface LineDiff {
  added: { line: number; text: string }[];
  removed: number;
  /** Set if the file could not be read, and says why. */
  unreadable?: string;
}

export interface PullFacts {
  title: string;
  body: string;
  labels: string[];
  draft: boolean;
}

/** What a rule asks of the reviews. An approval counts while `files`, or else the whole change, stay as reviewed. */
export interface ApprovalRequest extends Approval {
  files?: string[];
}

export type ApprovalAnswer = Pick<DecisionReport, 'approved' | 'counted' | 'ignored' | 'needed'>;

/** The facts that cost something to read. Each is read only once a rule's outcome hangs on it. */
export type Need =
  'author' | 'branch' | 'commits' | 'diffs' | 'engine' | 'generated' | 'initiatives' | 'approve' | 'teams';

/** All that a team's rules may know. A part that is absent has not been read, or cannot be had here. */
export interface RuleFacts {
  changes: readonly FileChange[];
  /** The files being written or committed. More may follow, and the commits may be reworded. */
  unfinished?: ReadonlySet<string>;
  roles: Roles;
  /** The policy's `agents`. */
  agents: readonly string[];
  author?: Authorship;
  /** Of the teams in the roles, those that the account is in, and those that the token may not see. */
  teams?: { teams: string[]; hiddenTeams: string[] };
  branch?: string;
  base?: string;
  commits?: readonly { id: string; message: string; merge: boolean }[];
  /** By `diffKey`. */
  diffs?: ReadonlyMap<string, LineDiff>;
  engine?: Compile;
  generated?: ReadonlySet<string>;
  /** The initiatives that the change names, and that are approved on the base. */
  initiatives?: readonly { slug: string; planned: boolean }[];
  /** Present on GitHub, where nothing more will become known. Null for commits pushed with no pull request. */
  pull?: PullFacts | null;
  approve?: (request: ApprovalRequest) => ApprovalAnswer;
}

export const diffKey = ({ before, after }: FileChange): string =>
  [before, after].map((entry) => (entry ? `${entry.id}\0${entry.path}` : '')).join('\0');
