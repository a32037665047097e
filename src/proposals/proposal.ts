import type { Problem } from '../core/problem.ts';
import type { Operation, ProposalReference, Risk, Source, Status } from '../core/report.ts';
import type { Entry, Snapshot } from '../core/snapshot.ts';
import type { Format } from './formats/format.ts';

export interface Target {
  path: string;
  section?: string;
  op: Operation;
  /** Written with a closing slash, or with `*`. */
  wide?: 'directory' | 'glob';
  line: number;
  /** The file that declares it, if not the proposal's own. */
  file?: string;
  /** The target's hash when the proposal was last refreshed. */
  pin?: string;
  /** Its format cannot apply it unless the section is there. */
  mustExist?: boolean;
  /** The text that takes the section's place, where a format replaces sections whole. */
  replacement?: string;
  /** The hash that the section has once it is replaced. */
  result?: string;
}

/** What a proposal's frontmatter says. */
export interface Header {
  status: Status;
  statusLine: number;
  risk?: Risk;
  riskLine: number;
  targets: Target[];
  dependencies: { name: string; line: number }[];
  created?: string;
  hasFrontmatter: boolean;
  /** Why it cannot be trusted. Such a proposal authorises nothing. */
  errors: Problem[];
  /** Targets that were left out. */
  badTargets: Problem[];
  bodyHash: string;
  /** Whether the body may hold exact changes. Without any, comparing proposals needs no Markdown parse. */
  hasDiff: boolean;
}

export const BLANK_HEADER: Header = {
  status: 'pending',
  statusLine: 1,
  riskLine: 1,
  targets: [],
  dependencies: [],
  badTargets: [],
  hasFrontmatter: true,
  errors: [],
  bodyHash: '',
  hasDiff: false,
};

/** What an initiative's path says about it. */
export interface Place {
  slug: string;
  path: string;
  format: Format;
  inArchive: boolean;
  /** The slug that it had, where archiving changes that. */
  formerSlug?: string;
}

/** A directory of work, and the files in it that count as evidence. */
export interface Initiative extends Place {
  files: { proposal?: Entry; plan?: Entry; activity?: Entry; others: Entry[] };
  /** The repository around it, for a format that keeps settings or specs outside the directory. */
  around: Snapshot;
  source?: Source;
  /** When one from another branch was first committed. Unset if it is another version of one that is here. */
  startedAt?: number;
}

export interface Proposal extends Initiative, Header {
  /** The path of its main file, such as proposal.md. */
  file: string;
  /** Work on it has begun, so no decision is waited for. */
  underWay?: true;
  /** The files that name its targets. */
  declaredIn: Entry[];
  /** At most one for each file. A catalog leaves out those of closed proposals, unless the change touches them. */
  exact: ExactChange[];
  /** The line of a diff block in Proposed Changes that stands under no target. */
  strayDiff?: number;
}

export type DiffLine = [mark: ' ' | '-' | '+', text: string];

export interface ExactChange {
  path: string;
  /** The sections that it must stay in, where the proposal targets only sections of the file. */
  within?: string[];
  /** The sections whose headings it stands under. Undefined if it stands for every target in the file. */
  standsFor?: string[];
  /** The line of the proposal on which its block opens. */
  line: number;
  hunks: DiffLine[][];
  /** The mode that its header gives the file, such as 100755. */
  mode?: string;
  /** Its header deletes the file. */
  deletes?: true;
  /** What a "\ No newline" line says about the end of the new text. Without one, the file ends as it did. */
  endsInNewline?: boolean;
}

export const statusOf = ({ format, status }: Proposal): Status | null => (format.recordsApproval ? status : null);

export const isProposal = (initiative: Initiative): initiative is Proposal => 'status' in initiative;

export const isOpen = ({ inArchive, status }: Pick<Proposal, 'inArchive' | 'status'>): boolean =>
  !inArchive && (status === 'pending' || status === 'approved' || status === 'in-progress');

/** A proposal from another pull request or branch authorises nothing here. */
export const isAuthorised = (proposal: Proposal): boolean =>
  isOpen(proposal) && proposal.status !== 'pending' && !proposal.source;

export const targetName = ({ path, section, wide }: Pick<Target, 'path' | 'section' | 'wide'>): string =>
  section === undefined ? path + (wide === 'directory' ? '/' : '') : `${path}#${section}`;

/** Two targets with one key say the same thing. */
export const targetKey = (target: Target): string => `${target.op} ${targetName(target)}`;

export const nameOf = ({ slug, source }: ProposalReference): string => (source ? `${slug} (${source.label})` : slug);

export const referenceTo = ({ slug, path, source }: ProposalReference): ProposalReference => ({ slug, path, source });

const exactByPath = new WeakMap<ExactChange[], Map<string, ExactChange>>();

export function exactFor({ exact }: Proposal, path: string): ExactChange | undefined {
  if (exact.length <= 1) return exact.find((change) => change.path === path);
  const index = exactByPath.get(exact) ?? new Map(exact.map((change) => [change.path, change]));
  exactByPath.set(exact, index);
  return index.get(path);
}

export const deletesWhole = ({ op, section }: Target): boolean => op === 'delete' && section === undefined;

/** The exact change that spells out one target. Another section of the same file may be in prose. */
export function exactForTarget(proposal: Proposal, { path, section }: Target): ExactChange | undefined {
  const change = exactFor(proposal, path);
  return change?.standsFor?.includes(section ?? '') === false ? undefined : change;
}

/** The first thing that an additive proposal takes away. */
export function removalBy({ targets, exact }: Proposal): { line: number; what: string } | undefined {
  const deleted = targets.find(({ op }) => op === 'delete');
  if (deleted) return { line: deleted.line, what: `deletes ${targetName(deleted)}` };
  const change = exact.find(
    ({ hunks, deletes }) => deletes ?? hunks.some((hunk) => hunk.some(([mark]) => mark === '-')),
  );
  return change && { line: change.line, what: `${change.deletes ? 'deletes' : 'removes lines from'} ${change.path}` };
}

/** The risk that a proposal counts as, if its format records one. */
export function riskOf(proposal: Proposal): Risk | null {
  if (!proposal.format.recordsApproval) return null;
  return proposal.risk === 'additive' && removalBy(proposal) ? 'evolutionary' : (proposal.risk ?? 'structural');
}
