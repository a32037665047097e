import { unique } from '../core/collections.ts';
import { sameFile, type FileChange, type Snapshot } from '../core/snapshot.ts';
import { mergeFiles, type MergedFile } from '../git/merge-files.ts';
import type { Merged } from '../git/merge.ts';
import { allEnded, fewAtATime } from '../git/parallel.ts';
import type { ListedChange } from './facts.ts';
import { planMerge, splitFolders, type Work } from './plan.ts';
import { readDifferences, readWork } from './read-work.ts';
import type { Search } from './read-search.ts';

/** A change merged into the base's tip. Its new objects last only as long as the search. */
export interface Landing {
  work: Work;
  head: string;
  /** Undefined if it merges cleanly. */
  conflicts?: string[];
  /** What it changes there, if it merges cleanly. */
  files: FileChange[];
}

interface Pending {
  change: ListedChange;
  landing: Landing;
  plan: ReturnType<typeof planMerge>;
}

/** Git sets a file that stands in a folder's way aside, under a name that ends in the commit's id. */
export const withoutCommitId = (path: string): string => path.replace(/~[0-9a-f]{40,64}(_\d+)?$/, '');

/** Merges changes into the base, each at most once. */
export class Landings {
  readonly #search: Search;
  readonly #works = new Map<ListedChange, Work>();
  readonly #landings = new Map<ListedChange, Landing>();
  readonly #commits = new Map<ListedChange, string>();

  constructor(search: Search) {
    this.#search = search;
  }

  #headsOf(changes: readonly ListedChange[]): Promise<string[]> {
    return fewAtATime(changes, (change) => this.#search.headOf(change));
  }

  async workOf(changes: readonly ListedChange[]): Promise<Work[]> {
    const unread = unique(changes).filter((change) => !this.#works.has(change));
    const { repository, base } = this.#search;
    const { git } = unread.some(({ uncommitted }) => uncommitted) ? await this.#search.merger() : repository;
    const works = await readWork(git, base.commit, await this.#headsOf(unread));
    unread.forEach((change, index) => this.#works.set(change, works[index] as Work));
    return changes.map((change) => this.#works.get(change) as Work);
  }

  /** Has git merge the commits. A clean merge is recorded with both parents, so that shared commits count once. */
  async #mergeWhole(changes: readonly ListedChange[]): Promise<Merged[]> {
    const [merger, heads] = [await this.#search.merger(), await this.#headsOf(changes)];
    const base = this.#search.base.commit;
    const merges = await merger.merge(heads.map((head) => [base, head]));
    const clean = merges.flatMap(({ clean: isClean, tree }, index) =>
      isClean ? { change: changes[index] as ListedChange, tree, parents: [base, heads[index] ?? ''] } : [],
    );
    const commits = await merger.commit(clean);
    clean.forEach(({ change }, index) => this.#commits.set(change, commits[index] ?? ''));
    return merges;
  }

  /** The base as it will be once each change has landed. They must merge cleanly. */
  async commitsOf(changes: readonly ListedChange[]): Promise<string[]> {
    await this.#mergeWhole(unique(changes).filter((change) => !this.#commits.has(change)));
    return changes.map((change) => this.#commits.get(change) ?? '');
  }

  async #landFiles(planned: readonly Pending[]): Promise<void> {
    for (const { landing, plan } of planned) landing.files = [...(plan?.taken ?? [])];
    const edited = planned.flatMap(({ landing, plan }) => plan?.edited.map((file) => ({ landing, file })) ?? []);
    const merged = await mergeFiles(
      await this.#search.merger(),
      edited.map(({ file }) => file),
    );
    for (const [index, { landing, file }] of edited.entries()) {
      const { entry, clean } = merged[index] as MergedFile;
      if (!clean) (landing.conflicts ??= []).push(file.path);
      else if (!sameFile(entry, file.ours)) landing.files.push({ before: file.ours, after: entry });
    }
  }

  async #landWhole(unplanned: readonly Pending[], baseFiles: Snapshot): Promise<void> {
    const merges = await this.#mergeWhole(unplanned.map(({ change }) => change));
    for (const [index, { landing }] of unplanned.entries()) {
      const { clean, conflicts } = merges[index] as Merged;
      const paths = unique(conflicts.map(({ path }) => withoutCommitId(path)));
      if (!clean) landing.conflicts = paths.length > 0 ? paths : splitFolders([landing.work], baseFiles);
    }
    const landed = unplanned.filter(({ landing }) => !landing.conflicts);
    const differences = await readDifferences(
      (await this.#search.merger()).git,
      landed.map(({ change }) => [this.#search.base.commit, this.#commits.get(change) ?? '']),
    );
    landed.forEach(({ landing }, index) => (landing.files = differences[index]?.files ?? []));
  }

  async of(changes: readonly ListedChange[]): Promise<Landing[]> {
    const unmerged = unique(changes).filter((change) => !this.#landings.has(change));
    const [works, baseFiles] = await Promise.all([this.workOf(unmerged), this.#search.baseFiles()]);
    const heads = await this.#headsOf(unmerged);
    const all = unmerged.map((change, index): Pending => {
      const landing: Landing = { work: works[index] as Work, head: heads[index] ?? '', files: [] };
      return { change, landing, plan: planMerge(landing.work, baseFiles) };
    });
    await allEnded([
      this.#landFiles(all.filter(({ plan }) => plan)),
      this.#landWhole(
        all.filter(({ plan }) => !plan),
        baseFiles,
      ),
    ]);
    for (const { change, landing } of all) this.#landings.set(change, landing);
    return changes.map((change) => this.#landings.get(change) as Landing);
  }
}
