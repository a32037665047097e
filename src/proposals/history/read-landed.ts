// Which commits have reached a branch since a time.
import { present, unique } from '../../core/collections.ts';
import { plural } from '../../core/text.ts';
import type { Repository } from '../../git/repository.ts';
import type { Base } from '../../git/revisions.ts';
import { GIVEN_UP_SECONDS } from '../begun.ts';
import { FETCHING, arrivalTimes, arrivalsIn, type Arrivals, type Move } from './arrivals.ts';
import type { DefaultBranch } from './read-default-branch.ts';

/** How many commits in a row must be older than `since` before the rest are taken to be. */
const LOOK_AHEAD = 100;

/** The first-parent line since a time. A commit with an older date counts if it lies on top of one from that time. */
export async function readLandedSince({ git }: Repository, tip: string, since: number): Promise<string[]> {
  // One wrong date in the future must not make all that follows it new.
  const tomorrow = Date.now() / 1000 + 24 * 60 * 60;
  for (let most = 4 * LOOK_AHEAD; ; most *= 8) {
    const listing = await git.text(['rev-list', '--first-parent', '--timestamp', `--max-count=${most}`, tip, '--']);
    const line = [...listing.matchAll(/^(-?\d+) (\w+)$/gm)].map(([, time, id = '']) => ({ id, time: Number(time) }));
    const count = line.findLastIndex(({ time }) => time >= since && time < tomorrow) + 1;
    if (line.length < most || count + LOOK_AHEAD <= most) return line.slice(0, count).map(({ id }) => id);
  }
}

/** What the reflog of a ref, which now stands at `tip`, shows of the time since a moment. */
export async function readArrivals({ git }: Repository, ref: string, tip: string, since: number): Promise<Arrivals> {
  const walk = ['log', '--walk-reflogs', '--no-show-signature', '--date=unix', '--format=%H %gd %gs', ref, '--'];
  const entries = [...((await git.ask(walk)) ?? '').matchAll(/^(\w+) \S*@\{(\d+)\} ?(.*)$/gm)].reverse();
  const moves = entries.map(([, commit = '', time, message = '']): Move => ({
    commit,
    time: Number(time),
    isFetch: FETCHING.test(message),
  }));
  const unrecorded = { commit: tip, time: Math.floor(Date.now() / 1000), isFetch: true };
  const last = moves.at(-1)?.commit === tip ? (moves.pop() as Move) : unrecorded;
  // A clone writes no entry for the remote's branches, but the first one that follows says where it started from.
  const origin =
    entries.length > 0 && (moves[0] ?? last).time >= since
      ? await git.ask(['rev-parse', '--verify', '--quiet', `${ref}@{${entries.length}}`])
      : undefined;
  return arrivalsIn([...moves, last], since, origin);
}

const lineOf = async ({ git }: Repository, tip: string, below: readonly string[]): Promise<string[]> =>
  (await git.text(['rev-list', '--first-parent', tip, ...below.map((id) => `^${id}`), '--'])).match(/\w+/g) ?? [];

export interface Landed {
  /** The first-parent line, newest first. */
  ids: string[];
  /** When they reached the branch in this clone, as far as that is recorded. */
  arrived: Map<string, number>;
  /** What may be missing, and why. */
  gap?: string;
}

const SHALLOW =
  'This clone is shallow and ends within that time, so earlier landings and stages are missing. Run "git fetch --unshallow" for the rest.';

/** What has landed on the default branch since a time: by the commits' dates, and by when the branch moved. */
export async function readLanded(repository: Repository, branch: DefaultBranch, since: number): Promise<Landed> {
  const { tip, remote, local } = branch;
  const arrivals = (prefix: string, copy?: Base): Promise<Arrivals> | undefined =>
    copy && readArrivals(repository, `refs/${prefix}/${copy.name}`, copy.commit, since);
  const [dated, onRemote, here] = await Promise.all([
    readLandedSince(repository, tip.commit, since),
    arrivals('remotes', remote),
    arrivals('heads', local),
  ]);
  // What the remote has counts from when it got there, and not from when it was pulled.
  const [pushed, unpushed] = await Promise.all([
    remote && onRemote ? lineOf(repository, remote.commit, [onRemote.sureFrom]) : [],
    tip === local && here ? lineOf(repository, tip.commit, [here.sureFrom, remote?.commit].filter(present)) : [],
  ]);
  const oldest = [dated, pushed, unpushed].flatMap((line) => line.slice(-1));
  const cutOff = repository.cutOff();
  const lines = await Promise.all(
    unique(oldest).map(async (id) => (id === dated.at(-1) ? dated : lineOf(repository, tip.commit, [`${id}^@`]))),
  );
  const ids = lines.reduce((longest, line) => (line.length > longest.length ? line : longest), []);
  const copies = [onRemote, here].filter(present);
  const arrived = new Map(copies.toReversed().flatMap(({ moves }) => [...arrivalTimes(ids, moves)]));
  const below = ids.length > 0 ? `${ids.at(-1) ?? ''}^` : tip.commit;
  const known = copies.flatMap(({ before }) => before ?? []);
  const gap = ids.some((id) => cutOff.has(id))
    ? SHALLOW
    : await doubtAbout(repository, tip.name, { below, known, since });
  return { ids, arrived, gap };
}

/** GitHub makes its merges, squashes and rebases as they land, so their dates can be trusted. */
const MADE_ON_LANDING = 'noreply@github.com';

/** Says so unless the newest commit that is left out, `below`, is known to have landed before that time. */
async function doubtAbout(
  repository: Repository,
  name: string,
  { below, known, since }: { below: string; known: readonly string[]; since: number },
): Promise<string | undefined> {
  const { git } = repository;
  const format = '--format=%H%n%ce%n%ct%n%P';
  const about = await git.ask(['rev-list', '--max-count=1', '--no-commit-header', format, below, '--']);
  const [id, committer, time, parents] = about?.split('\n') ?? [];
  if (!id || committer === MADE_ON_LANDING || (!parents && !repository.cutOff().has(id))) return undefined;
  if (known.length === 0) {
    // Work that old would have been given up, so this is only a quiet repository.
    if (Number(time) < since - GIVEN_UP_SECONDS) return undefined;
    const isOff = (await git.ask(['config', '--type=bool', 'core.logAllRefUpdates'])) === 'false';
    const fix = isOff ? ' To have git keep that record, run: git config core.logAllRefUpdates true' : '';
    return `This clone has no record of where ${name} stood at that time. Work that was committed earlier and fast-forwarded since is not listed.${fix}`;
  }
  const { length } = await lineOf(repository, id, known);
  if (length === 0) return undefined;
  return `${plural(length, 'commit')} with an earlier date came with a fetch in that time, and may have landed in it too. To see which, run: git log --first-parent -${length} ${id.slice(0, 12)}`;
}
