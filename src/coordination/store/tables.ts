import type { Kysely, RawBuilder } from 'kysely';
import type { LiveEvent } from '../../core/live.ts';
import type { Claim, Notice, Run, Spending, StoredAgent, Vote, Wait } from '../state.ts';

type Scoped<Row> = Row & { repository: string };

/** The names have a prefix because the database may serve other programs too. */
export interface Tables {
  governance_migrations: { version: number };
  governance_repositories: { name: string; lastEvent: number; stop: string | null };
  governance_agents: Scoped<Omit<StoredAgent, 'beats' | 'ties'> & { beats: number; ties: string }>;
  governance_claims: Scoped<Claim & { anchor: string }>;
  governance_notices: Scoped<Omit<Notice, 'conversation'>>;
  governance_runs: Scoped<Run>;
  /** The sum that has been charged for each source of usage records. It outlasts runs, or a record would count again. */
  governance_meters: Scoped<Spending & { key: string }>;
  /** An empty initiative means none. */
  governance_spending: Scoped<Spending & { run: string; agent: string; initiative: string }>;
  governance_votes: Scoped<Vote>;
  governance_waits: Scoped<Wait>;
  governance_events: Scoped<Omit<LiveEvent, 'at' | 'data'> & { at: number; data: string }>;
}

/** Each after `repository`. */
export const PRIMARY_KEYS = {
  governance_agents: ['name'],
  governance_claims: ['key'],
  governance_notices: ['agent', 'key'],
  governance_runs: ['name'],
  governance_meters: ['key'],
  governance_spending: ['run', 'agent', 'initiative'],
  governance_votes: ['action', 'commit', 'agent'],
  governance_waits: ['action', 'agent'],
};

export type Database = Kysely<Tables>;

/** All that differs between SQLite and PostgreSQL. */
export interface Engine {
  db: Database;
  /** Names the database in messages. */
  label: string;
  /** What to do when it fails. */
  advice: string;
  /** Milliseconds since the epoch at the moment of evaluation. */
  now: RawBuilder<number>;
  /** A text type that sorts by bytes, as ranges over paths need. */
  bytewiseText: RawBuilder<unknown>;
  /** Gives a row if the table of migrations exists. */
  findMigrations: RawBuilder<unknown>;
  /** Keeps other processes from migrating until the transaction ends. */
  lockSchema?: RawBuilder<unknown>;
}

/** How long a call waits for others to finish. */
export const LOCK_TIMEOUT = 30_000;
