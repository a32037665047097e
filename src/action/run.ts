import type { Account } from '../approvals/reviews.ts';
import type { Repository } from '../git/repository.ts';
import type { Base } from '../git/revisions.ts';
import type { GitHub } from './github/client.ts';
import type { Origin } from './github/origin.ts';
import type { Pull } from './github/pulls.ts';
import type { OpenPulls } from './open-pulls.ts';
import type { Readings } from './readings.ts';

/** The parts of an event's payload that are read. All else is fetched afresh. */
export interface Payload {
  action?: string;
  changes?: { base?: unknown };
  pull_request?: {
    number: number;
    state?: string;
    head: { sha: string; ref?: string };
    base?: { ref: string };
    stack?: { base: { ref: string } } | null;
  };
  merge_group?: { head_sha: string; head_ref: string; base_sha: string; base_ref: string };
  workflow_run?: { head_sha: string; head_branch?: string | null; event?: string; path?: string };
  repository?: { default_branch?: string };
  sender?: { login: string; type?: string };
  before?: string;
  deleted?: boolean;
}

/** What a run knows before it has done anything that can fail. It is enough to set a status. */
export interface Job {
  event: string;
  payload: Payload;
  /** The commit and the ref that the workflow runs on. */
  commit: string;
  ref: string;
  /** Who pushed, or started the run. */
  actor: Account | null;
  /** The path of the workflow's file. */
  workflow?: string;
  /** The repository's page, and this run's. */
  siteUrl: string;
  runUrl: string;
  /** The input `action`. */
  action: string;
  github: GitHub;
}

/** One run of the Action, and its ways out to git and GitHub. */
export interface Run extends Job {
  /** The input `comment`. */
  comment: boolean;
  /** The input `collision-seconds`. */
  collisionSeconds: number;
  defaultBranch: string;
  openPulls: OpenPulls;
  readings: Readings;
  repository: Repository;
  origin: Origin;
}

/** Commits that are judged as one change. */
export interface Range {
  base: Base;
  head: string;
  branch: string;
  /** The pull request whose reviews count. Without one, the run's actor is the author. */
  pull?: Pull;
  /** The pull requests below it in a native stack count too. */
  stacked?: boolean;
  /** A force push put the head in the base's place. */
  forced?: boolean;
  all?: boolean;
}

export const branchOf = (ref: string): string | undefined => /^refs\/heads\/(.+)/.exec(ref)?.[1];
