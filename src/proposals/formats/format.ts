import type { Location } from '../../core/report.ts';
import type { Entry, Snapshot } from '../../core/snapshot.ts';
import type { Parser } from '../../git/parsed-files.ts';
import type { Evidence, Standing } from '../lifecycle.ts';
import type { Initiative, Place, Proposal, Target } from '../proposal.ts';

/** Parses many files at once. The answer gives a file's facts, or adds to `unreadable` why it has none. */
export type ReadFiles = <T>(
  parser: Parser<T>,
  entries: readonly (Entry | undefined)[],
) => Promise<(entry: Entry | undefined, unreadable?: Evidence['unreadable']) => T | undefined>;

/** What would happen if a format's own tool applied a proposal now. */
export interface DryRun {
  /** `waits` ends once another proposal lands, `unknown` could not be checked, and `told` is another rule's finding. */
  refusals: {
    path: string;
    line: number;
    why: string;
    fix: string;
    related?: Location;
    kind?: 'waits' | 'unknown' | 'told';
  }[];
  /** The targets that it would not simply change. */
  steps: Map<Target, 'done' | 'missing' | 'refused'>;
  /** The open proposals that add what it builds on. */
  waitsOn: Proposal[];
  /** Whether nothing is left to apply. */
  done: boolean;
}

/** A way to keep initiatives. `root` is the policy's initiatives directory. A list is answered in its own order. */
export interface Format {
  /** Its id in JSON, and its name for people. */
  id: string;
  name: string;
  /** Whether its proposals hold a status, a risk and pins. Only then can one be approved or open a shared file. */
  recordsApproval: boolean;
  /** It neither approves nor closes anything, so only an initiative's age shows that it was given up. */
  neverCloses?: boolean;
  /** Where a person reads what an initiative is about: the first of `files` that it has, and the headings there. */
  describedIn: { files: string[]; summary: string[]; changes: string[] };
  /** How it makes a transition that this tool's commands refuse, since it records no approval. */
  instead?: Record<'start' | 'integrate' | 'archive' | 'rename', (initiative: Pick<Place, 'slug' | 'path'>) => string>;
  /** The folders that hold its initiatives. */
  foldersIn(snapshot: Snapshot, root: string): string[];
  /** The initiatives that hold a file, outermost first, as far as its path tells. */
  placesOf(file: string, root: string): Place[];
  /** Whether such a place really is its own, where the path alone does not prove that. */
  isInUse?(snapshot: Snapshot, place: Place): boolean;
  /** What a file is to its initiative, by its name there in lower case. */
  roleOf(name: string): keyof Initiative['files'] | undefined;
  /** Matches the names of the files that say what a proposal changes. */
  declaring: RegExp;
  /** A file that names targets counts as rewritten when this hash of it changes. Without it, nothing goes stale. */
  textParser?: Parser<{ bodyHash: string; status?: string }>;
  /** Gives a proposal in place of each initiative that has one. If `brief`, a closed one needs no exact changes. */
  readProposals(read: ReadFiles, initiatives: readonly Initiative[], brief: boolean): Promise<Initiative[]>;
  /** Reads what the stages depend on, and no more. */
  readEvidence(read: ReadFiles, initiatives: readonly Initiative[]): Promise<Evidence[]>;
  /** The stage and the next step of one that is not archived. */
  standingOf(evidence: Evidence): Standing;
  /** Tries proposals as its own tool would apply them. `open` are all the open proposals, which they may build on. */
  dryRun?(read: ReadFiles, proposals: readonly Proposal[], open: readonly Proposal[]): Promise<DryRun[]>;
  /** What to do about a finding, in the format's own commands. */
  fixes: Record<'conflict' | 'overlap' | 'stale', (slug: string, rival?: string) => string>;
}
