import * as core from '@actions/core';
import { ensure, unique } from '../core/collections.ts';
import { CannotRun } from '../core/errors.ts';
import { listStatuses, setStatus, type SetStatus, type Status } from './github/checks.ts';
import { describeFailure, isDenied, rerunAdvice } from './github/client.ts';
import { inert, noteDenied } from './log.ts';
import type { Job } from './run.ts';

/** How the status ends with which a run begins. Runs are ordered by it, since a rerun keeps its old number. */
const BEGUN = 'Being checked.';
const WAITING = 'Left to a newer run.';
const NO_VERDICT = 'Could not be checked. The log of the run says why.';
const MOST_TRIES = 3;

export type Verdict = Pick<Status, 'state'> & { description: string };

/** A deploy's gate must not overwrite the verdict on the merge. */
export const contextOf = ({ action }: Job): string => (action === 'merge' ? 'governance' : `governance/${action}`);

/** Starts the description for a pull request into another branch than the default. Later runs find it by this. */
export const labelOf = (number: number, branch: string): string => `#${number} into ${branch.slice(0, 60)}: `;

const isBeginning = ({ state, description }: SetStatus): boolean =>
  state === 'pending' && (description?.endsWith(BEGUN) ?? false);

/** The last word of the newest run that began after the status with the id `own`. Statuses are newest first. */
function newerWord(statuses: readonly SetStatus[], own: number, written: ReadonlySet<number>): SetStatus | undefined {
  const later = statuses.filter(({ id }) => id > own && !written.has(id));
  const newest = later.find(isBeginning);
  if (newest)
    return later.find(({ target_url, description }) => target_url === newest.target_url && description !== WAITING);
  // A run that could not write its beginning still counts, by its verdict.
  const begun = new Set(statuses.filter(isBeginning).map(({ target_url }) => target_url));
  return later.find(({ target_url }) => !begun.has(target_url));
}

/** This run's part in the status of one commit. */
export class CommitStatus {
  /** Whether this run has given its verdict, or has left that to a newer one. */
  settled = false;
  readonly #job: Job;
  readonly #commit: string;
  readonly #written = new Set<number>();
  #begun?: Promise<void>;
  #beginning?: number;
  #denied = false;
  #statuses: SetStatus[] = [];

  constructor(job: Job, commit: string) {
    this.#job = job;
    this.#commit = commit;
  }

  async #write(status: Verdict | SetStatus): Promise<number | undefined> {
    const own = { context: contextOf(this.#job), target_url: this.#job.runUrl };
    const id = await setStatus(this.#job.github, this.#commit, { ...own, ...status });
    if (id !== undefined) this.#written.add(id);
    return id;
  }

  /** Takes back an earlier pass, before anything that can hang or fail. */
  begin(label = ''): Promise<void> {
    return (this.#begun ??= this.#write({ state: 'pending', description: label + BEGUN }).then(
      (id) => void (this.#beginning = id),
      (error: unknown) => {
        this.#denied = isDenied(error);
        if (!this.#denied) core.warning(inert(`Could not set the status to pending: ${describeFailure(error)}.`));
      },
    ));
  }

  /** Reads what other runs have written. The last look guards a pass, so this is not needed for one. */
  async read(): Promise<void> {
    const { github } = this.#job;
    this.#statuses = await listStatuses(github, this.#commit, contextOf(this.#job), this.#beginning).catch(() => []);
  }

  get #newer(): SetStatus | undefined {
    return this.#beginning === undefined ? undefined : newerWord(this.#statuses, this.#beginning, this.#written);
  }

  /** Whether a run that began later has written, as of the last `read`. */
  get superseded(): boolean {
    return this.#newer !== undefined;
  }

  /** The pull requests into other branches than the default that runs have judged this commit for. */
  get labelled(): number[] {
    return unique(this.#statuses.flatMap(({ description }) => /^#(\d+) into /.exec(description ?? '')?.[1] ?? [])).map(
      Number,
    );
  }

  /** Writes the verdict, unless a newer run has written. Throws if that fails, other than for lack of permission. */
  async settle(verdict: Verdict): Promise<void> {
    try {
      if (!this.superseded) await this.#write(verdict);
    } catch (error) {
      if (!(isDenied(error) && this.#denied)) throw new StatusNotSet(error);
      noteDenied('set the commit status', 'statuses: write');
    }
    this.settled = true;
    if (!this.superseded && this.#statuses.length > 0) await this.#restoreNewer();
    if (this.superseded) core.info('A newer run has this commit, so the status and the comments are left to it.');
  }

  /** GitHub has no conditional write, so a newer run may have written between the `read` and the verdict. */
  async #restoreNewer(): Promise<void> {
    for (let tries = 0; tries < MOST_TRIES; tries++) {
      await this.read();
      const [newer, [shown]] = [this.#newer, this.#statuses];
      if (!newer || !shown || !this.#written.has(shown.id)) return;
      if (shown.state === newer.state && shown.target_url === newer.target_url) return;
      await this.#write(newer.state === 'pending' ? { ...newer, description: WAITING } : newer).catch(
        (error: unknown) => {
          throw new StatusNotSet(error);
        },
      );
    }
  }

  /** Says that there is no verdict. The job is failing already, so a failure here only adds a warning. */
  async fail(): Promise<void> {
    await this.read();
    await this.settle({ state: 'error', description: NO_VERDICT }).catch((error: unknown) => {
      core.warning(inert((error as StatusNotSet).message));
    });
  }
}

export class StatusNotSet extends CannotRun {
  constructor(cause: unknown) {
    super(
      `The commit status could not be set, so it may show an earlier state: ${describeFailure(cause)}`,
      rerunAdvice(cause),
    );
    this.cause = cause;
  }
}

/** The statuses that one run has begun. */
export class Statuses {
  readonly #job: Job;
  readonly #all = new Map<string, CommitStatus>();

  constructor(job: Job) {
    this.#job = job;
  }

  async begin(commit: string, label?: string): Promise<CommitStatus> {
    const status = ensure(this.#all, commit, () => new CommitStatus(this.#job, commit));
    await status.begin(label);
    return status;
  }

  async failUnsettled(): Promise<void> {
    for (const status of this.#all.values()) if (!status.settled) await status.fail();
    this.#all.clear();
  }
}
