import { groupBy, present } from '../core/collections.ts';
import type { Snapshot } from '../core/snapshot.ts';
import { readParsed, type Reader } from '../git/parsed-files.ts';
import { Catalog } from './catalog.ts';
import { discover } from './discover.ts';
import type { DryRun, Format, ReadFiles } from './formats/format.ts';
import type { Evidence } from './lifecycle.ts';
import type { Initiative, Proposal } from './proposal.ts';

export const fileReader =
  (repository: Reader): ReadFiles =>
  async (parser, entries) => {
    const parsedOf = await readParsed(repository, parser, entries.filter(present));
    return (entry, unreadable) => {
      const parsed = entry && parsedOf(entry);
      if (entry && parsed?.problem) unreadable?.push({ ...parsed.problem, path: entry.path });
      return parsed?.value;
    };
  };

/** Asks each format about its own initiatives, and gives the answers in the order of the initiatives. */
async function askFormats<T>(
  initiatives: readonly Initiative[],
  ask: (format: Format, own: Initiative[]) => Promise<T[]>,
): Promise<T[]> {
  const answers = new Map<Format, T[]>();
  for (const [format, own] of groupBy(initiatives, (one) => one.format))
    answers.set(format, (await ask(format, own)).reverse());
  return initiatives.flatMap(({ format }) => answers.get(format)?.pop() ?? []);
}

/**
 * Gives a proposal in place of each initiative that has one. `brief` leaves out the exact changes of closed proposals,
 * which pile up over the years and matter only to the change that closes them.
 */
export const readProposals = (
  repository: Reader,
  initiatives: readonly Initiative[],
  { brief = false } = {},
): Promise<Initiative[]> =>
  askFormats(initiatives, (format, own) => format.readProposals(fileReader(repository), own, brief));

export const readEvidence = (repository: Reader, initiatives: readonly Initiative[]): Promise<Evidence[]> =>
  askFormats(initiatives, (format, own) => format.readEvidence(fileReader(repository), own));

/** A dry run of each proposal whose format has one. */
export async function readDryRuns(
  repository: Reader,
  proposals: readonly Proposal[],
  open: readonly Proposal[],
): Promise<Map<Proposal, DryRun>> {
  const runs = new Map<Proposal, DryRun>();
  for (const [format, own] of groupBy(proposals, (one) => one.format))
    (await format.dryRun?.(fileReader(repository), own, open))?.forEach((run, index) =>
      runs.set(own[index] as Proposal, run),
    );
  return runs;
}

export const readCatalog = async (repository: Reader, snapshot: Snapshot, root: string): Promise<Catalog> =>
  new Catalog(await readProposals(repository, discover(snapshot, root), { brief: true }), snapshot);
