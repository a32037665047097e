import * as core from '@actions/core';
import type { Review } from '../approvals/reviews.ts';
import type { Notice } from '../collisions/report.ts';
import { listOf } from '../core/text.ts';
import { approvedAmong } from './github/approved.ts';
import { describeFailure, type GitHub } from './github/client.ts';
import type { KnownComments } from './github/comments.ts';
import { readOverview, type Detail, type Overview, type Wanted } from './github/overview.ts';
import { openPulls, type Listing, type Pull } from './github/pulls.ts';
import { inert } from './log.ts';
import type { Job } from './run.ts';

/** The pull request that an event is about, and its neighbours in a native stack. */
function wantedFor({ payload: { pull_request: pull, workflow_run: earlier }, action }: Job): Wanted {
  if (!pull) return { from: action === 'merge' ? (earlier?.head_branch ?? undefined) : undefined };
  const { number, base, head, stack } = pull;
  return stack ? { number, from: base?.ref === stack.base.ref ? undefined : base?.ref, into: head.ref } : { number };
}

/** The open pull requests, which cost one request for the first two hundred and one for each further hundred. */
export class OpenPulls {
  readonly #github: GitHub;
  readonly #wanted: Wanted;
  #last?: Promise<Listing>;
  #overview?: Overview;
  #isRefused = false;

  constructor(job: Job) {
    this.#github = job.github;
    this.#wanted = wantedFor(job);
  }

  /** A server that has no stacks refuses the query. REST then tells the same, in more requests. */
  async #list(): Promise<Listing> {
    try {
      if (!this.#isRefused) return (this.#overview = await readOverview(this.#github, this.#wanted));
    } catch (error) {
      core.debug(inert(`The overview of the open pull requests could not be read: ${describeFailure(error)}`));
      this.#isRefused = true;
    }
    return openPulls(this.#github);
  }

  /** As they are now, for a verdict that rests on which ones there are. */
  read(): Promise<Listing> {
    return (this.#last = this.#list().catch((error: unknown) => {
      this.#last = undefined;
      throw error;
    }));
  }

  /** As this run last read them. */
  known(): Promise<Listing> {
    return this.#last ?? this.read();
  }

  async approvedAmong(numbers: readonly number[]): Promise<Set<number>> {
    const { approved } = this.#overview ?? {};
    return approved ? new Set(numbers.filter((one) => approved.has(one))) : approvedAmong(this.#github, numbers);
  }

  #detailOn(number: number): Detail | undefined {
    return this.#overview?.details.find(({ pull }) => pull.number === number);
  }

  /** A pull request, if it came with the list. It may have changed since. */
  likelyPull(number: number): Pull | undefined {
    return this.#detailOn(number)?.pull;
  }

  /** A pull request's reviews, if they came with the list. They may have changed since. */
  likelyReviews({ number }: Pull): Review[] | undefined {
    return this.#detailOn(number)?.reviews;
  }

  /** The kinds of comments that need not be read: there are none, or they came with the list and nothing has changed. */
  knownComments({ number, updatedAt, comments: counts }: Pull): KnownComments {
    const detail = this.#detailOn(number);
    const seen = updatedAt === undefined || detail?.pull.updatedAt === updatedAt ? detail?.comments : undefined;
    const known = (kind: keyof KnownComments): KnownComments[typeof kind] =>
      counts[kind] === 0 ? [] : seen?.[kind]?.count === counts[kind] ? seen?.[kind]?.list : undefined;
    return { general: known('general'), inline: known('inline') };
  }
}

export const namesOf = (numbers: readonly number[]): string => listOf(numbers.map((number) => `#${number}`));

/** Says that the list was cut short after `listed` pull requests, and that those in `lost` have no ref. */
export function leftOutNotices(listed: number | undefined, lost: readonly number[]): Notice[] {
  const notices: Notice[] = [];
  if (listed !== undefined) {
    const message = `Only the ${listed} most recently updated pull requests were compared.`;
    notices.push({ message, fix: 'Close those that are abandoned.' });
  }
  if (lost.length > 0)
    notices.push({
      message: `${namesOf(lost)} could not be fetched, and so ${lost.length > 1 ? 'were' : 'was'} not compared.`,
      fix: 'Run the job again.',
    });
  return notices;
}
