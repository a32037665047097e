import { passes, refuses, shell } from '../guard/support.js';
import { connect } from '../mcp/client.js';
import { onBothStores, sqliteWorld } from './world.js';

onBothStores((create) => {
  test("a person frees others' claims, the log names that person, and each holder is told", async () => {
    const world = await create();
    world.repo.git('config', 'user.name', 'Team Lead');
    await world.as('api').claim('src/api', 'task:42');
    await world.as('web').claim('web.md');
    const { status, stdout } = world.run(['release', '--force', 'src/api/', 'web.md', 'none.md', '--reason', 'Stuck.']);
    expect([status, stdout]).toEqual([0, expect.stringMatching(/Freed src\/api, which api held[^]*Nobody held none/)]);
    expect(await world.holders()).toEqual({ 'task:42': 'api' });
    expect(await world.events('claim.released')).toMatchObject([
      {
        agent: 'api',
        message: 'Team Lead freed src/api, which api held: Stuck.',
        data: { resources: ['src/api'], forcedBy: 'Team Lead', reason: 'Stuck' },
      },
      { agent: 'web' },
    ]);
    // Unlike a claim that was lost by silence, it does not come back with the next write.
    await world.as('api').write('src/api/a.ts');
    expect(await world.as('api').heartbeat()).toMatchObject({
      claims: [{ resource: 'task:42' }],
      notices: [expect.stringMatching(/A person freed your claim on src\/api/)],
    });
    expect((await world.state()).agents.map(({ name }) => name)).toEqual(['api', 'web']);
  });
});

test('part of a claim frees nothing, and the fix works', async () => {
  const world = await sqliteWorld();
  await world.as('api').claim('src/api', 'a.md');
  const { status, stderr } = world.run(['release', '--force', 'a.md', 'src/api/users.ts']);
  expect([status, stderr]).toEqual([1, expect.stringMatching(/api holds src\/api\. Nothing was freed/)]);
  expect(world.run(/governance (release .*)/.exec(stderr)[1].split(' ')).status).toBe(0);
  expect(await world.holders()).toEqual({ 'a.md': 'api' });
});

test('an agent may not force, whatever shows that it is one', async () => {
  const world = await sqliteWorld('agents: [helper]\nroles: { lead: [lead-login] }');
  await world.as('api').claim('a.md');
  const force = (args, env) => world.run(['release', '--force', 'a.md', ...args], { env });
  for (const [result, sign] of [
    [force([], { CLAUDECODE: '1' }), 'CLAUDECODE is set'],
    [force(['--agent', 'lead-login'], { GOVERNANCE_AGENT: 'web' }), 'GOVERNANCE_AGENT is web'],
    [force(['--agent', 'helper']), "helper is an agent's name"],
    [force(['--agent', 'api']), "api is an agent's name"],
  ]) {
    expect(result).toMatchObject({ status: 1, stderr: expect.stringContaining(sign) });
  }
  const server = await connect(world.repo);
  expect(await server.refused('release', { resources: ['a.md'], force: true })).toMatch(/force/);
  expect(await world.holders()).toEqual({ 'a.md': 'api' });
  expect(force(['--agent', 'lead-login']).stdout).toMatch(/lead-login did this/);
});

test('the guard refuses --force in a shell, and lets an agent release its own claims', async () => {
  const { repo } = await sqliteWorld('{}');
  for (const command of ['governance release --force a.md', 'env -i npx governance -C . release a.md --force'])
    await refuses(shell(repo, command), /Only a person frees another's claim/);
  await passes(shell(repo, 'governance release a.md'));
});

test.each([
  [['--force'], /needs the claims to free/],
  [['--force', '--all'], /cannot be used with/],
  [['a.md', '--reason', 'Done'], /only for --force/],
])('release %j is an error', async (args, message) => {
  const world = await sqliteWorld();
  expect(world.run(['release', ...args])).toMatchObject({ status: 2, stderr: expect.stringMatching(message) });
});
