import { sql, type RawBuilder } from 'kysely';
import type { Database } from './tables.ts';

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

/** For an insert that meets an existing row: these columns take the new values. */
export const replacing = <Column extends string>(...columns: Column[]): Record<Column, RawBuilder<never>> =>
  Object.fromEntries(columns.map((column) => [column, sql.ref(`excluded.${column}`)])) as Record<
    Column,
    RawBuilder<never>
  >;
