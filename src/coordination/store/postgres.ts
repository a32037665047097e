import {
  CompiledQuery,
  Kysely,
  PostgresDialect,
  PostgresDriver,
  sql,
  type DatabaseConnection,
  type PostgresPool,
} from 'kysely';
import type pg from 'pg';
import { addressOf } from '../connection-settings.ts';
import { connect, targetOf } from './postgres-connect.ts';
import { LOCK_TIMEOUT, type Engine } from './tables.ts';

/**
 * Transactions take turns by a row lock, after which each must see what the one before it wrote. Only "read committed"
 * does. The time-out is for a machine that vanishes in the middle of a call. Both are set for each transaction, because
 * a pooler refuses settings at the start of a connection, and shares a session's with other programs.
 */
const BEGIN = `begin isolation level read committed; set local idle_in_transaction_session_timeout = ${LOCK_TIMEOUT / 2}`;

class TurnTakingDriver extends PostgresDriver {
  override async beginTransaction(connection: DatabaseConnection): Promise<void> {
    await connection.executeQuery(CompiledQuery.raw(BEGIN));
  }
}

/** A store runs one transaction at a time, so it needs one connection, and another only if that is lost. */
function oneConnection(open: () => Promise<pg.Client>): PostgresPool {
  let current: (pg.Client & { release: () => void }) | undefined;
  const forget = (): void => (current = undefined);
  return {
    connect: async () => (current ??= Object.assign((await open()).once('end', forget), { release: () => undefined })),
    end: async () => current?.end(),
  };
}

export function postgres(connectionString: string, timeout = LOCK_TIMEOUT): Engine {
  const target = targetOf(connectionString);
  const config = { pool: oneConnection(() => connect(target, timeout)) };
  const dialect = Object.assign(new PostgresDialect(config), { createDriver: () => new TurnTakingDriver(config) });
  return {
    db: new Kysely({ dialect }),
    label: `postgres://${target.servers.map(addressOf).join()}/${target.settings.dbname ?? ''}`,
    advice: 'Check GOVERNANCE_DATABASE_URL, that the server is up, and that the user may create tables there.',
    now: sql`(extract(epoch from clock_timestamp()) * 1000)::bigint`,
    bytewiseText: sql`text collate "C"`,
    findMigrations: sql`select 1 where to_regclass('governance_migrations') is not null`,
    lockSchema: sql`select pg_advisory_xact_lock(hashtext('governance_migrations'))`,
  };
}
