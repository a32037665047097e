import type { CollisionReport } from '../collisions/report.ts';
import type { LiveState } from '../core/live.ts';
import type { Report } from '../core/report.ts';

/** Markdown from the repository. */
export interface Excerpt {
  markdown: string;
  /** Set if the file has more of it than the page holds. */
  cut?: true;
}

/** What a document says of its initiative. */
export interface Contents {
  /** Markdown. It is unset if the document has none that says more than its name does. */
  title?: string;
  summary?: Excerpt;
  changes?: Excerpt;
  /** What follows the summary, in a document that has no section of changes. */
  rest?: Excerpt;
}

/** What a person reads to decide on an initiative. */
export interface Description extends Contents {
  file: string;
  /** Why the file could not be read. */
  problem?: string;
  /** The other files that spell out its changes. */
  attachments?: (Excerpt & { file: string })[];
  /** Set if one of the files is not as its branch has committed it. */
  uncommitted?: true;
  /** Set if one of them is a symbolic link, which could lead a browser to any file on the machine. */
  symbolic?: true;
}

/** What it takes to link to a file. */
export interface Links {
  /** The working tree, as a URL that is relative to the page and ends in a slash. */
  worktree?: string;
  /** The repository's address, and those of the page's commits that have been pushed there. */
  github?: { url: string; commits: string[] };
}

/** All that the board's page is given. */
export interface BoardData {
  /** The name of the repository's folder. */
  name: string;
  branch?: string;
  commit?: string;
  /** Whether the working tree differs from the commit. */
  edited: boolean;
  writtenAt: string;
  report: Report;
  /** By each initiative's `keyOf`. */
  descriptions: Record<string, Description>;
  /** The targets of closed initiatives, which the report leaves out, by the same key. */
  closedTargets: Record<string, Report['proposals'][number]['targets']>;
  links: Links;
  collisions?: CollisionReport;
  /** Set when some worktree or branch could not be compared. */
  collisionsIncomplete?: true;
  /** The page may be passed around, so it does not say where the store is. */
  live?: Omit<LiveState, 'store'>;
  /** Set when there is a store, and it could not be read. */
  liveUnknown?: true;
}
