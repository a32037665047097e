import { findInitiative, openView } from '../../check/commands/views.ts';
import { parseSince } from '../../coordination/since.ts';
import { present } from '../../core/collections.ts';
import { CannotRun } from '../../core/errors.ts';
import type { Repository } from '../../git/repository.ts';
import { commitsOf } from '../begun.ts';
import { Catalog } from '../catalog.ts';
import { discover } from '../discover.ts';
import { homesOf, type Home } from '../history/moves.ts';
import { readArrivals, readLandedSince } from '../history/read-landed.ts';
import { readPast, readStages, type Past } from '../history/read-trail.ts';
import { dateOf, stageChanges, type Trail } from '../history/trail.ts';
import { versionsOf } from '../history/versions.ts';

/** Every directory that has ever been an initiative, oldest first. */
function homesIn({ commits, roots }: Past): Map<string, Home> {
  const added = commits.flatMap(({ changes }) =>
    changes.map(({ before, after }) => (before?.path === after?.path ? undefined : after)).filter(present),
  );
  return new Map(added.flatMap(({ path }) => homesOf(path, roots)).map((home) => [home.path, home]));
}

/** A name means what it does in `status`. Failing that, it is one that an initiative used to have. */
function directoryNamed(repository: Repository, name: string, today: Catalog, homes: Iterable<Home>): string {
  if (today.named(name).length > 0) return findInitiative(today, name).path;
  const latest = new Map(
    [...homes].map((home) => [home.slug, { ...home, around: today.snapshot, files: { others: [] } }]),
  );
  const ever = new Catalog([...latest.values()]);
  if (repository.shallow && ever.named(name).length === 0) {
    throw new CannotRun(
      `There is no initiative "${name}" in the history that this shallow clone holds.`,
      'Check the name with "governance status", or run "git fetch --unshallow".',
    );
  }
  return findInitiative(ever, name).path;
}

/** The commits that the head's branch already had at a time. One that was merged or fast-forwarded later is not, whatever its own date. */
async function earlierThan(
  repository: Repository,
  head: string | undefined,
  past: Past,
  since?: number,
): Promise<Set<string>> {
  if (head === undefined || since === undefined) return new Set();
  const commits = new Map(past.commits.map((commit) => [commit.id, commit]));
  const oldest = (await readLandedSince(repository, head, since)).at(-1);
  const then = oldest === undefined ? head : commits.get(oldest)?.parents[0];
  const idsIn = (tip: string): Set<string> => new Set(commitsOf(tip, commits).map(({ id }) => id));
  const dated = then === undefined ? new Set<string>() : idsIn(then);
  const branch = await repository.branch();
  const { before } = await readArrivals(repository, branch ? `refs/heads/${branch}` : 'HEAD', head, since);
  // After a rebase, the branch no longer holds the commit at which it stood.
  const held = before !== undefined && commits.has(before) ? idsIn(before) : dated;
  return new Set([...dated].filter((id) => held.has(id)));
}

/** Every stage change of one initiative, up to the working tree. */
export async function auditTrail(repository: Repository, name: string, typedSince?: string): Promise<Trail> {
  const since = typedSince === undefined ? undefined : Math.floor(parseSince(typedSince, Date.now()) / 1000);
  const now = Math.floor(Date.now() / 1000);
  const { comparison, policy } = await openView(repository);
  const past = await readPast(repository, comparison, policy.initiatives, now);
  const homes = homesIn(past);
  const today = new Catalog(discover(comparison.after, policy.initiatives));
  const named = directoryNamed(repository, name, today, homes.values());
  const versions = versionsOf(named, past.commits, past.roots);
  const read = await readStages(repository, versions, homes, comparison.after);
  const last = versions.at(-1);
  const path = last?.directory ?? named;
  const cutOff = repository.cutOff();
  return {
    version: 1,
    slug: homes.get(path)?.slug ?? name,
    path,
    stage: last ? read(last).stage : null,
    complete: !versions.some(({ commit }) => cutOff.has(commit.id)),
    since: since === undefined ? undefined : dateOf(since),
    changes: stageChanges(versions, read, now, await earlierThan(repository, comparison.head, past, since)),
  };
}
