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

/**
 * What one judgement has read about pull requests, so that it can be read again before the verdict is given. That last
 * look decides, so the first reading can be a guess, which takes no request.
 */
export class Readings {
  /** Whether guesses are allowed. Set it only if `stillHold` will be asked. */
  mayGuess = false;
  /** If so, not even a failure is certain without the last look. */
  guessedReviews = false;
  /** If so, an error may be the fault of the guess. */
  guessedPull = false;
  readonly #github: GitHub;
  readonly #likely?: (number: number) => Pull | undefined;
  readonly #readings = new Map<string, Reading>();
  readonly #eventTimes = new Map<number, number[]>();
  readonly #watched = new Map<number, Set<keyof PullFacts>>();

  /** `likely` stands in for the first reading of a pull request. */
  constructor(github: GitHub, likely?: (number: number) => Pull | undefined) {
    this.#github = github;
    this.#likely = likely;
  }

  #read<T>(key: string, read: () => Promise<T>, essence: (value: T) => unknown, guess?: T): Promise<T> {
    return ensure(this.#readings, key, () => {
      const reading = {
        value: guess === undefined ? read() : Promise.resolve(guess),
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
    const guess = this.#likely?.(number);
    this.guessedPull ||= guess !== undefined;
    const watched = ensure(this.#watched, number, () => new Set());
    return this.#read(
      `pull ${number}`,
      () => getPull(this.#github, number),
      ({ head, base, stackBase, open, author, described }) => [
        head,
        base,
        stackBase,
        open,
        author,
        [...watched].map((key) => described[key]),
      ],
      guess,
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

  reviews({ number, author }: Pull, likely?: Review[]): Promise<Review[]> {
    const guess = this.mayGuess ? likely : undefined;
    this.guessedReviews ||= guess !== undefined;
    return this.#read(
      `reviews ${number}`,
      () => listReviews(this.#github, number),
      (reviews) => latestVotes({ author, reviews }),
      guess,
    );
  }

  /** What has happened to a pull request's base and head from a time on. Nothing has, as a rule, if it is `unmoved`. */
  async eventsSince({ number }: Pull, time: number, unmoved: boolean): Promise<RefEvent[]> {
    // Each approval asks from its own time. They share one reading, which must hold for the oldest.
    const asked = ensure(this.#eventTimes, number, () => []);
    asked.push(time);
    const since = (events: RefEvent[], start: number): RefEvent[] => events.filter((event) => event.time >= start);
    const events = await this.#read(
      `events ${number}`,
      () => listRefEvents(this.#github, number),
      (all) => since(all, Math.min(...asked)),
      unmoved && this.mayGuess ? [] : undefined,
    );
    return since(events, time);
  }

  /** The last look: whether the heads, the base branches, the reviews and what rules have read are still as they were judged. */
  async stillHold(): Promise<boolean> {
    return (await Promise.all([...this.#readings.values()].map((reading) => reading.holds()))).every(Boolean);
  }
}
