// What only the board reads. It has cache files of its own, so that no other command loads these texts.
import type { Facts } from '../check/facts.ts';
import { groupBy, present } from '../core/collections.ts';
import { isClosed, type InitiativeReport, type Report } from '../core/report.ts';
import { touchedPaths, type Entry } from '../core/snapshot.ts';
import type { Comparison } from '../git/comparison.ts';
import { readParsed, type Lookup, type Parser } from '../git/parsed-files.ts';
import type { Repository } from '../git/repository.ts';
import type { Format } from '../proposals/formats/format.ts';
import { isProposal, type Initiative } from '../proposals/proposal.ts';
import { readProposals } from '../proposals/read-initiatives.ts';
import { keyOf } from '../render/agenda.ts';
import type { BoardData, Contents, Description, Excerpt } from '../render/board-data.ts';
import { LEFT_OUT, fitToPage } from './excerpts.ts';

const WHOLE: Parser<Excerpt> = { kind: 'board-files', load: async () => (await import('./contents.ts')).wholeOf };

const contentsParser = ({ id, describedIn }: Format): Parser<Contents> => ({
  kind: `board-${id}`,
  async load() {
    const { contentsOf } = await import('./contents.ts');
    return (text) => contentsOf(text, describedIn);
  },
});

/** With nothing else, its tasks say what it is about. Of another branch, only the files that name targets are known. */
const documentOf = ({ files, source, around, path, format }: Initiative): Entry | undefined =>
  files.proposal ??
  (source
    ? undefined
    : (format.describedIn.files.map((name) => around.entry(`${path}/${name}`)).find(present) ?? files.plan));

const attachmentsOf = (one: Initiative): Entry[] =>
  isProposal(one) ? one.declaredIn.filter((entry) => entry !== one.files.proposal) : [];

/** A format may skip the files of what is archived. They are read here as if it were not. */
async function withArchived(repository: Repository, initiatives: readonly Initiative[]): Promise<Initiative[]> {
  const isSkipped = (one: Initiative): boolean => one.inArchive && !isProposal(one);
  const reopened = initiatives.filter(isSkipped).map((one) => ({ ...one, inArchive: false }));
  return [...initiatives.filter((one) => !isSkipped(one)), ...(await readProposals(repository, reopened))];
}

/** Where the page has no room for all, those that a person must read to decide come first. */
function rankOf({ actor, step, stage }: InitiativeReport): number {
  if (actor === 'human') return step?.action === 'approve' || step?.action === 'review' ? 0 : 1;
  return isClosed(stage) ? 3 : 2;
}

export async function readDescriptions(
  repository: Repository,
  comparison: Comparison,
  { catalog, otherBranches }: Facts,
  report: Report,
): Promise<Pick<BoardData, 'descriptions' | 'closedTargets'>> {
  const initiatives = [...(await withArchived(repository, catalog.initiatives)), ...otherBranches];
  const lookups = new Map<Format, Lookup<Contents>>();
  for (const [format, own] of groupBy(initiatives, (one) => one.format))
    lookups.set(format, await readParsed(repository, contentsParser(format), own.map(documentOf).filter(present)));
  const wholeOf = await readParsed(repository, WHOLE, initiatives.flatMap(attachmentsOf));
  const edited = touchedPaths(comparison.changes);

  const describe = (one: Initiative): Description | undefined => {
    const [document, others] = [documentOf(one), attachmentsOf(one)];
    const entries = [document, ...others].filter(present);
    const file = entries[0]?.path;
    if (file === undefined) return undefined;
    const { value, problem } = (document && lookups.get(one.format)?.(document)) ?? {};
    const attachments = others.map((entry) => ({ file: entry.path, ...(wholeOf(entry).value ?? LEFT_OUT) }));
    // Text that another worktree has not committed has no blob id.
    const isEdited = ({ path, id }: Entry): boolean => (one.source ? !/^[\da-f]+$/.test(id) : edited.has(path));
    return {
      file,
      ...value,
      problem: problem?.message,
      attachments: attachments.length > 0 ? attachments : undefined,
      uncommitted: entries.some(isEdited) || undefined,
      symbolic: entries.some(({ kind }) => kind === 'link') || undefined,
    };
  };

  const ranks = new Map(report.initiatives.map((one) => [keyOf(one), rankOf(one)]));
  const described = initiatives
    .flatMap((one): [string, Description][] => {
      const description = describe(one);
      return description ? [[keyOf(one), description]] : [];
    })
    .sort(([a], [b]) => (ranks.get(a) ?? 0) - (ranks.get(b) ?? 0));
  const open = new Set(report.proposals.map(keyOf));
  const closed = initiatives.filter(isProposal).filter((one) => !open.has(keyOf(one)));
  return {
    descriptions: fitToPage(described),
    closedTargets: Object.fromEntries(
      closed.map((one) => [
        keyOf(one),
        one.targets.map(({ path, section, op }) => ({ path, section: section ?? null, op })),
      ]),
    ),
  };
}
