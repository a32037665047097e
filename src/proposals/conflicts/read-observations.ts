import { once } from '../../core/collections.ts';
import type { Revision } from '../../core/history.ts';
import { within } from '../../core/paths.ts';
import type { Snapshot } from '../../core/snapshot.ts';
import { heldAt } from '../../git/commits.ts';
import type { Comparison } from '../../git/comparison.ts';
import type { Repository } from '../../git/repository.ts';
import { isReadyToApply } from '../next-step.ts';
import { deletesWhole, exactFor, isAuthorised, type Proposal, type Target } from '../proposal.ts';
import {
  contentAt,
  contentHeld,
  idOf,
  readLines,
  readSections,
  readVersions,
  type FileOrSection,
  type PathContent,
} from '../read-versions.ts';
import { removalOf } from './deletions.ts';
import { ABSENT, DIRECTORY, isOwnCommit, type Cause, type Observation } from './freshness.ts';
import type { Timeline } from './read-baselines.ts';

/** How many of a file's latest changes are opened to find the one that changed a section. */
const SECTION_REVISIONS = 20;

interface Watch {
  proposal: Proposal;
  target: Target;
  now: PathContent;
  /** What was there at the baseline. It is `now` where a pin takes its place, or nothing is known. */
  then: PathContent;
  /** Only this change's own effect is asked about. */
  thisChange: boolean;
}

const watchedTargets = ({ targets, format, path: own }: Proposal): Target[] =>
  targets.filter(({ wide, path }) => format.textParser && wide !== 'glob' && !within(path, own));

/** No edit makes an approved proposal in prose stale, so for as long as its files are there, their past does not matter. */
const isUnshaken = (proposal: Proposal, after: Snapshot): boolean =>
  isAuthorised(proposal) &&
  proposal.exact.length === 0 &&
  watchedTargets(proposal).every(({ path, section }) => section === undefined && contentAt(after, path) !== undefined);

/** History has nothing to add to those, nor where all targets are as they were pinned, unless it could show a revert. */
export async function needingHistory(
  repository: Repository,
  { after }: Comparison,
  proposals: readonly Proposal[],
): Promise<Proposal[]> {
  const pinned = proposals.filter((one) => !one.source && watchedTargets(one).every(({ pin }) => pin !== undefined));
  const now = ({ path, section }: Target): FileOrSection => ({ content: contentAt(after, path), section });
  const versionOf = await readVersions(repository, pinned.flatMap(watchedTargets).map(now));
  const isAsPinned = (target: Target): boolean => versionOf(now(target)) === target.pin;
  const fresh = new Set(pinned.filter((one) => watchedTargets(one).every(isAsPinned)));
  return proposals.filter((one) => !(fresh.has(one) || isUnshaken(one, after)) || isReadyToApply(one));
}

/**
 * Compares each target with its pin, or with what the proposal's baseline held.
 * The `affected` proposals are compared only with the start of the change, which needs no history.
 */
export async function observe(
  repository: Repository,
  comparison: Comparison,
  timeline: Timeline,
  { subjects, affected }: { subjects: readonly Proposal[]; affected: readonly Proposal[] },
): Promise<Map<Proposal, Observation[]>> {
  const watches = await watchesOf(repository, comparison, timeline, subjects, affected);
  const part = (content: PathContent, { target }: Watch): FileOrSection => ({ content, section: target.section });
  const mayDiffer = watches.filter((watch) => watch.target.pin !== undefined || idOf(watch.then) !== idOf(watch.now));
  const compared = new Set([...mayDiffer, ...watches.filter(({ target }) => target.section !== undefined)]);
  const bothSides = [...compared].flatMap((watch) => [part(watch.now, watch), part(watch.then, watch)]);
  const withSection = watches.map(({ target, now }) => (target.section === undefined ? undefined : now));
  const withExact = watches.map(({ proposal, target, now }) => exactFor(proposal, target.path) && now);
  const versionOf = await readVersions(repository, bothSides);
  const sectionsOf = await readSections(repository, withSection);
  const linesAt = await readLines(repository, withExact);
  const drifted = new Map(
    mayDiffer.flatMap((watch): [Watch, string][] => {
      const [now, then] = [versionOf(part(watch.now, watch)), versionOf(part(watch.then, watch))];
      const from = watch.thisChange ? then : (watch.target.pin ?? then);
      // Files come and go in a directory. Only its removal counts.
      return now === from || now === watch.target.pin || now === DIRECTORY ? [] : [[watch, from]];
    }),
  );
  const causeOf = await readCauses(repository, comparison, timeline, [...drifted.keys()]);
  const newNameOf = (path: string): string | undefined =>
    comparison.changes.find(({ before }) => before?.path === path)?.after?.path ??
    timeline.history.movedTo(path, (name) => comparison.after.entry(name) !== undefined);

  /** A pin that says `absent` shows that the author knows. What the change itself deletes is its own business. */
  const removalSince = (watch: Watch): Revision | undefined => {
    const { proposal, target, now, thisChange } = watch;
    const asked =
      !now && !thisChange && target.op !== 'create' && target.pin !== ABSENT && proposal.format.recordsApproval;
    return asked && !contentAt(comparison.from, target.path) ? removalOf(watch, timeline) : undefined;
  };

  const observations = new Map<Proposal, Observation[]>([...subjects, ...affected].map((proposal) => [proposal, []]));
  for (const watch of watches) {
    const { proposal, target, now } = watch;
    const removal = removalSince(watch);
    // Rewriting a proposal after its target was deleted does not bring the target back.
    const lost = target.op === 'modify' && removal && !isOwnCommit(removal.commit, proposal) ? removal : undefined;
    const from = drifted.get(watch) ?? lost?.before?.id;
    const cause = drifted.has(watch) ? causeOf(watch) : (lost?.commit ?? 'own');
    const isRemoved = !now && !watch.thisChange && deletesWhole(target) && (cause !== 'own' || removal);
    const movedTo = cause !== 'own' && !now ? newNameOf(target.path) : undefined;
    observations.get(proposal)?.push({
      target,
      now: compared.has(watch) ? versionOf(part(now, watch)) : idOf(now),
      drift: cause === 'own' ? undefined : { from: from ?? ABSENT, cause, movedTo },
      removed: isRemoved ? { cause: cause === 'own' ? removal?.commit : cause } : undefined,
      lines: exactFor(proposal, target.path) && linesAt(now),
      executable: typeof now === 'object' && now.executable === true,
      sections: target.section === undefined ? undefined : sectionsOf(now),
    });
  }
  return observations;
}

