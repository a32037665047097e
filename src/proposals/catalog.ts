import { ensure, groupBy, once } from '../core/collections.ts';
import { cycleFinder } from '../core/graph.ts';
import { lastSegment, within } from '../core/paths.ts';
import { snapshotOf, type Snapshot } from '../core/snapshot.ts';
import { isOpen, isProposal, type Initiative, type Proposal } from './proposal.ts';

/** How far a chain of dependencies is followed, so that the cost of each proposal stays fixed. */
const NEAREST_PREREQUISITES = 64;

/** A name as it is compared. Slugs get the same treatment, so that each is found by what `status` prints. */
const comparable = (name: string): string => name.normalize('NFC').replaceAll('\\', '/').toLowerCase();

const bare = (name: string): string => comparable(name).replace(/^\.\/|\/(proposal\.md)?$/g, '');

/** The last part of a name. It can mean only an initiative whose slug ends so, or whose former slug it is. */
export const leafOf = (name: string): string => lastSegment(bare(name));

export const slugLeaf = ({ slug }: Initiative): string => lastSegment(comparable(slug));

export interface Dependency {
  name: string;
  line: number;
  on?: Initiative;
}

/** Every initiative of a snapshot, and how they depend on one another. */
export class Catalog {
  readonly snapshot: Snapshot;
  readonly initiatives: readonly Initiative[];
  readonly open: readonly Proposal[];
  readonly #byPath = once(() => new Map(this.initiatives.map((initiative) => [initiative.path, initiative])));
  readonly #byLeaf = once(() => groupBy(this.initiatives, slugLeaf));
  readonly #byFormerSlug = once(() => groupBy(this.initiatives, ({ formerSlug }) => formerSlug));
  readonly #dependencies = new Map<Proposal, Dependency[]>();
  readonly #prerequisites = new Map<Proposal, Set<Proposal>>();
  /** The open proposals that are in a cycle of dependencies with one, itself included. */
  readonly cycleOf = cycleFinder<Proposal>((proposal) => this.#openDependencies(proposal));

  constructor(initiatives: readonly Initiative[], snapshot = snapshotOf([])) {
    this.snapshot = snapshot;
    this.initiatives = initiatives;
    this.open = initiatives.filter(isProposal).filter(isOpen);
  }

  at(path: string): Initiative | undefined {
    return this.#byPath().get(path);
  }

  /**
   * The initiatives that a name can mean, best first: a slug or directory, or the last part of a slug.
   * Of several with that last part, a sibling or child of `from` is the one.
   */
  named(name: string, from?: Initiative): Initiative[] {
    const wanted = bare(name);
    const candidates = (this.#byLeaf().get(lastSegment(wanted)) ?? []).toSorted(
      (a, b) => Number(a.inArchive) - Number(b.inArchive),
    );
    const family = from
      ? [from.slug.replace(/[^/]*$/, ''), `${from.slug}/`].map((prefix) => comparable(prefix) + wanted)
      : [];
    const tests = [
      ({ slug, path }: Initiative) => slug === name || path === name,
      ({ slug }: Initiative) => [wanted, ...family].includes(comparable(slug)),
      ({ slug, path }: Initiative) => [slug, path].some((full) => comparable(`/${full}`).endsWith(`/${wanted}`)),
    ];
    return (
      tests.map((test) => candidates.filter(test)).find((matches) => matches.length > 0) ??
      this.#byFormerSlug().get(name) ??
      []
    );
  }

  dependenciesOf(proposal: Proposal): Dependency[] {
    return ensure(this.#dependencies, proposal, () =>
      proposal.dependencies.map(({ name, line }) => ({ name, line, on: this.named(name, proposal)[0] })),
    );
  }

  declinedDependencyOf(proposal: Proposal): Dependency | undefined {
    return this.dependenciesOf(proposal).find(({ on }) => on && isProposal(on) && on.status === 'declined');
  }

  #openDependencies(proposal: Proposal): Proposal[] {
    return this.dependenciesOf(proposal).flatMap(({ on }) => (on && isProposal(on) && isOpen(on) ? on : []));
  }

  /** The open proposals that must land before one, nearest first: its dependencies, and theirs. */
  prerequisitesOf(proposal: Proposal): ReadonlySet<Proposal> {
    return ensure(this.#prerequisites, proposal, () => {
      const found = new Set(this.#openDependencies(proposal));
      for (const next of found) {
        if (found.size >= NEAREST_PREREQUISITES) break;
        for (const further of this.#openDependencies(next)) found.add(further);
      }
      return found;
    });
  }

  /** Whether two proposals have an order already: as parent and child, by dependency, or as versions of one. */
  ordered(a: Proposal, b: Proposal): boolean {
    if (a.path === b.path) return a === b || (a.startedAt === undefined && b.startedAt === undefined);
    if (within(a.path, b.path) || within(b.path, a.path)) return true;
    return this.#needs(a, b) || this.#needs(b, a);
  }

  #needs(proposal: Proposal, other: Proposal): boolean {
    if (proposal.dependencies.length === 0) return false;
    const local = this.at(other.path);
    // The other may live only in another pull request, where the catalog cannot see it.
    return local && isProposal(local)
      ? this.prerequisitesOf(proposal).has(local)
      : proposal.dependencies.some(({ name }) => name === other.slug);
  }

  /** Each proposal after those it depends on, and otherwise in the order given. */
  inDependencyOrder(proposals: readonly Proposal[]): Proposal[] {
    const ordered = new Set<Proposal>();
    const byPath = new Map(proposals.map((proposal) => [proposal.path, proposal]));
    const entered = new Set<Proposal>();
    const visit = (proposal: Proposal | undefined): void => {
      if (!proposal || entered.has(proposal)) return;
      entered.add(proposal);
      for (const { on } of this.dependenciesOf(proposal)) visit(on && byPath.get(on.path));
      ordered.add(proposal);
    };
    proposals.forEach(visit);
    return [...ordered];
  }
}
