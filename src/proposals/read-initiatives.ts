import { present } from '../core/collections.ts';
import type { Problem, PlacedProblem } from '../core/problem.ts';
import type { Entry, Snapshot } from '../core/snapshot.ts';
import { readParsed, type Lookup, type Reader } from '../git/parsed-files.ts';
import { exactChangesIn } from './body.ts';
import { Catalog } from './catalog.ts';
import { OPENSPEC_CHANGES, discover, initiativesIn, placesOf } from './discover.ts';
import type { Delta } from './formats/openspec.ts';
import { proposesSomething, type InitiativeEvidence } from './lifecycle.ts';
import {
  isAuthorised,
  isOpen,
  isProposal,
  type ProposalWithDiffs,
  type Header,
  type Initiative,
  type Proposal,
} from './proposal.ts';
import { ACTIVITY, DELTA, HEADER, OUTLINE } from './read-parsers.ts';

const blankHeader = (errors: Problem[]): Header => ({
  status: 'pending',
  statusLine: 1,
  riskLine: 1,
  targets: [],
  dependencies: [],
  badTargets: [],
  hasFrontmatter: true,
  errors,
  bodyHash: '',
  hasDiff: false,
});

const isActiveChange = ({ format, inArchive }: Initiative): boolean => format === 'openspec' && !inArchive;

/** Turns each initiative that has a proposal into one, from its frontmatter or its OpenSpec deltas. */
export async function readProposals(repository: Reader, initiatives: readonly Initiative[]): Promise<Initiative[]> {
  const [headerOf, deltaOf] = await Promise.all([
    readParsed(
      repository,
      HEADER,
      initiatives.flatMap(({ format, files }) => (format === 'initiative' && files.proposal) || []),
    ),
    readParsed(
      repository,
      DELTA,
      initiatives.filter(isActiveChange).flatMap(({ files }) => files.deltas),
    ),
  ]);
  return initiatives.map((initiative) => {
    const entry = initiative.files.proposal;
    if (isActiveChange(initiative)) return asProposal(initiative, deltaOf);
    if (!entry || initiative.format === 'openspec') return initiative;
    const { value, problem } = headerOf(entry);
    return Object.assign(initiative, value ?? blankHeader([problem]), { file: entry.path });
  });
}

function asProposal(change: Initiative, deltaOf: Lookup<Delta>): Proposal {
  const targets = change.files.deltas.flatMap((entry) => {
    const path = OPENSPEC_CHANGES.replace(/changes$/, '') + entry.path.slice(change.path.length + 1);
    return (deltaOf(entry).value?.requirements ?? []).map((requirement) => ({
      ...requirement,
      path,
      file: entry.path,
    }));
  });
  return { ...change, ...blankHeader([]), targets, file: change.files.proposal?.path ?? `${change.path}/proposal.md` };
}

export async function readCatalog(repository: Reader, snapshot: Snapshot, root: string): Promise<Catalog> {
  return new Catalog(await readProposals(repository, discover(snapshot, root)));
}

/** The directories of the initiatives that files belong to. */
export const ownersOf = (paths: Iterable<string>, root: string): Set<string> =>
  new Set([...paths].flatMap((path) => placesOf(path, root).at(-1)?.path ?? []));

/** The initiatives in some directories, without a look at any other. */
export const initiativesAt = (snapshot: Snapshot, directories: Iterable<string>, root: string): Initiative[] =>
  [...directories].flatMap((directory) =>
    initiativesIn(snapshot.list(directory), root).filter(({ path }) => path === directory),
  );

/** Adds their exact changes to proposals, in place, so that each stays the same object. */
export async function readExact(repository: Reader, proposals: readonly Proposal[]): Promise<ProposalWithDiffs[]> {
  const unread = proposals.filter((proposal) => !('exact' in proposal));
  const outlineOf = await readParsed(
    repository,
    OUTLINE,
    unread.flatMap(({ hasDiff, files }) => (hasDiff && files.proposal) || []),
  );
  for (const proposal of unread) {
    const outline = proposal.hasDiff && proposal.files.proposal ? outlineOf(proposal.files.proposal).value : undefined;
    Object.assign(proposal, outline ? exactChangesIn(outline, proposal.targets) : { exact: [] });
  }
  return proposals as ProposalWithDiffs[];
}

/** Reads what each initiative's stage depends on, and no more. */
export async function readEvidence(
  repository: Reader,
  initiatives: readonly Initiative[],
): Promise<{ evidence: InitiativeEvidence[]; unreadable: PlacedProblem[] }> {
  const wanted = initiatives.map((initiative) => {
    const { files, format } = initiative;
    const open = isProposal(initiative) && isOpen(initiative);
    return {
      body: open ? files.proposal : undefined,
      plan: open && (format === 'openspec' || isAuthorised(initiative)) ? files.plan : undefined,
      activity: open ? files.activity : undefined,
    };
  });
  const [outlineOf, activityOf, deltaOf] = await Promise.all([
    readParsed(
      repository,
      OUTLINE,
      wanted.flatMap(({ body, plan }) => [body, plan].filter(present)),
    ),
    readParsed(
      repository,
      ACTIVITY,
      wanted.flatMap(({ activity }) => activity ?? []),
    ),
    readParsed(
      repository,
      DELTA,
      initiatives.filter(isActiveChange).flatMap(({ files }) => files.deltas),
    ),
  ]);
  const unreadable: PlacedProblem[] = [];
  const take = <T>(lookup: Lookup<T>, entry: Entry | undefined): T | undefined => {
    if (!entry) return undefined;
    const { value, problem } = lookup(entry);
    if (problem) unreadable.push({ ...problem, path: entry.path });
    return value;
  };
  const evidence = initiatives.map((initiative, index): InitiativeEvidence => {
    const { body, plan, activity } = wanted[index] ?? {};
    if (isActiveChange(initiative)) for (const delta of initiative.files.deltas) take(deltaOf, delta);
    const parsed = initiative.format === 'openspec' ? { value: take(outlineOf, body) } : body && outlineOf(body);
    const bodyProblem = parsed && 'problem' in parsed ? parsed.problem : undefined;
    return {
      initiative,
      body: parsed?.value,
      bodyProblem,
      plan: take(outlineOf, plan),
      activity: take(activityOf, activity),
    };
  });

  const early = evidence.filter(({ initiative, body }) =>
    isProposal(initiative)
      ? initiative.status === 'pending' && body && !proposesSomething(body)
      : !initiative.inArchive,
  );
  const noteOf = await readParsed(
    repository,
    OUTLINE,
    early.flatMap(({ initiative }) => initiative.files.research),
  );
  // A picture or a large data file cannot be outlined, and is research all the same.
  for (const initiativeEvidence of early)
    initiativeEvidence.research = initiativeEvidence.initiative.files.research.filter(
      (note) => noteOf(note).value?.filled ?? true,
    ).length;
  return { evidence, unreadable };
}