async function watchesOf(
  repository: Repository,
  { after, from, offBase }: Comparison,
  { baselines, history }: Timeline,
  subjects: readonly Proposal[],
  affected: readonly Proposal[],
): Promise<Watch[]> {
  const watch = (proposal: Proposal, thisChange: boolean): Watch[] =>
    watchedTargets(proposal).map((target) => {
      const now = contentAt(after, target.path);
      return { proposal, target, now, then: thisChange ? contentAt(from, target.path) : now, thisChange };
    });
  const own = subjects.flatMap((proposal) => watch(proposal, false));
  const dated = own.flatMap((one) => {
    const { commit, uncommitted, beforeHistory } = baselines.get(one.target.file ?? one.proposal.file) ?? {};
    const earliest = beforeHistory && one.target.pin === undefined ? history.at(one.target.path).at(-1) : undefined;
    if (earliest) one.then = earliest.before?.path === one.target.path ? earliest.before : undefined;
    const alongside = uncommitted && offBase.has(one.target.path);
    return one.target.pin === undefined && commit !== undefined && !alongside ? { one, commit } : [];
  });
  const held = await heldAt(
    repository,
    dated.map(({ one, commit }) => [commit, typeof one.now === 'object' ? one.now.path : one.target.path]),
  );
  dated.forEach(({ one }, index) => {
    // Git's answer does not tell a link or a submodule from a file, so only files are compared.
    if (typeof one.now !== 'object' || one.now.kind === 'file') one.then = contentHeld(held[index], one.target.path);
  });
  return [...own, ...affected.flatMap((proposal) => watch(proposal, true))];
}

/** Tells what changed a target: its cause, undefined if history does not show it, or the initiative's own work. */
async function readCauses(
  repository: Repository,
  comparison: Comparison,
  { history, births }: Timeline,
  watches: readonly Watch[],
): Promise<(watch: Watch) => Cause | 'own' | undefined> {
  const suspects = new Map(watches.filter(({ thisChange }) => !thisChange).map((watch) => [watch, suspectsOf(watch)]));
  function suspectsOf({ proposal, target, then, now }: Watch): { foreign: Revision[]; own?: Revision } {
    const born = births.get(proposal)?.order ?? 0;
    const wasDirectory = then === DIRECTORY || target.pin === DIRECTORY;
    const revisions = wasDirectory
      ? history.lastUnder(target.path)
      : history.at(typeof now === 'object' ? now.path : target.path);
    const found: ReturnType<typeof suspectsOf> = { foreign: [] };
    for (const revision of revisions) {
      const left = revision.after?.path.normalize('NFC') === target.path ? revision.after.id : ABSENT;
      if (target.pin === undefined ? left === idOf(then) : revision.order >= born) break;
      if (isOwnCommit(revision.commit, proposal)) found.own ??= revision;
      else if (found.foreign.push(revision) === (target.section === undefined ? 1 : SECTION_REVISIONS)) break;
    }
    return found;
  }
  const sides = ({ before, after }: Revision, { section }: Target): FileOrSection[] =>
    section === undefined ? [] : [before, after].map((content) => ({ content, section }));
  const opened = [...suspects].flatMap(([{ target }, { foreign }]) => foreign.flatMap((one) => sides(one, target)));
  const versionOf = await readVersions(repository, opened);
  const intent = watches.some(({ thisChange }) => thisChange) ? await comparison.intent() : undefined;
  const touched = once(() => [...comparison.offBase]);
  return (watch) => {
    const { proposal, target, now } = watch;
    const suspect = suspects.get(watch);
    if (!suspect) return intent?.isNamed(proposal) ? 'own' : comparison.label;
    const culprit = suspect.foreign.find(
      (revision) => target.section === undefined || !now || new Set(sides(revision, target).map(versionOf)).size > 1,
    );
    if (culprit) return culprit.commit;
    // A pin says what the author saw, so it is excused only for work that the proposal authorises.
    const excuse = (cause?: Cause): Cause | 'own' | undefined =>
      target.pin === undefined || isAuthorised(proposal) ? 'own' : cause;
    const committed = history.at(target.path)[0];
    const inChange = touched().some((path) => within(path, target.path));
    if (inChange && (!committed || idOf(committed.after) !== idOf(now))) {
      return touched().some((path) => within(path, proposal.path)) ? excuse(comparison.label) : comparison.label;
    }
    return suspect.own && suspect.foreign.length < SECTION_REVISIONS ? excuse(suspect.own.commit) : undefined;
  };
}
