import fs from 'node:fs';
import { LiveFiles } from '../../src/coordination/store/live-files.ts';
import { hasStore, storeFile } from '../../src/coordination/store/presence.ts';
import { DAY } from '../../src/coordination/time.ts';
import { ROADMAP, passes, refuses, write } from '../guard/support.js';
import { connect } from '../mcp/client.js';
import { Repo } from '../support/repo.js';
import { describePostgres, onBothStores, postgresWorld, sqliteWorld } from './world.js';

const night = (world, since = '12h') => JSON.parse(world.run(['log', '--since', since, '--format', 'json']).stdout);

onBothStores((create) => {
  test('the log gives the deaths, refusals, spending and forced releases of that time', async () => {
    const world = await create('governance: { heartbeat: {}, budget: { max_cost: 100 } }', { [ROADMAP]: '# Plan\n' });
    await world.as('early').spend('7');
    await world.as('early').leave();
    await world.pass(2 * DAY);
    await world.as('api').claim('src/api', 'task:42');
    world.run(['spend', '0.10', '--tokens', '5', '--initiative', 'search', '--agent', 'web']);
    await world.as('api').spend('0.20');
    await world.as('web').spend('1');
    const env = { ...world.env, GOVERNANCE_AGENT: 'web' };
    for (const text of ['a', 'b']) await refuses(write(world.repo, 'src/api/a.ts', text, { env }), /claimed by api/);
    expect(world.run(['claim', 'task:42', '--agent', 'web']).status).toBe(1);
    world.run(['release', '--force', 'task:42', '--agent', 'lead']);
    await world.as('web').leave();
    await world.pass(61_000);

    expect(night(world)).toMatchObject({
      gaps: [],
      refusals: [
        { agent: 'web', by: 'guard', count: 2, message: 'src/api/a.ts overlaps src/api, claimed by api.' },
        { agent: 'web', by: 'claim', count: 1, message: 'task:42 is claimed by api.' },
      ],
      events: [{ data: { forcedBy: 'lead' } }, { type: 'heartbeat.expired', agent: 'api' }],
      spending: {
        cost: '1.30',
        tokens: 5,
        byAgent: [
          { name: 'web', cost: '1.10' },
          { name: 'api', cost: '0.20' },
        ],
        byInitiative: [{ name: 'search', cost: '0.10' }],
      },
    });
    expect(world.run(['log']).stdout).toMatch(
      /Refused \(3\)\n.*web \(guard, 2 times\)[^]*api is dead.*last heard from .* ago\. It held src\/api\.[^]*Spent 1\.30 and 5 tokens\n +agent web/,
    );
  });

  test('a pause, a spent budget and a closed gate wait for a person, with commands that work', async () => {
    const world = await create(`
      roles: { lead: [lead-login] }
      governance:
        budget: { max_cost: 1 }
        approval: { required_for: [deploy] }
        escalation: { on_budget_warn: pause }`);
    for (const agent of ['api', 'web']) await world.as(agent).gate('deploy');
    await world.as('api').spend('1');
    await world.pass(2 * DAY);
    const [, waiting] = world.run(['log']).stdout.split('Waiting for a person (3)');
    expect(waiting).toMatch(/paused for[^]*budget is spent[^]*deploy on \w+ needs votes, for api and web/);
    for (const [, command] of waiting.matchAll(/^ +governance (.*)/gm))
      expect(world.run(command.split(' ')).status).toBe(0);
    expect(world.run(['log']).stdout).toMatch(/Nothing waits for a person/);
  });

  test('a busy night is kept whole, and the log says when events of its time are gone', async () => {
    const world = await create();
    const charge = { type: 'spend.recorded', agent: 'a', message: '', data: { cost: '0.01', tokens: 1 } };
    const publish = (count) => world.transact(async (store) => store.publish(...Array(count).fill(charge)));
    await publish(100);
    await world.pass(8 * DAY);
    await publish(10_500);
    expect(night(world)).toMatchObject({ spending: { cost: '105.00' }, gaps: [] });
    expect(night(world, '2w').gaps).toEqual([expect.stringMatching(/no longer kept/)]);
  });
});

test('refusals by the guard, a hook and MCP are recorded with no store, and without the refused text', async () => {
  const policy = "rules: { no-keys: { forbid: { content: 'KEY=' } } }";
  const world = await sqliteWorld(policy, { [ROADMAP]: '# Plan\n' });
  const { repo } = world;
  repo.branch('work');
  await passes(write(repo, 'a.ts'));
  await refuses(write(repo, 'a.ts', 'KEY=hush1\n'), /no-keys/);
  await refuses(write(repo, ROADMAP), /roadmap/);
  repo.write({ 'b.ts': 'KEY=hush1\n' }).git('add', 'b.ts');
  expect(repo.run(['hook', 'pre-commit']).status).toBe(1);
  const server = await connect(repo);
  await server.call('propose', { slug: 'plan', targets: [{ target: ROADMAP }] });
  await server.refused('set_status', { slug: 'plan', status: 'approved' });
  const { refusals } = night(world);
  expect(refusals).toMatchObject([
    { by: 'mcp', agent: 'main-worktree' },
    { by: 'pre-commit', message: expect.stringContaining('b.ts') },
    { by: 'guard', message: expect.stringContaining(ROADMAP) },
    { by: 'guard', message: expect.stringContaining('a.ts') },
  ]);
  expect(JSON.stringify(refusals)).not.toContain('hush1');
  expect(hasStore(world.repository.stateDirectory)).toBe(false);
});

test('recording a refusal keeps the summary current, drops old days, and never turns it into a pass', async () => {
  const world = await sqliteWorld('{}', { [ROADMAP]: '# Plan\n' });
  await world.as('a').claim('a.md');
  const folder = `${world.repository.stateDirectory}/refusals`;
  new Repo(folder).write({ '2020-01-01.jsonl': '', '2999-01-01.jsonl': '{"at":"29' });
  await refuses(write(world.repo, ROADMAP), /roadmap/);
  expect(new LiveFiles(world.repository).readSummary()).toBeDefined();
  expect(fs.readdirSync(folder)).not.toContain('2020-01-01.jsonl');
  expect(night(world).refusals).toHaveLength(1);
  fs.rmSync(folder, { recursive: true });
  fs.writeFileSync(folder, '');
  await refuses(write(world.repo, ROADMAP), /roadmap/);
});

test('a store that cannot be read costs only its part of the log, and the log says so', async () => {
  const world = await sqliteWorld();
  await world.as('a').claim('a.md');
  fs.writeFileSync(storeFile(world.repository.stateDirectory), 'not a database '.repeat(500));
  expect(night(world)).toMatchObject({ landings: [{}], gaps: [expect.stringMatching(/left out.*cannot be used/)] });
});

describePostgres('with a shared database', () => {
  test('a refusal in one clone is in the log of another', async () => {
    const world = await postgresWorld('{}', { [ROADMAP]: '# Plan\n' });
    const other = new Repo();
    world.repo.git('clone', '--quiet', '.', other.dir);
    await refuses(write(other, ROADMAP, '', { env: world.env }), /roadmap/);
    expect(night(world).refusals).toMatchObject([{ by: 'guard', agent: expect.stringMatching(/^main-worktree@/) }]);
  });
});
