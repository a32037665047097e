import * as core from '@actions/core';
import type { Review } from '../approvals/reviews.ts';
import type { Notice } from '../collisions/report.ts';
import { once } from '../core/collections.ts';
import { listOf } from '../core/text.ts';
import { approvedAmong } from './github/approved.ts';
import { describeFailure, type GitHub } from './github/client.ts';
import type { KnownComments } from './github/comments.ts';
import { readOverview, type Overview } from './github/overview.ts';
import { openPulls, type Listing, type Pull } from './github/pulls.ts';
import { inert } from './log.ts';

/** The open pull requests, which cost a request for each hundred. */
export class OpenPulls {
  readonly #github: GitHub;
  readonly #own?: number;
  #last?: Listing;
  #overview?: Overview;

  /** A server that has no stacks refuses the query. REST then tells the same, in more requests. */
  readonly #readOverview = once(async () => {
    this.#overview = await readOverview(this.#github, this.#own).catch((error: unknown) => {
      core.debug(inert(`The overview of the open pull requests could not be read: ${describeFailure(error)}`));
      return undefined;
    });
    return this.#overview;
  });

  /** `own` is the number of the pull request that the event is about. */
  constructor(github: GitHub, own?: number) {
    this.#github = github;
    this.#own = own;
  }

  /** As they are now, for a verdict that rests on which ones there are. */
  async read(): Promise<Listing> {
    return (this.#last = await openPulls(this.#github));
  }

  /** As this run last read them. */
  async known(): Promise<Listing> {
    return this.#last ?? this.read();
  }

  /** In the fewest requests, where no verdict rests on them. */
  async forAdvice(): Promise<Listing> {
    return this.#last ?? (await this.#readOverview()) ?? this.known();
  }

  async approvedAmong(numbers: readonly number[]): Promise<Set<number>> {
    const { approved } = this.#overview ?? {};
    return approved ? new Set(numbers.filter((one) => approved.has(one))) : approvedAmong(this.#github, numbers);
  }

  /** A pull request's reviews, if they came with the list. They may have changed since. */
  likelyReviews({ number }: Pull): Review[] | undefined {
    const own = this.#overview?.own;
    return own?.number === number ? own.reviews : undefined;
  }

  /** The kinds of comments that need not be read: there are none, or they came with the list and nothing has changed. */
  knownComments({ number, updatedAt, comments: counts }: Pull): KnownComments {
    const own = this.#overview?.own;
    const seen = own?.number === number && own.updatedAt === (updatedAt ?? own.updatedAt) ? own.comments : undefined;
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
