// What the guard tells the store, with real processes standing in for clients.
import fs from 'node:fs';
import fc from 'fast-check';
import { admitCall, endSession, recordCall, startSession } from '../../src/coordination/commands/sessions.ts';
import { MustStop } from '../../src/coordination/refusals.ts';
import { LiveFiles } from '../../src/coordination/store/live-files.ts';
import { hasStore, storeFile } from '../../src/coordination/store/presence.ts';
import { Repository } from '../../src/git/repository.ts';
import { tempDir } from '../support/repo.js';
import { onBothStores, refusal, sqliteWorld } from './world.js';

const MINUTE = 60_000;
const DAY = 24 * 60 * MINUTE;
const budget = (limits) => `governance: { budget: { ${limits} } }`;
const used = (tokens, cost = '0.00', key = 'transcript') => ({ usage: [{ key, total: { tokens, cost } }] });

const kills = [];
afterEach(() => Promise.all(kills.splice(0).map((kill) => kill())));

function startClient(world, session = 's1', home = world.repository) {
  const running = world.repo.start('cat', [], { timeout: 0 });
  const kill = () => (running.child.kill('SIGKILL'), running);
  kills.push(kill);
  const call = (more) => ({ home, policy: world.policy, session, pid: running.child.pid, ...more });
  return {
    kill,
    start: () => startSession(call()),
    read: (more) => admitCall(call(more)),
    write: (path, more, writes) => admitCall(call(more), { paths: [path], ...writes }),
    endTurn: (more) => recordCall(call(more)),
    end: (more) => endSession(call(more)),
  };
}

function addWorktree(world, name) {
  const directory = `${tempDir()}/${name}`;
  world.repo.git('worktree', 'add', '--quiet', '-b', name, directory);
  return Repository.open(directory);
}

/** Without the machine and the clone, which a shared database adds to a name. */
const holders = async (world) =>
  Object.fromEntries(Object.entries(await world.holders()).map(([file, agent]) => [file, agent.replace(/@.*/, '')]));

/** Changes what the store knows of each client's process, as if it had been tied somewhere else or earlier. */
async function editTies(world, change) {
  const { signs } = new LiveFiles(world.repository);
  for (const sign of signs.read()) signs.remove(sign);
  await world.transact(async ({ db }) => {
    const { ties } = await db.selectFrom('governance_agents').select('ties').executeTakeFirstOrThrow();
    const edited = JSON.parse(ties).map((tie) => ({ ...tie, ...change }));
    await db
      .updateTable('governance_agents')
      .set({ ties: JSON.stringify(edited) })
      .execute();
  });
}

