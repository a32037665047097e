import path from 'node:path';
import { unique } from '../../core/collections.ts';
import { digest } from '../../core/hash.ts';
import { within } from '../../core/paths.ts';
import { readText } from '../../git/contents.ts';
import { quietly } from '../../git/disk.ts';
import { fewAtATime } from '../../git/parallel.ts';
import type { Repository } from '../../git/repository.ts';
import { asSaved } from '../as-saved.ts';
import type { ComparedPair, Examined, ListedChange } from '../facts.ts';
import { takenByBoth } from '../numbers.ts';
import { listWorktrees } from '../read-changes.ts';
import { withReader, type CollisionReader } from '../read-collisions.ts';
import { readMergeable, type Mergeable } from '../read-mergeable.ts';
import { saveScans, lastChangeOf, type GuardPlace, type Scan, type Suspect } from '../read-suspects.ts';
import { inheritedPaths } from '../read-work.ts';
import { swapSides, type CollidingFile, type Notice, type TakenNumber } from '../report.ts';
import { withFormerNames } from './former-names.ts';

/** A write that git could not merge with another worktree's work. The writer's side is the first in `file`. */
export interface WriteCollision extends Suspect {
  /** The other worktree's branch. */
  rival: string;
  file: CollidingFile;
  /** The two collide on the same lines of the rival without this write, which may well be on its way to mend that. */
  already: boolean;
  /** One of the two conflicts with the base in other files, so git's merge will fail only once that is mended. */
  afterUpdate: boolean;
}

/** A write that takes the number of another worktree's new entry. */
export interface NumberCollision extends Suspect {
  rival: string;
  taken: TakenNumber;
}

export interface WriteFindings {
  collisions: WriteCollision[];
  numbers: NumberCollision[];
  /** The written files that a rival has changed too, and that cannot be compared since they conflict with the base. */
  behindBase: (Suspect & { rival: string })[];
  notices: Notice[];
}

/** Reads the suspects' worktrees, notes what each has changed for the next write, and gives those that remain suspect. */
async function rescan(
  repository: Repository,
  reader: CollisionReader,
  { place, suspects, notices }: { place: GuardPlace; suspects: readonly Suspect[]; notices: Notice[] },
): Promise<(Mergeable & { suspects: Suspect[] })[]> {
  const [at, folders] = [Date.now(), unique(suspects.map(({ worktree }) => worktree))];
  const outlines = await reader.outlines(await listWorktrees(repository, notices, folders), { ignoreUnrelated: true });
  const scans = new Map<string, Scan>(folders.map((folder) => [folder, { at, paths: [], partial: false }]));
  const scanOf = ({ worktree = '' }: ListedChange): Scan => scans.get(worktree) ?? { at, paths: [], partial: false };
  const suspectsIn = (change: ListedChange): Suspect[] => {
    const { paths, harmless } = scanOf(change);
    return suspects
      .filter(({ worktree }) => worktree === change.worktree)
      .filter((one) => {
        const part = lastChangeOf(one.worktree, one.sameNumber ?? one.formerName ?? one.path)?.part ?? '';
        return paths.includes(part) && !harmless?.paths.includes(part);
      });
  };
  for (const [change, outline] of outlines) scanOf(change).paths = [...outline.paths, ...outline.folders];

  const near = [...outlines].filter(([change]) => suspectsIn(change).length > 0);
  const mergeable = await readMergeable(reader, near, () => repository.snapshot(place.base.commit));
  await fewAtATime(near, async ([change]) => {
    const [scan, examined] = [scanOf(change), mergeable.find((one) => one.change.worktree === change.worktree)];
    const inherited = examined ? await inheritedPaths(repository.git, examined) : scan.paths;
    const settled = examined ? [...examined.baseMerge.landedPaths, ...examined.setAside] : [];
    scan.harmless = { tips: place.tips, paths: [...inherited, ...settled] };
  });
  for (const scan of scans.values()) scan.partial = notices.length > 0;
  saveScans(place, scans);
  return mergeable
    .map((one) => ({ ...one, suspects: suspectsIn(one.change) }))
    .filter((one) => one.suspects.length > 0);
}

function withUnsaved(change: ListedChange, unsaved: ReadonlyMap<string, string | null>): ListedChange {
  const { files = [], stamp = '' } = change.uncommitted ?? {};
  const uncommitted = { files, stamp: digest(JSON.stringify([stamp, ...unsaved])), started: 0, unsaved };
  return { ...change, uncommitted };
}

