import { CannotRun, UserError, messageOf } from '../../core/errors.ts';
import type { Repository } from '../../git/repository.ts';
import { repositoryName } from './identity.ts';
import { LockedStore } from './locked-store.ts';
import { migrate } from './migrations.ts';
import { databaseUrl, hasStore, storeFile } from './presence.ts';
import type { Database, Engine } from './tables.ts';

/** One repository's live state. */
export interface Store {
  /** Runs `work` alone: no other process reads or changes this repository's state until it has committed. */
  transact<T>(work: (store: LockedStore) => Promise<T>): Promise<T>;
}

/** Without `create`, a missing store reads as an empty one and stays missing. */
export async function withStore<T>(
  repository: Repository,
  { create }: { create: boolean },
  work: (store: Store) => Promise<T>,
): Promise<T> {
  const url = databaseUrl();
  const { stateDirectory } = repository;
  const name = url ? await repositoryName(repository) : 'local';
  const engine = url
    ? (await import('./postgres.ts')).postgres(url)
    : (await import('./sqlite.ts')).sqlite(create || hasStore(stateDirectory) ? storeFile(stateDirectory) : undefined);
  try {
    await oneAtATime(engine, () => migrate(engine));
    const label = url ? `${engine.label}, repository ${name}` : engine.label;
    return await work({
      transact: (step) =>
        oneAtATime(engine, () =>
          engine.db.transaction().execute(async (db) => {
            const store = await lock(db, engine, name, label);
            const result = await step(store);
            await store.flush();
            return result;
          }),
        ),
    });
  } finally {
    await engine.db.destroy();
  }
}

let queue: Promise<unknown> = Promise.resolve();

/** SQLite waits for a lock by blocking the thread, so two transactions of one process would wait for each other. */
function oneAtATime<T>({ label, advice }: Engine, work: () => Promise<T>): Promise<T> {
  const result = queue.then(work).catch((error: unknown) => {
    if (error instanceof UserError) throw error;
    // A host with several addresses fails with one error for each, and no message of its own.
    const cause: unknown = error instanceof AggregateError ? error.errors[0] : error;
    throw new CannotRun(`The store at ${label} cannot be used: ${messageOf(cause)}`, advice);
  });
  queue = result.catch(() => undefined);
  return result;
}

/**
 * Writing the repository's row locks it until commit. So events are numbered in the order in which they become
 * visible, which a sequence would not ensure, and the clock is read after any wait for the lock.
 */
async function lock(db: Database, { now }: Engine, name: string, label: string): Promise<LockedStore> {
  const row = await db
    .insertInto('governance_repositories')
    .values({ name, lastEvent: 0 })
    .onConflict((conflict) =>
      conflict.column('name').doUpdateSet({ lastEvent: (eb) => eb.ref('governance_repositories.lastEvent') }),
    )
    .returning(['lastEvent', 'stop', now.as('now')])
    .executeTakeFirstOrThrow();
  return new LockedStore({ db, repository: name }, label, row);
}