onBothStores((create) => {
  async function holdingAFile(policy) {
    const world = await create(policy);
    const client = startClient(world);
    await client.start();
    await world.as().claim('a.md');
    return { world, client };
  }

  test('an agent lives as long as its client, and a look from its worktree does not keep it alive after that', async () => {
    const { world, client } = await holdingAFile('governance: { heartbeat: {} }');
    await world.pass(30 * MINUTE);
    expect(await world.state()).toMatchObject({ claims: [{ freedIfSilent: null }], agents: [{ liveness: 'process' }] });
    await client.kill();
    await world.pass(MINUTE / 2);
    expect(JSON.parse(world.run(['claims', '--format', 'json']).stdout).claims).toHaveLength(1);
    await world.pass(MINUTE / 2);
    expect(await world.holders()).toEqual({});
    expect(await world.events('heartbeat.expired')).toHaveLength(1);
  });

  test('a client that is left open renews no lease, and each of its calls does', async () => {
    const { world, client } = await holdingAFile();
    await world.pass(50 * MINUTE);
    await world.state();
    await client.read();
    await world.pass(50 * MINUTE);
    expect(await holders(world)).toEqual({ 'a.md': 'main-worktree' });
    await world.pass(11 * MINUTE);
    expect(await world.state()).toMatchObject({ claims: [], agents: [{ alive: true }] });
  });

  test('a later process with the same id is not the client', async () => {
    const { world } = await holdingAFile();
    await editTies(world, { started: 'earlier' });
    await world.pass(MINUTE);
    expect(await world.holders()).toEqual({});
  });

  test('a client on another machine, or outside the sandbox, is held to its lease', async () => {
    const { world, client } = await holdingAFile('governance: { heartbeat: {} }');
    await client.kill();
    await editTies(world, { machine: 'another' });
    await world.pass(59 * MINUTE);
    expect(await holders(world)).toEqual({ 'a.md': 'main-worktree' });
    await world.pass(MINUTE);
    expect(await world.holders()).toEqual({});
  });

  test("a session's end frees its own claims, and the last one under a name signs that off", async () => {
    const { world, client } = await holdingAFile();
    const second = startClient(world, 's2');
    expect((await second.start()).claims).toMatchObject([{ resource: 'a.md' }]);
    await world.as().claim('b.md');
    await client.end();
    expect(await holders(world)).toEqual({ 'b.md': 'main-worktree' });
    await second.end();
    expect(await world.state()).toMatchObject({ claims: [], agents: [] });
    expect(await world.events('agent.left')).toHaveLength(1);
  });

  test('claims follow their conversation into a worktree, and not a subagent or another session', async () => {
    const { world, client } = await holdingAFile();
    const [home, other] = [await addWorktree(world, 'feature'), await addWorktree(world, 'other')];
    await client.write('a.md', {}, { worktree: home });
    await expect(client.write('a.md', { home, conversation: 'helper' })).rejects.toMatchObject(
      refusal(/claimed by main/),
    );
    const rival = startClient(world, 's2');
    await rival.start();
    await expect(rival.write('a.md', { home: other })).rejects.toMatchObject(refusal(/claimed by main/));
    await client.write('a.md', { home });
    expect(await holders(world)).toEqual({ 'a.md': 'worktrees/feature' });
    await client.end({ home });
    expect(await world.holders()).toEqual({});
  });

  test('usage is charged once, in whatever order it is read, and stops every call at the limit', async () => {
    const world = await create(budget('max_tokens: 1000'));
    const client = startClient(world);
    for (const tokens of [100, 100, 300, 200, 799]) await client.read(used(tokens));
    await client.read(used(200, '0.00', 'subagent'));
    await client.endTurn(used(800));
    await expect(client.read()).rejects.toBeInstanceOf(MustStop);
    await expect(startClient(world, 's2').read()).rejects.toMatchObject(refusal(/1000 of 1000 tokens/));
    await world.as().resume();
    await client.read(used(850));
    await client.end(used(900));
    expect(await world.state()).toMatchObject({ runs: [{ tokens: 100 }], spending: [{ tokens: 100 }] });
    expect((await world.events('budget')).map(({ type }) => type)).toEqual(['budget.warning', 'budget.exceeded']);
  });

  test('a budget for a day starts again the next day, and one for a run does not', async () => {
    for (const [per, tokens] of [
      ['day', 5],
      ['run', 15],
    ]) {
      const world = await create(budget(`max_tokens: 10, per: ${per}`));
      const client = startClient(world);
      await expect(client.read(used(10))).rejects.toThrow(per === 'day' ? /10 tokens today/ : /10 tokens\./);
      await world.pass(DAY);
      await client.endTurn(used(15));
      expect(await world.state()).toMatchObject({ runs: [{ tokens, per }], spending: [{ tokens }] });
    }
  });

  test('spending is shown by agent and by initiative', async () => {
    const world = await create(budget('max_cost: 10'), { 'docs/initiatives/export/proposal.md': '' });
    const initiatives = ['search', 'export'];
    const client = startClient(world);
    await client.read({ initiatives, ...used(10, '0.10') });
    await client.read({ initiatives, ...used(20, '0.20') });
    world.repo.git('switch', '--quiet', '-c', 'agent/search');
    await client.read({ initiatives, ...used(50, '0.50') });
    await world.as('b').claim('task:export');
    await world.as('b').spend('2');
    expect(world.run(['claims']).stdout).toMatch(
      /2\.50 of 10\.00.*\n +agent b +2\.00\n +agent main-worktree\S* +0\.50 and 50 tokens\n +initiative export +2\.00\n +initiative search +0\.30 and 30 tokens/,
    );
    expect((await world.events('spend')).map(({ data }) => data.initiative)).toEqual([null, null, 'search', 'export']);
  });
});

test('a session makes no store unless there is usage to charge', async () => {
  const world = await sqliteWorld(budget('max_tokens: 10'));
  const client = startClient(world);
  await client.start();
  await client.write('a.md');
  await client.end();
  expect(hasStore(world.repository.stateDirectory)).toBe(false);
});

