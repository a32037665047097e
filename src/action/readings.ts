import type { PullFacts } from '../check/team-rules/facts.ts';
import { isDeepStrictEqual } from 'node:util';
import { latestVotes, type Review } from '../approvals/reviews.ts';
import { ensure } from '../core/collections.ts';
import type { GitHub } from './github/client.ts';
import { listRefEvents, type RefEvent } from './github/history.ts';
import { getPull, type Pull } from './github/pulls.ts';
import { listReviews } from './github/reviews.ts';

interface Reading {
  value: Promise<unknown>;
  /** Reads it again, and says whether what a verdict rests on is the same. */
  holds(): Promise<boolean>;
}

/** What one judgement has read about pull requests, so that it can be read again before the verdict is given. */
export class Readings {
  readonly #github: GitHub;
  readonly #readings = new Map<string, Reading>();
  readonly #watched = new Map<number, Set<keyof PullFacts>>();

  constructor(github: GitHub) {
    this.#github = github;
  }

  #read<T>(key: string, read: () => Promise<T>, essence: (value: T) => unknown): Promise<T> {
    return ensure(this.#readings, key, () => {
      const reading = {
        value: read(),
        holds: async (): Promise<boolean> => {
          const [then, now] = await Promise.all([reading.value, read()]);
          reading.value = Promise.resolve(now);
          return isDeepStrictEqual(essence(then), essence(now));
        },
      };
      return reading;
    }).value as Promise<T>;
  }

  pull(number: number): Promise<Pull> {
    const watched = ensure(this.#watched, number, () => new Set());
    return this.#read(
      `pull ${number}`,
      () => getPull(this.#github, number),
      ({ head, base, stackBase, described }) => [head, base, stackBase, [...watched].map((key) => described[key])],
    );
  }

  /** A pull request's title, body, labels and draft state. The last look covers those of them that a rule has read. */
  described({ number, described }: Pull): PullFacts {
    const watched = ensure(this.#watched, number, () => new Set());
    return new Proxy(described, {
      get(facts, key: keyof PullFacts) {
        watched.add(key);
        return facts[key];
      },
    });
  }

  reviews({ number, author }: Pull): Promise<Review[]> {
    return this.#read(
      `reviews ${number}`,
      () => listReviews(this.#github, number),
      (reviews) => latestVotes({ author, reviews }),
    );
  }

  events({ number }: Pull): Promise<RefEvent[]> {
    return this.#read(
      `events ${number}`,
      () => listRefEvents(this.#github, number),
      (events) => events,
    );
  }

  /** The last look: whether the heads, the base branches, the reviews and what rules have read are still as they were judged. */
  async stillHold(): Promise<boolean> {
    return (await Promise.all([...this.#readings.values()].map((reading) => reading.holds()))).every(Boolean);
  }
}
