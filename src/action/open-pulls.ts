import type { Notice } from '../collisions/report.ts';
import { listOf } from '../core/text.ts';
import type { GitHub } from './github/client.ts';
import { openPulls } from './github/pulls.ts';

type Listing = Awaited<ReturnType<typeof openPulls>>;

/** The open pull requests, which cost a request for each hundred. */
export class OpenPulls {
  readonly #github: GitHub;
  #last?: Listing;

  constructor(github: GitHub) {
    this.#github = github;
  }

  /** As they are now, for a verdict that rests on which ones there are. */
  async read(): Promise<Listing> {
    return (this.#last = await openPulls(this.#github));
  }

  /** As this run last saw them. */
  async known(): Promise<Listing> {
    return this.#last ?? this.read();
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