/** A change's conflicted files with each rival, with its own side first. */
const conflictsOf = (own: Examined, pairs: readonly ComparedPair[]): { rival: ListedChange; file: CollidingFile }[] =>
  pairs.flatMap(({ between: [a, b], conflict }) =>
    (conflict?.files ?? []).map((file) =>
      a === own ? { rival: b.change, file } : { rival: a.change, file: swapSides(file) },
    ),
  );

const numberCollisions = (
  own: Examined,
  rivals: readonly Examined[],
  suspects: readonly Suspect[],
): NumberCollision[] =>
  rivals.flatMap(({ change, baseMerge }) =>
    takenByBoth(own.baseMerge.numbers, baseMerge.numbers).flatMap((taken) => {
      const suspect = suspects.find(
        (one) => one.worktree === change.worktree && one.sameNumber && within(one.path, taken.path),
      );
      return suspect ? { ...suspect, rival: change.name, taken } : [];
    }),
  );

/** What the rival has at each place of a collision, or what it does to the whole file. */
const rivalsPart = ({ places, sides }: CollidingFile): string[] =>
  places.length > 0 ? places.map(([, { line, count }]) => `${line} ${count}`) : [sides[1].action];

/**
 * Proves with git's merge which of the suspects this worktree would collide with after some writes. A write is the
 * file's new text, or null for its deletion. A suspect whose file has no write is only noted for the next time.
 */
export async function collisionsOfWrites(
  repository: Repository,
  place: GuardPlace,
  writes: ReadonlyMap<string, string | null>,
  suspected: readonly Suspect[],
  deadline?: number,
): Promise<WriteFindings> {
  const { notices, numbers, behindBase }: Omit<WriteFindings, 'collisions'> = {
    notices: [],
    numbers: [],
    behindBase: [],
  };
  const suspects = await withFormerNames(repository, place, suspected);
  if (suspects.length === 0) return { collisions: [], numbers, behindBase, notices };
  const collisions = await withReader(repository, { base: place.base, notices, deadline }, async (reader) => {
    const rivals = await rescan(repository, reader, { place, suspects, notices });
    const [now] =
      rivals.length > 0 && writes.size > 0 ? await listWorktrees(repository, notices, [repository.root]) : [];
    if (!now) return [];
    const examine = async (change: ListedChange): Promise<Mergeable | undefined> =>
      (
        await readMergeable(reader, [...(await reader.outlines([change]))], () =>
          repository.snapshot(place.base.commit),
        )
      )[0];
    const conflictsAt = async (own: Examined | undefined): Promise<ReturnType<typeof conflictsOf>> =>
      own ? conflictsOf(own, await reader.compare([own, ...rivals], [own])) : [];
    const unsaved = [...writes].map(
      ([file, text]) =>
        [file, text && asSaved(text, quietly(() => readText(path.join(repository.root, file)).value) ?? '')] as const,
    );
    const written = suspects.filter((one) => writes.has(one.path));
    const [foreseen] = await Promise.all([examine(withUnsaved(now, new Map(unsaved))), reader.prepare(rivals)]);
    if (foreseen) numbers.push(...numberCollisions(foreseen, rivals, written));
    for (const { change, suspects: own } of rivals)
      for (const suspect of own.filter((one) => !one.sameNumber && foreseen?.setAside.includes(one.path)))
        behindBase.push({ ...suspect, rival: change.name });
    const after = (await conflictsAt(foreseen)).flatMap(({ rival, file }) => {
      const suspect = written.find((one) => one.worktree === rival.worktree && within(one.path, file.sides[0].path));
      return suspect ? { suspect, rival, file } : [];
    });
    const before = after.length > 0 ? await conflictsAt(await examine(now)) : [];
    return after.map(({ suspect, rival, file }): WriteCollision => {
      const known = before
        .filter((one) => one.rival === rival && one.file.path === file.path)
        .flatMap((one) => rivalsPart(one.file));
      const isKnown = (part: string): boolean => known.includes(part);
      const parts = rivalsPart(file);
      // The places that this write brings about come first.
      const places = [false, true].flatMap((old) =>
        file.places.filter((_, index) => isKnown(parts[index] ?? '') === old),
      );
      const afterUpdate = [foreseen, rivals.find(({ change }) => change === rival)].some((one) => one?.setAside.length);
      return { ...suspect, rival: rival.name, file: { ...file, places }, already: parts.every(isKnown), afterUpdate };
    });
  });
  return { collisions, numbers, behindBase, notices };
}
