import type { FactsRequest } from '../check/read-facts.ts';
import { once } from '../core/collections.ts';
import { UserError } from '../core/errors.ts';
import type { Comparison } from '../git/comparison.ts';
import { initiativesAt, isDeclaring, ownersOf } from '../proposals/discover.ts';
import { isOpen, isProposal } from '../proposals/proposal.ts';
import { readProposals } from '../proposals/read-initiatives.ts';
import { readOtherBranches } from '../proposals/read-other-branches.ts';
import { oneLine } from './github/fetch-failure.ts';
import { leftOutNotices } from './open-pulls.ts';
import type { Run } from './run.ts';

/** The proposals in the other open pull requests into one base. They affect only advice, so a failure is a notice. */
export class OtherProposals {
  readonly #run: Run;
  readonly #ours: readonly [base: string, ...heads: string[]];
  readonly #own?: { base: string; number?: number };
  #awaited = false;

  readonly #list = once(async () => {
    const own = this.#own;
    const { pulls, whole } = own ? await this.#run.openPulls.known() : { pulls: [], whole: true };
    const numbers = pulls.flatMap(({ number, base }) => (base === own?.base && number !== own.number ? number : []));
    return { numbers: numbers.sort((a, b) => a - b), cutAfter: whole ? undefined : pulls.length };
  });

  readonly #fetch = once(async () => this.#run.origin.fetchPulls((await this.#list()).numbers, this.#ours[0]));

  /** `ours` are the commits that are being judged. Without `own`, the change has landed and has no rivals. */
  constructor(run: Run, ours: readonly [string, ...string[]], own?: { base: string; number?: number }) {
    this.#run = run;
    this.#ours = ours;
    this.#own = own;
  }

  /** Judges a change. If it rewrites an open proposal, git fetches the others while the engine parses those here. */
  async fetchDuring<T>({ touched, after }: Comparison, root: string, judge: () => Promise<T>): Promise<T> {
    const declaring = [...touched].filter((path) => isDeclaring(path, root));
    const rewritten = await readProposals(this.#run.repository, initiativesAt(after, ownersOf(declaring, root), root));
    if (!rewritten.filter(isProposal).some(isOpen)) return judge();
    await Promise.allSettled([this.#list()]);
    const fetching = Promise.allSettled([this.#fetch()]);
    const judged = await judge().finally(() => fetching);
    // Approvals must not be traced while a fetch moves the ends of the history. The reader waits for it before they are.
    return this.#awaited ? judged : judge();
  }

  reader(root: string): FactsRequest['otherBranches'] {
    const { repository } = this.#run;
    return async (catalog) => {
      this.#awaited = true;
      try {
        const [{ numbers, cutAfter }, heads] = await Promise.all([this.#list(), this.#fetch()]);
        const branches = [...heads].map(([number, commit]) => ({ label: `#${number}`, pullRequest: number, commit }));
        const lost = numbers.filter((number) => !heads.has(number));
        const known = this.#ours.filter((commit) => commit !== repository.emptyTree);
        return {
          proposals: await readOtherBranches(repository, catalog, root, branches, known),
          gaps: leftOutNotices(cutAfter, lost).map((notice) => ({ path: root, ...notice })),
        };
      } catch (error) {
        if (!(error instanceof UserError)) throw error;
        const message = `Other pull requests were not compared. ${oneLine(error.message)}`;
        return { proposals: [], gaps: [{ path: root, message, fix: error.fix }] };
      }
    };
  }
}
