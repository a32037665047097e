// Whatever keeps a client from running the guard, `doctor` must fail.
import { Agent, withClients } from './support/agent.js';
import { CLIENTS } from './support/drivers.js';
import { ROADMAP, ROADMAP_TEXT, adopt } from './support/project.js';

const withSetting = (repo, file, setting) => ({
  [file]: JSON.stringify({ ...JSON.parse(repo.read(file)), ...setting }),
});

/** Has the client try a write that the guard refuses, and then asks `doctor`. */
async function attempt(client, options, change = () => ({})) {
  const { repo } = adopt([client], { mcp: false });
  repo.write(change(repo));
  const agent = await Agent.start(client, repo, { writable: [repo.dir], ...options });
  expect(await agent.shell(`echo '- More' >> '${repo.path(ROADMAP)}'`)).toMatch(/status=0|proposal/);
  await agent.finish();
  const { status, stdout } = agent.runAsUser('doctor');
  return { guarded: repo.read(ROADMAP) === ROADMAP_TEXT, status, stdout };
}

withClients('the guard is never off in silence', () => {
  test.each(CLIENTS)('%s, started in a subfolder', async (client) => {
    const result = await attempt(client, { folder: 'src' });
    // This is also the proof that `doctor` can pass in these repositories.
    expect(result).toMatchObject(
      result.guarded ? { status: 0 } : { status: 1, stdout: expect.stringMatching(/folder/) },
    );
  });

  test.each([
    ['codex', 'in a folder that is not trusted', /trust/, { trusted: [] }],
    ['codex', 'with hooks that were never reviewed', /\/hooks/, { reviewed: [] }],
    ['gemini', 'in a folder that is not trusted', /trust/, { trusted: [], args: ['--skip-trust'] }],
    ['copilot', 'in a folder that is not trusted', /trust/, { trusted: [] }],
    [
      'claude',
      "with its user's switch",
      /disableAllHooks/,
      { files: { '.claude/settings.json': { disableAllHooks: true } } },
    ],
    ['codex', 'with its switch', /features/, {}, () => ({ '.codex/config.toml': '[features]\nhooks = false\n' })],
    [
      'gemini',
      'with its switch',
      /hooksConfig/,
      {},
      (repo) => withSetting(repo, '.gemini/settings.json', { hooksConfig: { enabled: false } }),
    ],
    [
      'copilot',
      "with Claude Code's switch",
      /disableAllHooks/,
      {},
      () => ({ '.claude/settings.local.json': '{ "disableAllHooks": true }' }),
    ],
    [
      'copilot',
      "with Claude Code's committed switch",
      /disableAllHooks/,
      {},
      () => ({ '.claude/settings.json': '{ "disableAllHooks": true }' }),
    ],
  ])('%s, %s', async (...[client, , cause, options, change]) => {
    const result = await attempt(client, options, change);
    expect(result).toEqual({ guarded: false, status: 1, stdout: expect.stringMatching(cause) });
  });
});
