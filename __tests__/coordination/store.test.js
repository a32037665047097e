import fs from 'node:fs';
import net from 'node:net';
import { sql } from 'kysely';
import { seedClaims } from '../../bench/coordination.js';
import { remoteName } from '../../src/coordination/store/identity.ts';
import { postgres } from '../../src/coordination/store/postgres.ts';
import { hasStore, storeFile } from '../../src/coordination/store/presence.ts';
import { sqlite } from '../../src/coordination/store/sqlite.ts';
import { RECORDS_KEPT } from '../../src/coordination/time.ts';
import { ROOT, Repo, tempDir } from '../support/repo.js';
import { describePostgres, onBothStores, postgresWorld, sqliteWorld } from './world.js';

const LAST_WRITTEN = 1799074057269;

async function writeOldStore({ env, repository }) {
  const script = fs.readFileSync(new URL('store-0.1.0.sql', import.meta.url), 'utf8');
  const url = env.GOVERNANCE_DATABASE_URL;
  const { db } = url ? postgres(url) : sqlite(storeFile(repository.stateDirectory));
  const adapted = url ? script.replaceAll("'local'", "'test'").replace('anchor text', '$& collate "C"') : script;
  for (const statement of adapted.split(';\n').filter(Boolean)) await sql.raw(statement).execute(db);
  await db.destroy();
}

onBothStores((create) => {
  test('a store from a newer version is refused and left alone', async () => {
    const world = await create();
    await world.as('a').claim('a.md');
    const versions = await world.transact(async ({ db }) => {
      await db.insertInto('governance_migrations').values({ version: 99 }).execute();
      return db.selectFrom('governance_migrations').select('version').orderBy('version').execute();
    });
    expect(versions).toEqual([{ version: 1 }, { version: 2 }, { version: 99 }]);
    const { status, stderr } = world.run(['release', 'a.md', '--agent', 'a']);
    expect([status, stderr]).toEqual([2, expect.stringMatching(/newer governance-reviewer.*99[^]*Upgrade/)]);
  });

  test('a store that version 0.1.0 wrote opens whole', async () => {
    const world = await create('governance: { budget: { max_cost: 5 } }');
    await writeOldStore(world);
    await world.pass(LAST_WRITTEN - Date.now());
    expect(await world.state()).toMatchObject({
      stop: { kind: 'pause' },
      claims: [
        { resource: 'src/api', agent: 'api' },
        { resource: 'task:42', agent: 'api' },
      ],
      agents: [
        { name: 'api', alive: true },
        { name: 'web', alive: true },
      ],
      runs: expect.arrayContaining([expect.objectContaining({ name: 'default', cost: '4.25', tokens: 1200 })]),
      waiting: [{ action: 'deploy', agent: 'api' }],
    });
    expect(await world.events()).toHaveLength(13);
    expect(await world.transact(({ db }) => db.selectFrom('governance_votes').select('agent').execute())).toEqual([
      { agent: 'api' },
    ]);
    expect((await world.as('api').heartbeat()).notices).toEqual([expect.stringMatching(/lease on b\.md ran out/)]);
    expect((await world.as('web', { run: 'night' }).spend('0.25')).run).toMatchObject({ cost: '0.75', tokens: 7 });
    await expect(world.as('web').write('src/api/a.ts')).rejects.toThrow(/paused/);
  });

  test('a failed step leaves nothing behind', async () => {
    const world = await create();
    await world.as('a').claim('a.md');
    const failing = world.transact(async ({ db }) => {
      await db.deleteFrom('governance_claims').execute();
      await sql`select missing from governance_claims`.execute(db);
    });
    await expect(failing).rejects.toMatchObject({ exitCode: 2, message: expect.stringMatching(/cannot be used/) });
    expect(await world.holders()).toEqual({ 'a.md': 'a' });
  });

  test('calls that one process makes at once take turns', async () => {
    const world = await create();
    const results = await Promise.allSettled([...'abcdefgh'].map((name) => world.as(name).claim('task:1')));
    expect(results.map(({ reason }) => reason?.exitCode ?? 0).sort()).toEqual([0, 1, 1, 1, 1, 1, 1, 1]);
  });

  test('the log is read by cursor, keeps the newest 10,000 of its old events, and says what was missed', async () => {
    const world = await create();
    const event = { type: 'agent.joined', agent: 'a', message: '', data: {} };
    await world.transact(async (store) => store.publish(...Array(10_150).fill(event)));
    await world.pass(RECORDS_KEPT + 1);
    await world.transact(async (store) => store.publish(...Array(100).fill(event)));
    const ids = ({ events, ...page }) => ({ ...page, ids: events.map(({ id }) => id) });
    expect(ids(await world.page({ after: 40, limit: 2 }))).toMatchObject({ ids: [251, 252], missed: 210, more: true });
    expect(ids(await world.page({ after: 252, limit: 1 }))).toMatchObject({ ids: [253], missed: 0, cursor: 253 });
    expect(ids(await world.page({ limit: 2 }))).toMatchObject({ ids: [10_249, 10_250], more: false });
    expect(ids(await world.page({ after: 10_250 }))).toMatchObject({ ids: [], cursor: 10_250, missed: 0 });
    await expect(world.page({ after: 10_251 })).rejects.toThrow(/past the last event, 10250/);
  });

  test('10,000 claims are respected, and all end with their holders', async () => {
    const world = await create('governance: { heartbeat: {} }');
    const [first] = seedClaims(world.repo.dir, 10_000, world.env);
    await expect(world.as('b').claim(first)).rejects.toThrow(/claimed by/);
    await expect(world.as('b').claim('**')).rejects.toThrow(/9990 more overlaps/);
    await world.pass(60_000);
    expect(await world.holders()).toEqual({});
  });

  test("a linked worktree has its own name and files, and the clone's claims", async () => {
    const world = await create();
    const linked = new Repo(`${tempDir()}/main`);
    world.repo.git('worktree', 'add', '--quiet', '--detach', linked.dir);
    linked.write({ 'docs/v1.2/a.md': '' });
    expect(world.run(['claim', 'v1.2'], { cwd: linked.path('docs') }).stdout).toMatch(
      /^worktrees\/main\S* holds docs\/v1/,
    );
    const { status, stderr } = world.run(['claim', '**/*.md']);
    expect([status, stderr]).toEqual([1, expect.stringMatching(/docs\/v1\.2, claimed by worktrees\/main/)]);
  });
});

