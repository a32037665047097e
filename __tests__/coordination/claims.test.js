import { keepAlive } from '../../src/coordination/commands/heartbeat.ts';
import { onBothStores, refusal } from './world.js';

const MINUTE = 60_000;
const PATIENT = 'governance: { heartbeat: { dead_after_ms: 86400000 } }';
const BEATING = 'governance: { heartbeat: {} }';
const onDeath = (action) => `governance: { escalation: { on_agent_death: ${action} }, heartbeat: {} }`;

onBothStores((create) => {
  test('a claim excludes what is above, under and across it, and nothing else', async () => {
    const world = await create();
    await world.as('a').claim('src/api/**', 'docs/*.md', 'task:7', '문서/계획 1.md');
    const b = world.as('b');
    for (const resource of ['src', '.', 'SRC/api/x.ts', '**/*.ts', 'docs/a*', 'TASK:7', '문서'.normalize('NFD')]) {
      await expect(b.claim(resource)).rejects.toMatchObject(refusal(/claimed by a until \d{4}-/, /governance release/));
    }
    const beside = ['src/api-old/x.ts', 'src/api0', 'src/*.ts', 'docs/*.png', 'docs/a/b.md', 'task:70', 'task:7/1'];
    expect((await b.claim(...beside)).claims).toHaveLength(beside.length);
  });

  test('quotes and wildcards of SQL are plain text', async () => {
    const world = await create();
    const name = `a'); drop table governance_claims; --`;
    await world.as(name).claim("it's/%_.md");
    await world.as('b').claim("it's/ab.md");
    expect(await world.holders()).toEqual({ "it's/%_.md": name, "it's/ab.md": 'b' });
  });

  test('several resources are claimed all or none', async () => {
    const world = await create();
    await world.as('a').claim('b.md');
    await expect(world.as('b').claim('a.md', 'b.md')).rejects.toMatchObject(refusal(/b\.md is claimed by a/));
    expect(await world.holders()).toEqual({ 'b.md': 'a' });
  });

  test('claiming again keeps the lease and publishes nothing', async () => {
    const world = await create();
    const first = await world.as('a').lease('src/', '5h');
    const [again] = (await world.as('a').claim('src/**')).claims;
    expect(again.since).toBe(first.claims[0].since);
    expect(Date.parse(again.expires) - Date.parse(again.since)).toBeGreaterThanOrEqual(300 * MINUTE);
    expect(await world.events('claim')).toHaveLength(1);
  });

  test('only the holder releases a claim, and a refused release changes nothing', async () => {
    const world = await create();
    await world.as('a').claim('src/**');
    const b = world.as('b');
    await b.claim('b.md');
    await expect(b.release('b.md', 'src/**')).rejects.toMatchObject(refusal(/a holds src\/\*\*/));
    await expect(world.as('a').release('src/a.ts')).rejects.toMatchObject(refusal(/itself/, /release 'src\/\*\*'/));
    expect(await world.holders()).toEqual({ 'b.md': 'b', 'src/**': 'a' });
    expect(await world.as('A').release('src', 'c.md')).toMatchObject({ released: ['src/**'], unclaimed: ['c.md'] });
  });

  test("the holder's calls renew a lease, and beats on its behalf do not", async () => {
    const world = await create(PATIENT);
    const a = world.as('a');
    await a.claim('a.md');
    await a.lease('b.md', '3h');
    await world.pass(50 * MINUTE);
    await a.write('other.md');
    await world.pass(50 * MINUTE);
    await keepAlive(a.coordinator, ['a']);
    expect(await world.holders()).toEqual({ 'a.md': 'a', 'b.md': 'a' });
    await world.pass(11 * MINUTE);
    expect(await world.holders()).toEqual({ 'b.md': 'a' });
    expect((await a.heartbeat()).notices).toEqual([expect.stringMatching(/lease on a\.md ran out/)]);
  });

  test('an agent that is beaten for keeps its claims through ten silent minutes', async () => {
    const world = await create(BEATING);
    const a = world.as('a');
    await a.claim('src');
    for (let beat = 0; beat < 20; beat++) {
      await world.pass(MINUTE / 2);
      await keepAlive(a.coordinator, ['a', 'stranger']);
    }
    expect(await world.state()).toMatchObject({ claims: [{ agent: 'a' }], agents: [{ name: 'a', alive: true }] });
  });

  test('a silent agent dies once, and is told once what it lost', async () => {
    const world = await create(BEATING);
    const a = world.as('a');
    await a.claim('a.md', 'task:1');
    await world.pass(MINUTE);
    await world.as('b').claim('a.md');
    await expect(a.claim('a.md')).rejects.toMatchObject(refusal(/claimed by b[^]*lost a\.md and task:1/));
    expect((await a.heartbeat()).notices).toEqual([]);
    expect(await world.events('heartbeat.expired')).toMatchObject([{ agent: 'a', data: { escalation: 'notify' } }]);
    expect(await world.events('agent.returned')).toHaveLength(1);
  });

  test('without a heartbeat in the policy, an agent that only runs commands is held to its lease', async () => {
    const world = await create();
    expect((await world.as('a').lease('a.md', '2h')).claims).toMatchObject([{ freedIfSilent: null }]);
    await world.as('served', { via: 'mcp' }).claim('b.md');
    await world.as('watched').claim('c.md');
    await keepAlive(world.as().coordinator, ['watched']);
    await world.pass(119 * MINUTE);
    expect(await world.holders()).toEqual({ 'a.md': 'a' });
    await world.pass(MINUTE);
    expect(await world.state()).toMatchObject({ claims: [], agents: Array(3).fill({ alive: false }) });
    expect((await world.events('heartbeat.expired')).map(({ agent }) => agent)).toEqual(['served', 'watched']);
    expect(await world.events('agent.left')).toMatchObject([{ agent: 'a' }]);
    expect((await world.as('a').heartbeat()).notices).toEqual([expect.stringMatching(/lease on a\.md ran out/)]);
  });

  test('without auto_release_claims, a dead agent holds on until its lease ends', async () => {
    const world = await create('governance: { heartbeat: { auto_release_claims: false } }');
    await world.as('a').claim('a.md');
    await world.pass(2 * MINUTE);
    expect(await world.state()).toMatchObject({ claims: [{ freedIfSilent: null }], agents: [{ alive: false }] });
    await world.pass(60 * MINUTE);
    expect(await world.holders()).toEqual({});
  });

  test('a dead agent is forgotten after a week', async () => {
    const world = await create(BEATING);
    await world.as('a').claim('a.md');
    await world.pass(8 * 24 * 60 * MINUTE);
    expect((await world.state()).agents).toHaveLength(1);
    expect((await world.state()).agents).toEqual([]);
    expect(await world.transact(({ db }) => db.selectFrom('governance_notices').selectAll().execute())).toEqual([]);
  });

  test('an agent that has left does not die', async () => {
    const world = await create(onDeath('spawn_replacement'));
    await world.as('a').claim('a.md');
    await world.as('b').claim('task:2');
    expect((await world.as('a').leave()).released).toEqual(['a.md']);
    await world.pass(MINUTE);
    expect(await world.events('escalation')).toMatchObject([
      { type: 'escalation.spawn_replacement', agent: 'b', data: { resources: ['task:2'] } },
    ]);
  });

  test('redistribute hands tasks to the least busy live agents, and frees paths', async () => {
    const world = await create(onDeath('redistribute'));
    await world.as('a').claim('task:1', 'task:2', 'task:3', 'src');
    await world.pass(MINUTE / 2);
    await world.as('b').claim('task:9');
    await world.as('c').heartbeat();
    await world.pass(MINUTE / 2);
    expect(await world.holders()).toEqual({ 'task:1': 'c', 'task:2': 'b', 'task:3': 'c', 'task:9': 'b' });
    expect((await world.as('c').heartbeat()).notices).toEqual([expect.stringMatching(/now hold task:1 and task:3/)]);
  });

  test('the agent whose call finds the death can inherit', async () => {
    const world = await create(onDeath('redistribute'));
    await world.as('a').claim('task:1');
    await world.pass(MINUTE);
    expect((await world.as('b').heartbeat()).claims).toMatchObject([{ resource: 'task:1' }]);
  });

  describe('writes', () => {
    test("are refused under another agent's claim, and make nobody an agent", async () => {
      const world = await create(undefined, { 'src/api/a.ts': '' });
      await world.as('a').claim('src/api/*.ts');
      await world.as('a').write('src/api/a.ts');
      await world.as('b').write('src/api/a.md', 'src/b.ts');
      await expect(world.as('b').write('src')).rejects.toMatchObject(refusal(/claimed by a/));
      const many = Array.from({ length: 3000 }, (_, index) => `lib/${index}.ts`);
      await expect(world.as().write(...many, 'src/api/new.ts')).rejects.toMatchObject(
        refusal(/^src\/api\/new\.ts overlaps/, /If you are a, set GOVERNANCE_AGENT/),
      );
      expect((await world.state()).agents).toMatchObject([{ name: 'a' }]);
    });

    test('take back a claim that was lost to silence, if it is still free', async () => {
      const world = await create(BEATING);
      const a = world.as('a');
      await a.claim('src/**', 'docs/**', 'lib/**');
      await world.pass(5 * MINUTE);
      await world.as('b').claim('docs/b.md');
      await a.write('src/a.ts', 'docs/a.md');
      expect(await world.holders()).toEqual({ 'src/**': 'a', 'docs/b.md': 'b' });
      await world.pass(56 * MINUTE);
      await a.write('lib/a.ts', 'src/a.ts');
      expect(await world.holders()).toEqual({ 'src/**': 'a' });
      expect((await a.heartbeat()).notices).toEqual([expect.stringMatching(/lost docs\/\*\* and lib\/\*\*\./)]);
    });

    test("pass under the claims of helpers on the writer's MCP connection", async () => {
      const world = await create();
      await world.as('helper', { via: 'mcp' }).claim('a.md');
      await world.as().write('a.md');
      await expect(world.as('other').write('a.md')).rejects.toMatchObject(refusal(/claimed by helper/));
    });
  });
});
