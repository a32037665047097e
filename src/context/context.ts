import type { RuleAtPath } from '../check/team-rules/describe.ts';
import type { Problem } from '../core/problem.ts';
import type { InitiativeReport, Status } from '../core/report.ts';
import type { Convention } from './convention.ts';

export interface ProposalOnPath {
  slug: string;
  file: string;
  formatName: string;
  /** Null where the format records none. */
  status: Status | null;
  /** Its targets that take in the path. */
  targets: string[];
  /** False where it names only a directory or glob around the path. */
  namesFile: boolean;
}

export interface PathContext {
  /** From the repository's root. */
  path: string;
  /** Whether it changes only through a proposal. */
  shared: boolean;
  /** Says why, if it is shared only through a link or an import. */
  reason?: string;
  /** The files of the conventions whose globs match. */
  conventions: string[];
  /** The team's own rules that a change to it can set off, and the limit on the agent that asks. */
  rules?: RuleAtPath[];
  /** The initiative that the path belongs to. */
  initiative: InitiativeReport | null;
  proposals: ProposalOnPath[];
  /** The other worktrees and recent branches that have changed it, each with its files. */
  changing?: { name: string; worktree?: string; files: string[] }[];
}

/** What to know before changing some paths. */
export interface Context {
  version: 1;
  paths: PathContext[];
  /** Each matching convention once, with its text. */
  conventions: Convention[];
  /** The convention files that apply to every path. */
  everywhere: string[];
  /** The worktrees and branches that could not be looked at. */
  leftOut?: { message: string; fix: string }[];
  unreadable: (Problem & { path: string })[];
}
