import type { Stage } from '../../core/report.ts';
import type { InitiativeVersion } from './versions.ts';

export interface StageChange {
  /** Null, like the author, date and subject, for a change that is not committed yet. */
  commit: string | null;
  author: string | null;
  /** When the commit was authored, in ISO 8601. */
  date: string | null;
  subject: string | null;
  /** Null where the initiative did not exist, before it was started or after it was deleted. */
  from: Stage | null;
  stage: Stage | null;
  /** Its directory at that commit. */
  path: string;
  evidence: string[];
  /** The time until the next change, or until now. Null where that is unknown or has no meaning. */
  seconds: number | null;
  /** It was made on one side of a merge, while the other side changed the stage too. */
  parallel: boolean;
}

export interface Trail {
  version: 1;
  slug: string;
  path: string;
  stage: Stage | null;
  /** False when a shallow clone cuts off the start. */
  complete: boolean;
  /** Set if earlier changes were not asked for. */
  since?: string;
  changes: StageChange[];
}

export type Reading = Pick<StageChange, 'stage' | 'evidence'>;

/** The id of the commit that stands for the working tree. */
export const UNCOMMITTED = '';

export const dateOf = (seconds: number): string => new Date(seconds * 1000).toISOString().replace('.000', '');

/** A chain of stage changes, from its newest back. */
interface Line {
  version: InitiativeVersion;
  stage: Stage | null;
  before?: Line;
  length: number;
}

/**
 * The stage changes among some versions, oldest first. A merge is a change only if neither side had its stage, and
 * otherwise the commit that brought the stage gets the credit. Those of the `earlier` commits are left out.
 * `now` is in seconds.
 */
export function stageChanges(
  versions: readonly InitiativeVersion[],
  read: (version: InitiativeVersion) => Reading,
  now: number,
  earlier: ReadonlySet<string> = new Set(),
): StageChange[] {
  const lines = new Map<InitiativeVersion, Line>();
  for (const version of versions) {
    const { stage } = read(version);
    const sides = version.earlier.flatMap((one) => lines.get(one) ?? []).sort((a, b) => b.length - a.length);
    const [before] = sides;
    const same = sides.find((side) => side.stage === stage);
    lines.set(version, same ?? { version, stage, before, length: (before?.length ?? 0) + 1 });
  }
  const ends = new Map<Line, number>();
  for (let line = lines.get(versions.at(-1) as InitiativeVersion), end = now; line; line = line.before) {
    ends.set(line, end);
    end = line.version.commit.authored;
  }
  const asked = [...new Set(lines.values())].filter(({ version }) => !earlier.has(version.commit.id));
  return asked.map((line) => {
    const { commit, directory } = line.version;
    const end = ends.get(line);
    const committed = commit.id !== UNCOMMITTED;
    return {
      commit: committed ? commit.id : null,
      author: committed ? commit.author : null,
      date: committed ? dateOf(commit.authored) : null,
      subject: committed ? commit.subject : null,
      from: line.before?.stage ?? null,
      ...read(line.version),
      path: directory,
      // A rebase or a wrong clock can date a commit before its parent.
      seconds: committed && line.stage && end !== undefined && end >= commit.authored ? end - commit.authored : null,
      parallel: end === undefined,
    };
  });
}
