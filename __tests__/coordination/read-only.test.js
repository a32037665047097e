import { spawnSync } from 'node:child_process';
import { CLI, Repo, tempDir } from '../support/repo.js';
import { PLAN, adopted } from '../support/samples.js';
import { sqliteWorld } from './world.js';

/** Permissions bind root only in a user namespace in which it has no privileges. */
const UNPRIVILEGED = process.getuid?.() === 0 ? ['unshare', '--user'] : ['env'];
const canRun = spawnSync(UNPRIVILEGED[0], [...UNPRIVILEGED.slice(1), 'true']).status === 0;

(canRun ? describe : describe.skip)('where .git is read-only', () => {
  function runReadOnly({ repo }, args, options) {
    repo.spawn('chmod', ['-R', 'a-w', '.git']);
    const result = repo.spawn(UNPRIVILEGED[0], [...UNPRIVILEGED.slice(1), process.execPath, CLI, ...args], options);
    repo.spawn('chmod', ['-R', 'u+w', '.git']);
    return result;
  }

  test('claim points to MCP, with a store and without', async () => {
    const world = await sqliteWorld();
    for (const file of ['a.md', 'b.md']) {
      const { status, stderr } = runReadOnly(world, ['claim', file]);
      expect([status, stderr]).toEqual([2, expect.stringMatching(/cannot be written[^]*MCP/)]);
      expect(stderr).not.toMatch(/delete/);
      await world.as().claim(file);
    }
  });

  test('a refusal reaches the log through the temporary folder, or says that it will not', () => {
    const repo = Repo.with(adopted());
    const tool_input = { file_path: repo.path(PLAN), content: 'x' };
    const input = JSON.stringify({ hook_event_name: 'PreToolUse', cwd: repo.dir, tool_name: 'Write', tool_input });
    const env = { TMPDIR: tempDir() };
    const { status, stderr } = runReadOnly({ repo }, ['guard'], { input, env });
    expect([status, stderr]).toEqual([2, expect.not.stringMatching(/missing from|edit is kept/)]);
    expect(repo.run(['log'], { env }).stdout).toMatch(/Refused \(1\)\n.*guard.*docs\/roadmap.md/);
    expect(runReadOnly({ repo }, ['guard'], { input, env: { TMPDIR: repo.path('.git') } })).toMatchObject({
      status: 2,
      stderr: expect.stringContaining('missing from "governance log"'),
    });
  });

  test('claims are listed and respected, and other writes are allowed', async () => {
    const world = await sqliteWorld();
    await world.as('other').claim('taken.md');
    expect(runReadOnly(world, ['claims']).stdout).toMatch(/other holds 1 claim/);
    const write = (file) => {
      const tool_input = { file_path: world.repo.path(file), content: 'x' };
      const payload = { hook_event_name: 'PreToolUse', cwd: world.repo.dir, tool_name: 'Write', tool_input };
      return runReadOnly(world, ['guard'], { input: JSON.stringify(payload), env: { TMPDIR: tempDir() } });
    };
    expect(write('free.md').status).toBe(0);
    expect(write('taken.md')).toMatchObject({ status: 2, stderr: expect.stringMatching(/claimed by other/) });
  });
});
