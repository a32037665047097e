// A repository with a store of its own, on either database.
import { randomUUID } from 'node:crypto';
import { sql } from 'kysely';
import pg from 'pg';
import { liveState } from '../../src/coordination/commands/admit.ts';
import { coordinatorOf } from '../../src/coordination/commands/coordinator.ts';
import * as live from '../../src/coordination/commands/index.ts';
import { admit } from '../../src/coordination/commands/writes.ts';
import { LiveFiles } from '../../src/coordination/store/live-files.ts';
import { withStore } from '../../src/coordination/store/store.ts';
import { withRepository } from '../../src/git/repository.ts';
import { readBasePolicy } from '../../src/policy/read-policy.ts';
import { CLI, Repo } from '../support/repo.js';

const SERVER = process.env.GOVERNANCE_TEST_DATABASE_URL;
const schemas = [];

async function administer(statement) {
  const client = new pg.Client(SERVER);
  await client.connect();
  await client.query(statement).finally(() => client.end());
}

afterAll(async () => {
  if (schemas.length > 0) await administer(`drop schema ${schemas.join(', ')} cascade`);
});

/** The URL of an empty schema. */
async function freshDatabase() {
  const schema = `test_${randomUUID().replaceAll('-', '')}`;
  await administer(`create schema ${schema}`);
  schemas.push(schema);
  const url = new URL(SERVER);
  // No test crashes the server, so none needs to wait for its disk.
  url.searchParams.set('options', `-c search_path=${schema} -c synchronous_commit=off`);
  return url.href;
}

const TIMES = {
  governance_agents: ['seenAt', 'activeAt'],
  governance_claims: ['since'],
  governance_notices: ['since'],
  governance_waits: ['since'],
  governance_votes: ['at'],
  governance_runs: ['startedAt'],
  governance_events: ['at'],
};

class World {
  /** Calls in this process use the store of the world that was made last. */
  static async create(env, policy, files) {
    for (const name of ['DATABASE_URL', 'REPOSITORY', 'AGENT', 'RUN']) delete process.env[`GOVERNANCE_${name}`];
    Object.assign(process.env, env);
    const repo = Repo.with({ ...files, ...(policy && { '.github/governance.yml': policy }) });
    const read = async (repository) => ({ repository, policy: await readBasePolicy(repository) });
    return Object.assign(new World(), { env, repo }, await withRepository(repo.dir, read));
  }

  /** The commands, called by one agent. */
  as(agent, identity = {}) {
    const { repository, policy, repo } = this;
    const coordinator = coordinatorOf(repository, policy, { agent, ...identity }, repo.dir);
    return {
      coordinator,
      claim: (...resources) => live.claim(coordinator, { resources }),
      lease: (resource, ttl) => live.claim(coordinator, { resources: [resource], ttl }),
      release: (...resources) => live.release(coordinator, { resources }),
      heartbeat: () => live.heartbeat(coordinator),
      leave: () => live.leave(coordinator),
      spend: (cost, tokens) => live.spend(coordinator, { cost, tokens }),
      vote: (action, options) => live.vote(coordinator, { action, ...options }),
      gate: (action) => live.gate(coordinator, { action }),
      resume: (run) => live.resume(coordinator, run),
      write: (...paths) => admit(coordinator, paths),
    };
  }

  state() {
    return liveState(this.repository, this.policy);
  }

  /** The holder of each claimed resource. */
  async holders() {
    return Object.fromEntries((await this.state()).claims.map(({ resource, agent }) => [resource, agent]));
  }

  page(query) {
    return live.readEvents(this.as().coordinator, query, 'none');
  }

  /** The events whose type starts with `prefix`. */
  async events(prefix = '') {
    return (await this.page({ after: 0, limit: 20_000 })).events.filter(({ type }) => type.startsWith(prefix));
  }

  transact(work) {
    return withStore(this.repository, { create: true }, (store) => store.transact(work));
  }

  /** Lets time pass without waiting, by moving every stored time back. */
  pass(milliseconds) {
    const files = new LiveFiles(this.repository);
    for (const sign of files.signs.read()) files.signs.leave({ ...sign, at: sign.at - milliseconds });
    files.replaceSummary(undefined);
    return this.transact(async ({ db }) => {
      for (const [table, columns] of Object.entries(TIMES)) {
        const earlier = columns.map((column) => [column, sql`${sql.ref(column)} - ${milliseconds}`]);
        await db.updateTable(table).set(Object.fromEntries(earlier)).execute();
      }
    });
  }

  /** Runs the built command line. */
  run(args, { env, ...options } = {}) {
    return this.repo.run(args, { ...options, env: { ...this.env, ...env } });
  }

  start(args, options) {
    return this.repo.start(process.execPath, [CLI, ...args], { ...options, env: this.env });
  }
}

export const sqliteWorld = (policy, files) => World.create({}, policy, files);

export const postgresWorld = async (policy, files) =>
  World.create({ GOVERNANCE_DATABASE_URL: await freshDatabase(), GOVERNANCE_REPOSITORY: 'test' }, policy, files);

export const describePostgres = SERVER ? describe : describe.skip;

/** Declares the same tests for both databases. `declare` gets a function from a policy and files to a world. */
export function onBothStores(declare) {
  describe('SQLite', () => declare(sqliteWorld));
  describePostgres('PostgreSQL', () => declare(postgresWorld));
}

/** Matches a `Refusal` by its message, and by its fix if given. */
export const refusal = (message, fix = /./) => ({
  exitCode: 1,
  message: expect.stringMatching(message),
  fix: expect.stringMatching(fix),
});

/** Resolves when `condition` holds. The test's own time limit ends a wait in vain. */
export async function until(condition) {
  while (!(await condition())) await new Promise((resolve) => setTimeout(resolve, 25));
}
