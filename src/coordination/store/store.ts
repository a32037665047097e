import { CannotRun, UserError, messageOf } from '../../core/errors.ts';
import { stateDirectoryIn } from '../../git/ref-state.ts';
import { repositoryName } from './identity.ts';
import { LockedStore } from './locked-store.ts';
import { migrate } from './migrations.ts';
import { databaseUrl, hasStore, storeFile, type Worktree } from './presence.ts';
import { ReadOnlyStore, isReadOnly, withCopy } from './read-only.ts';
import type { Database, Engine } from './tables.ts';

/** One repository's live state. */
export interface Store {
  /** Whether every change to it is made through this clone, and lasts. Only then can a summary stand in for it. */
  isLocal: boolean;
  /** Runs `work` alone: no other process reads or changes this repository's state until it has committed. */
  transact<T>(work: (store: LockedStore) => Promise<T>): Promise<T>;
}

export interface StoreOptions {
  /** Without this, a missing store reads as an empty one and stays missing. */
  create?: boolean;
  /** The answer is of use even if nothing can be recorded. */
  mayUseCopy?: boolean;
  /** The longest wait for a database on the network, if the usual one is too long. */
  timeout?: number;
}

export async function withStore<T>(
  worktree: Worktree,
  { create, mayUseCopy, timeout }: StoreOptions,
  work: (store: Store) => Promise<T>,
): Promise<T> {
  const url = databaseUrl();
  if (url) {
    const name = await repositoryName(worktree);
    const engine = (await import('./postgres.ts')).postgres(url, timeout);
    return withEngine(engine, { name, label: `${engine.label}, repository ${name}` }, work);
  }
  const { sqlite } = await import('./sqlite.ts');
  const stateDirectory = stateDirectoryIn(worktree.commonDirectory);
  const [file, exists] = [storeFile(stateDirectory), hasStore(stateDirectory)];
  const empty = (): Promise<T> => withEngine(sqlite(undefined), {}, work);
  if (!exists && !create) return empty();
  if (!isReadOnly(file)) return withEngine(sqlite(file), { isLocal: true }, work);
  if (!mayUseCopy) throw new ReadOnlyStore(file);
  const advice = 'Try again, or use the governance MCP server, which runs outside the sandbox.';
  return exists ? withCopy(file, (copy) => withEngine({ ...sqlite(copy), label: file, advice }, {}, work)) : empty();
}

/** Gives the store's label, or throws what a first claim would meet. It makes no SQLite file. */
export const checkStore = (worktree: Worktree): Promise<string> =>
  withStore(worktree, { mayUseCopy: true }, (store) => store.transact(({ label }) => Promise.resolve(label)));

async function withEngine<T>(
  engine: Engine,
  { name = 'local', label = engine.label, isLocal = false }: { name?: string; label?: string; isLocal?: boolean },
  work: (store: Store) => Promise<T>,
): Promise<T> {
  try {
    await oneAtATime(engine, () => migrate(engine));
    return await work({
      isLocal,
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
    throw new CannotRun(`The store at ${label} cannot be used: ${messageOf(error)}`, advice);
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
