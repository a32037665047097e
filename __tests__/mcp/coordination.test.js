import { onBothStores, until } from '../coordination/world.js';
import { Repo, tempDir } from '../support/repo.js';
import { connect } from './client.js';

const LIMITS = `
roles: { lead: [lead-1] }
governance: { budget: { max_cost: 1 }, approval: { required_for: [deploy], approvers: [lead] } }`;

onBothStores((create) => {
  test('two agents on one connection name themselves, and exclude each other', async () => {
    const world = await create();
    const { call, refused } = await connect(world.repo, world.env);
    const race = await Promise.allSettled(['one', 'two'].map((agent) => call('claim', { resources: ['src'], agent })));
    const winner = race.find(({ value }) => value).value.agent;
    const loser = winner === 'one' ? 'two' : 'one';
    expect(race.find(({ reason }) => reason).reason.message).toContain(`claimed by ${winner}`);
    expect(await refused('release', { resources: ['src'], agent: loser })).toContain(`${winner} holds src`);
    expect((await call('release', { agent: winner })).released).toEqual(['src']);
    await call('claim', { resources: ['src/a.ts'], agent: loser });
    expect((await call('claims')).claims).toMatchObject([{ resource: 'src/a.ts', agent: loser }]);
  });

  test('a silent agent keeps its claims while its server is up, and loses them after', async () => {
    const world = await create('governance: { heartbeat: { interval_ms: 100, dead_after_ms: 2500 } }');
    const { call, close } = await connect(world.repo, { ...world.env, GOVERNANCE_AGENT: 'builder' });
    await call('claim', { resources: ['a.md'] });
    await call('claim', { resources: ['b.md'], agent: 'helper' });
    await call('spend', { tokens: 1, agent: 'idle' });
    await world.as('serverless').claim('c.md');
    await until(async () => !('c.md' in (await world.holders())));
    expect(await world.holders()).toEqual({ 'a.md': 'builder', 'b.md': 'helper' });
    await close();
    await world.pass(2500);
    expect(await world.holders()).toEqual({});
    expect((await world.events('heartbeat')).map(({ agent }) => agent)).toEqual(['serverless', 'builder', 'helper']);
    expect(await world.events('agent.left')).toMatchObject([{ agent: 'idle' }]);
  });

  test("a call from a linked worktree has that worktree's files and name, and the clone's claims", async () => {
    const world = await create();
    const worktree = `${tempDir()}/side`;
    world.repo.git('worktree', 'add', '--quiet', '--detach', worktree);
    new Repo(worktree).write({ 'docs/initiatives/idea/research/notes.md': 'Notes.\n' });
    const { call, refused } = await connect(world.repo, world.env);
    expect((await call('status')).initiatives).toEqual([]);
    expect((await call('status', { worktree })).initiatives).toMatchObject([{ slug: 'idea' }]);
    await call('claim', { resources: [`${worktree}/a.md`], worktree });
    expect(await refused('claim', { resources: ['a.md'] })).toMatch(/claimed by worktrees\/side/);
    expect(await refused('status', { worktree: Repo.with().dir })).toMatch(/is not a worktree of/);
  });

  test('spending, votes and events are the same as on the command line', async () => {
    const world = await create(LIMITS);
    const { call, refused } = await connect(world.repo, world.env);
    expect(await refused('vote', { action: 'deploy', agent: 'Lead-1' })).toMatch(/a person must act/);
    expect((await call('vote', { action: 'deploy' })).open).toBe(false);
    world.run(['vote', 'deploy', '--agent', 'lead-1']);
    expect((await call('gate', { action: 'deploy' })).open).toBe(true);

    const { cursor } = await call('events');
    expect(await refused('spend', { cost: -1 })).toMatch(/not a cost/);
    await call('spend', { cost: 0.1 });
    expect((await call('spend', { cost: '0.7' })).run).toMatchObject({ cost: '0.80', state: 'warning' });
    expect(await refused('spend', { cost: 0.2 })).toMatch(/Recorded.*budget is spent[^]*governance resume/);
    expect((await call('events', { after: cursor })).events.map(({ type }) => type).join(' ')).toBe(
      'spend.recorded spend.recorded budget.warning spend.recorded budget.exceeded',
    );
  });

  test('any call tells an agent what it lost', async () => {
    const world = await create('governance: { heartbeat: { dead_after_ms: 86400000 } }');
    const { call } = await connect(world.repo, world.env);
    await call('claim', { resources: ['a.md'], ttl: '10m' });
    await world.pass(600_000);
    expect((await call('status')).notices).toEqual([expect.stringMatching(/lease on a\.md ran out/)]);
  });
});

test('only a tool that never removes or overwrites anything is hinted not to be destructive', async () => {
  const { tools } = await connect(Repo.with());
  const hints = Object.fromEntries(tools.map(({ name, annotations }) => [name, annotations]));
  const writes = (destructiveHint, idempotentHint) => ({ readOnlyHint: false, destructiveHint, idempotentHint });
  expect(hints).toMatchObject({
    claim: writes(false, true),
    gate: writes(false, true),
    spend: writes(false, false),
    next: writes(false, false),
    archive: writes(true, true),
    rename: writes(true, false),
    release: writes(true, true),
    vote: writes(true, true),
    set_status: writes(true, true),
    submit: writes(true, true),
    propose: writes(true, false),
  });
  for (const name of ['claims', 'events', 'context', 'status', 'review', 'check', 'collisions'])
    expect(hints[name]).toMatchObject({ readOnlyHint: true, destructiveHint: false });
  expect(tools.filter(({ annotations }) => annotations.openWorldHint !== false)).toEqual([]);
});