test('the usual call leaves the database alone, and a change to it by anything else is noticed', async () => {
  const world = await sqliteWorld(budget('max_tokens: 1000'));
  const client = startClient(world);
  await world.as('b').claim('b.md');
  await client.read(used(1));
  const file = storeFile(world.repository.stateDirectory);
  const before = fs.readFileSync(file);
  for (const tokens of [2, 3, 4]) await client.write('a.md', used(tokens));
  expect(fs.readFileSync(file).equals(before)).toBe(true);
  expect((await world.state()).runs).toMatchObject([{ tokens: 4 }]);
  await new Promise((resolve) => setTimeout(resolve, 20));
  fs.writeFileSync(file, 'not a database '.repeat(500));
  await expect(client.write('a.md')).rejects.toThrow(/cannot be used/);
});

test('a transaction that is slow to finish cannot put its summary back', async () => {
  const files = new LiveFiles((await sqliteWorld()).repository);
  const [first, second] = [files.replaceSummary({ number: 1 }), files.replaceSummary({ number: 2 })];
  first();
  expect(files.readSummary()).toBeUndefined();
  second();
  expect(files.readSummary()).toEqual({ number: 2 });
});

test('with the database down only a write in a clone that has adopted the tool fails, and no usage is lost', async () => {
  const world = await sqliteWorld(budget('max_tokens: 1000'));
  const client = startClient(world);
  process.env.GOVERNANCE_DATABASE_URL = `postgres://user@localhost/db?host=${tempDir()}`;
  await client.start();
  expect(await client.read(used(7))).toEqual([expect.stringMatching(/budget cannot be checked/)]);
  await client.write('a.md', {}, { adopted: false });
  await expect(client.write('a.md')).rejects.toMatchObject({ exitCode: 2 });
  await client.end(used(9));
  delete process.env.GOVERNANCE_DATABASE_URL;
  expect((await world.state()).runs).toMatchObject([{ tokens: 9 }]);
});

test('the summary changes no answer', async () => {
  const who = fc.nat(1);
  const file = fc.constantFrom('a.md', 'src/b.md');
  const step = fc.oneof(
    { weight: 6, arbitrary: fc.tuple(fc.constantFrom('write', 'read'), who, file, fc.nat(12)) },
    { weight: 2, arbitrary: fc.tuple(fc.constantFrom('claim', 'claim', 'release', 'end', 'resume'), who, file) },
    { weight: 1, arbitrary: fc.tuple(fc.constant('pass'), who, fc.constantFrom(MINUTE, 61 * MINUTE)) },
  );
  async function play(steps, summarized) {
    const world = await sqliteWorld(
      'governance: { budget: { max_tokens: 100, warn_at: 0.6 }, escalation: { on_budget_warn: pause } }',
    );
    const homes = [world.repository, await addWorktree(world, 'other')];
    const names = ['main-worktree', 'worktrees/other'];
    const clients = homes.map((home, index) => startClient(world, `s${index}`, home));
    const totals = [0, 0];
    const answers = [];
    for (const [kind, index, what, tokens = 0] of steps) {
      if (!summarized) new LiveFiles(world.repository).replaceSummary(undefined);
      const [client, agent, usage] = [
        clients[index],
        world.as(names[index]),
        used((totals[index] += tokens), '0.00', names[index]),
      ];
      const actions = {
        write: () => client.write(what, usage),
        read: () => client.read(usage),
        end: () => client.end(usage),
        claim: () => agent.claim(what),
        release: () => agent.release(what),
        resume: () => world.as().resume(),
        pass: () => world.pass(what),
      };
      answers.push(
        await actions[kind]().then(
          () => 'passed',
          ({ message }) => message.replace(/ until [^]*/, ''),
        ),
      );
    }
    const { runs, spending, stop } = await world.state();
    return { answers, runs, spending, stop: stop?.reason, holders: await world.holders() };
  }
  await fc.assert(
    fc.asyncProperty(fc.array(step, { minLength: 40, maxLength: 40 }), async (steps) => {
      expect(await play(steps, true)).toEqual(await play(steps, false));
    }),
    { seed: 16, numRuns: 4, endOnFailure: true },
  );
});
