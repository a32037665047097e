import fs from 'node:fs';
import path from 'node:path';
import { CompiledQuery, Kysely, SqliteDialect, SqliteDriver, sql, type DatabaseConnection } from 'kysely';
import Sqlite from 'libsql';
import { LOCK_TIMEOUT, type Engine } from './tables.ts';

/** A plain `begin` fails at once, without waiting, when two readers both go on to write. */
class WritingDriver extends SqliteDriver {
  override async beginTransaction(connection: DatabaseConnection): Promise<void> {
    await connection.executeQuery(CompiledQuery.raw('begin immediate'));
  }
}

/** Without a file, the store is empty and lives in memory. */
export function sqlite(file: string | undefined): Engine {
  const config = {
    database() {
      if (file) fs.mkdirSync(path.dirname(file), { recursive: true });
      return Promise.resolve(new Sqlite(file ?? ':memory:', { timeout: LOCK_TIMEOUT }));
    },
  };
  const dialect = Object.assign(new SqliteDialect(config), { createDriver: () => new WritingDriver(config) });
  return {
    db: new Kysely({ dialect }),
    label: file ?? 'none yet',
    advice:
      'Check that you may write the file and that no stopped process holds it. If it is damaged, delete it: that forgets claims, spending and votes, and nothing else.',
    now: sql`cast(round(unixepoch('subsec') * 1000) as integer)`,
    bytewiseText: sql`text`,
    findMigrations: sql`select 1 from sqlite_schema where name = 'governance_migrations'`,
  };
}
