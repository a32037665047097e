import { sql, type Kysely } from 'kysely';
import { PRIMARY_KEYS, type Database, type Tables } from './tables.ts';

/** One repository's rows, inside a transaction. */
export interface Scope {
  db: Database;
  repository: string;
}

/** Both databases limit the parameters of a statement. An empty list gives no batch. */
export function* batches<T>(items: readonly T[]): Generator<T[]> {
  const size = 1000;
  for (let start = 0; start < items.length; start += size) yield items.slice(start, start + size);
}

type Table = keyof typeof PRIMARY_KEYS;
type Row<Name extends Table> = Omit<Tables[Name], 'repository'>;

/** Inserts rows. Where one exists already, only the columns in `replaced` change. */
export async function put<Name extends Table>(
  { db, repository }: Scope,
  table: Name,
  rows: readonly Row<Name>[],
  replaced: readonly (keyof Row<Name> & string)[],
): Promise<void> {
  const updates = Object.fromEntries(replaced.map((column) => [column, sql.ref(`excluded.${column}`)]));
  for (const batch of batches(rows)) {
    await untyped(db)
      .insertInto<string>(table)
      .values(batch.map((row) => ({ ...row, repository })))
      .onConflict((conflict) => conflict.columns(['repository', ...PRIMARY_KEYS[table]]).doUpdateSet(updates))
      .execute();
  }
}

/** Deletes the rows that have these values and, if given, one of a list of values in another column. */
export async function drop<Name extends Table>(
  { db, repository }: Scope,
  table: Name,
  values: Partial<Row<Name>>,
  among?: [keyof Row<Name> & string, readonly string[]],
): Promise<void> {
  const query = untyped(db)
    .deleteFrom<string>(table)
    .where((eb) => eb.and({ ...values, repository }));
  if (!among) await query.execute();
  else for (const batch of batches(among[1])) await query.where(sql.ref(among[0]), 'in', batch).execute();
}

/** Kysely cannot type a query on a table that is a type parameter. The signatures above do that. */
const untyped = (db: Database) => db as unknown as Kysely<Record<string, Record<string, unknown>>>;
