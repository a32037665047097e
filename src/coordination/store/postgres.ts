import { Kysely, PostgresDialect, sql } from 'kysely';
import pg from 'pg';
import { CannotRun } from '../../core/errors.ts';
import { LOCK_TIMEOUT, type Engine } from './tables.ts';

export function postgres(connectionString: string): Engine {
  const url = URL.parse(connectionString);
  // A later "@" means that a password's "/", "?" or "#" has ended the host early, so the "host" would be a secret.
  if (!url || !/^postgres(ql)?:$/.test(url.protocol) || `${url.pathname}${url.search}${url.hash}`.includes('@')) {
    throw new CannotRun(
      'GOVERNANCE_DATABASE_URL is not a PostgreSQL URL.',
      'Write it as postgres://user:password@host:5432/database, and percent-encode special characters in the password.',
    );
  }
  const types = new pg.TypeOverrides();
  types.setTypeParser(pg.types.builtins.INT8, Number);
  const pool = new pg.Pool({
    connectionString,
    types,
    max: 1,
    application_name: 'governance',
    connectionTimeoutMillis: 5000,
    query_timeout: LOCK_TIMEOUT,
    // A machine that vanishes in the middle of a call must not keep the others out.
    idle_in_transaction_session_timeout: LOCK_TIMEOUT / 2,
  });
  // A lost connection fails the next query. As an unheard event it would end the process first.
  const ignore = (): void => undefined;
  pool.on('error', ignore).on('connect', (client) => client.on('error', ignore));
  return {
    db: new Kysely({ dialect: new PostgresDialect({ pool }) }),
    label: `postgres://${url.host}${url.pathname}`,
    advice: 'Check GOVERNANCE_DATABASE_URL, that the server is up, and that the user may create tables there.',
    now: sql`(extract(epoch from clock_timestamp()) * 1000)::bigint`,
    bytewiseText: sql`text collate "C"`,
    findMigrations: sql`select 1 where to_regclass('governance_migrations') is not null`,
    lockSchema: sql`select pg_advisory_xact_lock(hashtext('governance_migrations'))`,
  };
}