test('looking at a repository does not give it a store', async () => {
  const world = await sqliteWorld();
  for (const args of [['claims'], ['events'], ['gate', 'deploy'], ['release', '--all'], ['resume']]) {
    expect(world.run(args).status).toBe(0);
  }
  expect(hasStore(world.repository.stateDirectory)).toBe(false);
});

test('a damaged file is named, and deleting it starts afresh', async () => {
  const world = await sqliteWorld();
  await world.as('a').claim('a.md');
  const file = storeFile(world.repository.stateDirectory);
  fs.writeFileSync(file, 'not a database '.repeat(500));
  const { status, stderr } = world.run(['claims']);
  expect([status, stderr]).toEqual([2, expect.stringMatching(/authority\.db cannot be used[^]*delete it/)]);
  fs.rmSync(file);
  await world.as('b').claim('a.md');
  expect(world.repo.json('claims').claims).toMatchObject([{ agent: 'b' }]);
});

test.each([
  ['its binary', ['libsql', '@neon-rs', 'detect-libc'], /Cannot find module '@libsql\//],
  ['libsql itself', [], /Cannot find module 'libsql'/],
])('an install without %s says what is missing and what to do', (_, packages, cause) => {
  const install = new Repo();
  const shipped = JSON.parse(fs.readFileSync(`${ROOT}/package.json`)).files.map((file) => file.split('/')[0]);
  for (const folder of [...shipped, 'package.json', ...packages.map((name) => `node_modules/${name}`)])
    fs.cpSync(`${ROOT}/${folder}`, install.path(folder), { recursive: true, dereference: true });
  const repo = Repo.with();
  const run = (...args) => repo.spawn(process.execPath, [install.path('dist/governance.cjs'), ...args]);
  const { status, stderr } = run('claim', 'a.md');
  expect([status, stderr]).toEqual([2, expect.stringMatching(cause)]);
  expect(stderr).toMatch(
    /^error: Claims, budgets and votes need SQLite.*\nfix: .*--include=optional.*DATABASE_URL.*\n$/,
  );
  expect(run('log').status).toBe(0);
  expect(run('doctor').output).toMatch(/need SQLite from the package libsql/);
});

test('a database that cannot be used is an error that does not show the password', async () => {
  const server = net.createServer((socket) => socket.destroy());
  await new Promise((resolve) => server.listen(0, '127.0.0.1', resolve));
  const host = `127.0.0.1:${server.address().port}`;
  const world = await sqliteWorld();
  const urls = {
    [`postgres://user:hush1@${host}/db`]: /postgres:\/\/127\.0\.0\.1:\d+\/db cannot be used/,
    [`postgresql://${host}/db?password=hush1`]: /cannot be used/,
    [`postgres://user:12/hush1@${host}/db`]: /not a PostgreSQL URL/,
    [`postgres://user:hush1#x@${host}/db`]: /cannot be used/,
    [`mysql://user:hush1@${host}/db`]: /not a PostgreSQL URL/,
  };
  try {
    for (const [url, message] of Object.entries(urls)) {
      world.env = { GOVERNANCE_DATABASE_URL: url, GOVERNANCE_DEBUG: '1' };
      const { status, output } = await world.start(['claim', 'a.md', '--format', 'json']);
      expect([status, output]).toEqual([2, expect.stringMatching(message)]);
      expect(output).not.toContain('hush1');
    }
  } finally {
    server.close();
  }
});

test.each([
  ['https://token:secret@Example.invalid/Org/App.git/', 'example.invalid/org/app'],
  ['git@example.invalid:org/app.git', 'example.invalid/org/app'],
  ['ssh://git@example.invalid:2222/org/app', 'example.invalid/org/app'],
  ['example.invalid:/org/app', 'example.invalid/org/app'],
  ['/srv/git/app.git', undefined],
  ['../app', undefined],
  ['file:///srv/app', undefined],
  ['C:\\git\\app', undefined],
])('the remote %s names the repository %s', (remote, name) => {
  expect(remoteName(remote)).toBe(name);
});

describePostgres('one PostgreSQL database', () => {
  test('joins the clones of a repository, names their agents apart, and keeps other repositories out', async () => {
    const world = await postgresWorld();
    const claim = (repo) => repo.run(['claim', 'a.md'], { env: { ...world.env, GOVERNANCE_REPOSITORY: '' } }).status;
    const withOrigin = (url) => {
      const repo = Repo.with();
      repo.git('remote', 'add', 'origin', url);
      return repo;
    };
    const origins = ['git@example.invalid:o/a.git', 'https://example.invalid/o/a', 'https://example.invalid/o/b'];
    expect(origins.map(withOrigin).map(claim)).toEqual([0, 1, 0]);
    const clone = new Repo();
    world.repo.git('clone', '--quiet', '.', clone.dir);
    expect([world.repo, clone, Repo.with({ other: '' }), Repo.empty()].map(claim)).toEqual([0, 1, 0, 2]);
  });
});
