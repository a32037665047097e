import { groupBy, present, unique } from '../../core/collections.ts';
import { History, type Revision } from '../../core/history.ts';
import type { Entry } from '../../core/snapshot.ts';
import { heldAt } from '../../git/commits.ts';
import type { Comparison } from '../../git/comparison.ts';
import { readParsed, type Lookup } from '../../git/parsed-files.ts';
import type { Repository } from '../../git/repository.ts';
import { walkHistory } from '../../git/walk.ts';
import type { Format } from '../formats/format.ts';
import type { Proposal } from '../proposal.ts';
import { contentHeld } from '../read-versions.ts';
import type { Birth } from './recommend.ts';

/** The commit at which a proposal's text was last written. */
export interface Baseline {
  /** Undefined before the first commit, and where history does not show it. */
  commit?: string;
  /** The text is newer than that commit, in the working tree or the index. */
  uncommitted?: boolean;
  /** A shallow clone ends before the real one. */
  cutOff?: boolean;
  /** It is older than every commit that was walked. */
  beforeHistory?: boolean;
}

export interface Timeline {
  history: History;
  births: Map<Proposal, Birth>;
  /** By the path of each file that declares targets. */
  baselines: Map<string, Baseline>;
  /** The commit that marked a proposal integrated, with the text and the approval that it has now. */
  landings: Map<Proposal, string>;
}

/**
 * Finds when each proposal was born and last written, in one walk of the history.
 * Those outside a `focus` are followed only through the recent commits.
 */
export async function readTimeline(
  repository: Repository,
  comparison: Comparison,
  proposals: readonly Proposal[],
  focus?: ReadonlySet<Proposal>,
): Promise<Timeline> {
  const { base, head, offBase } = comparison;
  const files = proposals
    .filter(({ source }) => !source)
    .flatMap((proposal) => proposal.declaredIn.map((entry) => ({ proposal, entry })));
  const changed = files.filter(({ entry }) => offBase.has(entry.path));
  const asked = changed.flatMap(({ entry }): [string, string][] => (head === undefined ? [] : [[head, entry.path]]));
  const onHead = await heldAt(repository, asked);
  const committed = new Map<Entry, Entry | undefined>(files.map(({ entry }) => [entry, entry]));
  changed.forEach(({ entry }, index) => {
    const content = contentHeld(onHead[index], entry.path);
    committed.set(entry, typeof content === 'object' ? content : undefined);
  });

  const tips = unique([head, base.commit].filter(present)).filter((tip) => tip !== repository.emptyTree);
  const tracked = (inFocus: boolean): string[] =>
    files.flatMap(({ proposal, entry }) =>
      committed.get(entry) && (focus?.has(proposal) ?? true) === inFocus ? entry.path : [],
    );
  const { commits, orders, length, partial } = await walkHistory(
    repository,
    tips,
    { needed: tracked(true), ofInterest: tracked(false) },
    focus && proposals.flatMap(({ targets }) => targets.map(({ path }) => path)),
  );
  const history = new History(commits, orders);
  const lives = files.map(({ proposal, entry }) => ({
    proposal,
    entry,
    life: committed.get(entry) ? history.lifeOf(entry.path) : [],
  }));
  const parsed = new Map<Format, Lookup<{ bodyHash: string; status?: string }>>();
  for (const [format, own] of groupBy(lives, ({ proposal }) => proposal.format)) {
    const current = own.flatMap(({ entry }) => [entry, committed.get(entry)]);
    const earlier = own.flatMap(({ life }) => life.flatMap(({ before, after }) => [before, after]));
    if (format.textParser)
      parsed.set(format, await readParsed(repository, format.textParser, [...current, ...earlier].filter(present)));
  }

  const births = new Map<Proposal, Birth>();
  const baselines = new Map<string, Baseline>();
  const landings = new Map<Proposal, string>();
  const fromRoot: { path: string; name: string }[] = [];
  for (const { proposal, entry, life } of lives) {
    const headerOf = (version?: Entry) => version && parsed.get(proposal.format)?.(version).value;
    const bodyOf = (version?: Entry): string | undefined => headerOf(version)?.bodyHash ?? version?.id;
    const decisive = life.find(
      ({ after }) =>
        bodyOf(after) !== bodyOf(entry) || ['pending', 'integrated'].includes(headerOf(after)?.status ?? ''),
    );
    if (decisive && bodyOf(decisive.after) === bodyOf(entry) && headerOf(decisive.after)?.status === 'integrated')
      landings.set(proposal, decisive.commit.id);

    const rewrites = life.filter(({ before, after }) => bodyOf(before) !== bodyOf(after));
    // With two tips the newest rewrite may be on the other side, and a merge can make a text that no commit wrote.
    const written: Revision | undefined = rewrites.find(({ after }) => bodyOf(after) === bodyOf(entry)) ?? rewrites[0];
    if (bodyOf(committed.get(entry)) !== bodyOf(entry)) baselines.set(entry.path, { commit: head, uncommitted: true });
    else if (written) baselines.set(entry.path, { commit: written.commit.id });
    else if (partial) baselines.set(entry.path, { beforeHistory: true });
    else fromRoot.push({ path: entry.path, name: life.at(-1)?.before?.path ?? entry.path });

    // One that no walked commit created is older than all of them.
    const created = life.at(-1)?.before ? undefined : life.at(-1);
    const birth = { time: created?.commit.authored ?? 0, order: created?.order ?? length };
    if (committed.get(entry) && birth.order > (births.get(proposal)?.order ?? -1)) births.set(proposal, birth);
  }
  // A file that no commit created was there from the start. History can have several starts, so each is asked.
  const roots = history.commits.filter(({ parents }) => parents.length === 0).map(({ id }) => id);
  const atRoots = fromRoot.flatMap(({ name }) => roots.map((root): [string, string] => [root, name]));
  const held = roots.length > 1 ? await heldAt(repository, atRoots) : undefined;
  const cutOff = repository.cutOff();
  fromRoot.forEach(({ path }, index) => {
    const commit = roots.find((_, offset) => !held || held[index * roots.length + offset]);
    baselines.set(path, { commit, cutOff: commit !== undefined && cutOff.has(commit) });
  });
  return { history, births, baselines, landings };
}
