import fs from 'node:fs';
import path from 'node:path';
import { CompiledQuery, Kysely, SqliteDialect, SqliteDriver, sql, type DatabaseConnection } from 'kysely';
import type Libsql from 'libsql';
import { CannotRun, messageOf } from '../../core/errors.ts';
import { LOCK_TIMEOUT, type Engine } from './tables.ts';

/** A plain `begin` fails at once, without waiting, when two readers both go on to write. */
class WritingDriver extends SqliteDriver {
  override async beginTransaction(connection: DatabaseConnection): Promise<void> {
    await connection.executeQuery(CompiledQuery.raw('begin immediate'));
  }
}

/** Its binary is an optional package for each system, which an install can leave out without a word. */
async function loadLibsql(): Promise<typeof Libsql> {
  try {
    return (await import('libsql')).default;
  } catch (error) {
    const [cause] = messageOf(error).split('\n');
    throw new CannotRun(
      `Claims, budgets and votes need SQLite from the package libsql, which does not load on ${process.platform}-${process.arch}: ${cause ?? ''}`,
      'Install governance-reviewer again on this machine, with optional dependencies (npm: --include=optional). Where libsql has no binary, as on Windows on ARM and the BSDs, set GOVERNANCE_DATABASE_URL to a PostgreSQL database.',
    );
  }
}

/** Without a file, the store is empty and lives in memory. */
export function sqlite(file: string | undefined): Engine {
  const config = {
    async database() {
      const Sqlite = await loadLibsql();
      if (file) fs.mkdirSync(path.dirname(file), { recursive: true });
      return new Sqlite(file ?? ':memory:', { timeout: LOCK_TIMEOUT });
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
