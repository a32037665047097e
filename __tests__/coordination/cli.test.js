import fs from 'node:fs';
import path from 'node:path';
import { hasStore } from '../../src/coordination/store/presence.ts';
import { tempDir } from '../support/repo.js';
import { onBothStores, sqliteWorld, until } from './world.js';

const POLICY = '.github/governance.yml';

onBothStores((create) => {
  test('a holder lives while its process does, and its claims free themselves when that is killed', async () => {
    const world = await create('governance: { heartbeat: { interval_ms: 100, dead_after_ms: 2500 } }');
    const { child: job } = world.repo.start(process.execPath, ['-e', 'process.stdin.resume()']);
    const beating = world.start(['heartbeat', '--agent', 'a', '--while', String(job.pid)]);
    try {
      await until(async () => (await world.state()).agents.length > 0);
      await world.as('a').claim('a.md');
      await world.as('silent').claim('b.md');
      await until(async () => !('b.md' in (await world.holders())));
      expect(await world.holders()).toEqual({ 'a.md': 'a' });
    } finally {
      job.kill('SIGKILL');
    }
    expect(await beating).toMatchObject({ status: 0, output: '' });
    await world.pass(2500);
    expect(world.run(['claim', 'a.md', '--agent', 'b']).status).toBe(0);
  });
});

test.each([
  [['spend', '-1'], /"-1" is not a cost/],
  [['spend', '0x10'], /not a cost/],
  [['spend', '1', '--tokens', '1.5'], /not a number of tokens/],
  [['spend'], /nothing to record/],
  [['claim', 'a.md', '../b.md'], /outside the repository/],
  [['claim', '.git/config'], /not a path inside/],
  [['claim', 'a.md', '--ttl', '0'], /not a time to live/],
  [['claim', 'a.md', '--agent', ' '], /not a name for an agent/],
  [['release'], /not clear what to release/],
  [['vote', 'deploy', '--commit', 'nowhere'], /not a commit/],
  [['events', '--after', 'x'], /whole number/],
  [['heartbeat', '--while', '0'], /No process/],
])('%j is an error and changes nothing', async (args, message) => {
  const world = await sqliteWorld();
  expect(world.run(args)).toMatchObject({ status: 2, stderr: expect.stringMatching(message) });
  expect(hasStore(world.repository.stateDirectory)).toBe(false);
});

test('paths are read from where the caller stands, and through links', async () => {
  const world = await sqliteWorld(undefined, { 'src/a.ts': '', 'AGENTS.md': '' });
  const link = path.join(tempDir(), 'link');
  fs.symlinkSync(world.repo.dir, link);
  fs.symlinkSync('AGENTS.md', world.repo.path('CLAUDE.md'));
  const typed = ['a.ts', '../CLAUDE.md', `${link}/docs/v1.2/`, 'lib\\*.ts', 'task:../1'];
  expect(world.repo.json('claim', ...typed, '-C', `${link}/src`).claims.map(({ resource }) => resource)).toEqual([
    'src/a.ts',
    'AGENTS.md',
    'docs/v1.2/**',
    'src/lib/*.ts',
    'task:../1',
  ]);
});

test("limits come from the base's policy", async () => {
  const world = await sqliteWorld('governance: { budget: { max_cost: 1 } }');
  world.repo.branch('loosen', { [POLICY]: 'governance: { budget: { max_cost: 100 } }' });
  const { status, stdout } = world.run(['spend', '2', '--format', 'json']);
  expect([status, JSON.parse(stdout).run]).toEqual([1, expect.objectContaining({ cost: '2.00', maxCost: '1.00' })]);
  expect(world.run(['claims']).stdout).toMatch(/2\.00 of 1\.00 used.*governance resume/);
  expect(world.run(['resume']).stdout).toMatch(/starts again from zero/);
});

test('--agent names the caller before GOVERNANCE_AGENT does, and claims lists each holder', async () => {
  const world = await sqliteWorld('governance: { heartbeat: {} }');
  const env = { GOVERNANCE_AGENT: 'from-env' };
  expect(world.run(['claim', 'a.md'], { env }).stdout).toMatch(/60 s of silence.*heartbeat --agent from-env --while/);
  world.run(['claim', 'b.md', '--agent', 'from-flag', '--ttl', '90m'], { env });
  expect(world.run(['claims']).stdout).toMatch(
    /^from-env holds 1 claim .*\n {2}a\.md +expires in \d+ min\nfrom-flag holds 1 claim .*\n {2}b\.md +expires in 90 min/,
  );
  expect(world.run(['heartbeat', '--leave'], { env }).stdout).toMatch(/released a\.md.*signed off/);
});
