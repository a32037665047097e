import { sql, type RawBuilder } from 'kysely';
import { CannotRun } from '../../core/errors.ts';
import type { Database, Engine } from './tables.ts';

/** The first is number 1. Stores exist that have run these, so add to the list and never edit it. */
const MIGRATIONS: readonly ((engine: Engine) => RawBuilder<unknown>[])[] = [
  ({ bytewiseText }) => [
    sql`create table governance_repositories (name text primary key, "lastEvent" bigint not null, stop text)`,
    sql`create table governance_agents (
      repository text not null, name text not null, status text not null, "seenAt" bigint not null,
      "activeAt" bigint not null, run text not null, host text, primary key (repository, name))`,
    sql`create table governance_claims (
      repository text not null, "key" text not null, name text not null, kind text not null, agent text not null,
      since bigint not null, ttl bigint not null, anchor ${bytewiseText} not null, primary key (repository, "key"))`,
    sql`create index governance_claims_by_anchor on governance_claims (repository, anchor)`,
    sql`create index governance_claims_by_agent on governance_claims (repository, agent, ttl)`,
    sql`create table governance_notices (
      repository text not null, agent text not null, "key" text not null, name text not null, kind text not null,
      since bigint not null, ttl bigint not null, reason text not null, primary key (repository, agent, "key"))`,
    sql`create table governance_runs (
      repository text not null, name text not null, cost text not null, tokens bigint not null,
      announced text not null, primary key (repository, name))`,
    sql`create table governance_votes (
      repository text not null, "action" text not null, "commit" text not null, agent text not null,
      via text not null, at bigint not null, primary key (repository, "action", "commit", agent))`,
    sql`create table governance_waits (
      repository text not null, "action" text not null, agent text not null, "commit" text not null,
      since bigint not null, status text not null, primary key (repository, "action", agent))`,
    sql`create table governance_events (
      repository text not null, id bigint not null, at bigint not null, type text not null, agent text,
      message text not null, data text not null, primary key (repository, id))`,
  ],
  () => [
    sql`alter table governance_agents add column beats integer not null default 0`,
    sql`alter table governance_agents add column ties text not null default '[]'`,
    sql`alter table governance_claims add column conversation text`,
    sql`alter table governance_runs add column "startedAt" bigint not null default 0`,
    sql`create table governance_meters (
      repository text not null, "key" text not null, cost text not null, tokens bigint not null,
      primary key (repository, "key"))`,
    sql`create table governance_spending (
      repository text not null, run text not null, agent text not null, initiative text not null,
      cost text not null, tokens bigint not null, primary key (repository, run, agent, initiative))`,
  ],
];

async function versionOf(db: Database, label: string): Promise<number> {
  const versions = await db.selectFrom('governance_migrations').select('version').execute();
  const version = Math.max(0, ...versions.map((row) => row.version));
  if (version <= MIGRATIONS.length) return version;
  throw new CannotRun(
    `The store at ${label} is from a newer governance-reviewer: its format is ${version}, and this one knows ${MIGRATIONS.length}.`,
    'Upgrade governance-reviewer here. The store was not changed.',
  );
}

/** Kysely's own migrator takes no lock on SQLite, and many agents may start on a new store at once. */
export async function migrate(engine: Engine): Promise<void> {
  const { db, label } = engine;
  const { rows } = await engine.findMigrations.execute(db);
  if (rows.length > 0 && (await versionOf(db, label)) === MIGRATIONS.length) return;
  await db.transaction().execute(async (transaction) => {
    await engine.lockSchema?.execute(transaction);
    await sql`create table if not exists governance_migrations (version integer primary key)`.execute(transaction);
    let version = await versionOf(transaction, label);
    for (const migration of MIGRATIONS.slice(version)) {
      for (const statement of migration(engine)) await statement.execute(transaction);
      await transaction.insertInto('governance_migrations').values({ version: ++version }).execute();
    }
  });
}
