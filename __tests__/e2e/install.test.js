// The package as a stranger gets it. This installs libsql from the registry, so only `.ci/run` turns it on.
import fs from 'node:fs';
import path from 'node:path';
import { Client } from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import { NO_TELEMETRY, REFUSED, describeWithTools, push, tool, withDirectEdit } from '../setup/support.js';
import { ENV, ROOT, Repo, tempDir } from '../support/repo.js';

const tools = process.env.GOVERNANCE_TEST_TOOLS;

const SOURCES = {
  'npm pack'() {
    const folder = tempDir();
    return path.join(
      folder,
      new Repo(ROOT).spawn('npm', ['pack', '--silent', '--pack-destination', folder]).stdout.trim(),
    );
  },
  'a git URL': () => `git+file://${ROOT}`,
};

(tools ? describe : describe.skip).each(Object.keys(SOURCES))(
  'installed from %s, with install scripts off',
  (source) => {
    test.each([
      [process.version, process.env.PATH],
      ['v24', `${tools}${path.delimiter}${process.env.PATH}`],
    ])('on Node %s: init, a blocked push, a claim and the MCP server work', async (version, PATH) => {
      const repo = Repo.with({ 'package.json': '{}\n', '.gitignore': 'node_modules\n', 'ROADMAP.md': '- Search\n' });
      // The developer's own npm settings say how to reach the registry.
      const install = repo.spawn(
        'npm',
        ['install', '--save-dev', '--ignore-scripts', '--prefer-offline', SOURCES[source]()],
        { env: process.env },
      );
      expect(install).toMatchObject({ status: 0 });
      const env = { PATH };
      const bin = repo.path('node_modules/.bin/governance');
      expect(repo.spawn('sh', ['-c', 'node --version'], { env }).stdout).toContain(version);

      expect(repo.spawn(bin, ['init', '--yes'], { env })).toMatchObject({ status: 0 });
      repo.commit().addRemote();
      repo.branch('edit', { 'ROADMAP.md': '- Export\n' });
      expect(repo.spawn('git', ['push', 'origin', 'edit'], { env })).toMatchObject({
        status: 1,
        output: expect.stringContaining('direct-edit'),
      });
      expect(repo.spawn(bin, ['explain', 'direct-edit'], { env })).toMatchObject({ status: 0 });
      expect(repo.spawn(bin, ['claim', 'src', '--agent', 'first'], { env })).toMatchObject({ status: 0 });

      const client = new Client({ name: 'stranger', version: '0' });
      await client.connect(
        new StdioClientTransport({ command: bin, args: ['mcp'], cwd: repo.dir, env: { ...ENV, ...env } }),
      );
      const answer = await client
        .callTool({ name: 'claim', arguments: { resources: ['src/a.ts'], agent: 'second' } })
        .finally(() => client.close());
      expect(answer).toMatchObject({ isError: true, content: [{ text: expect.stringContaining('claimed by first') }] });
    });
  },
);

describeWithTools('with the other package managers', () => {
  const COMMANDS = {
    pnpm: { add: ['add', '--save-dev', '--ignore-scripts'], exec: ['exec'] },
    yarn: { add: ['add', '--dev'], exec: [] },
    bun: { add: ['add', '--dev', '--ignore-scripts'], exec: ['run'] },
  };
  let archive, registry;
  beforeAll(() => {
    archive = SOURCES['npm pack']();
    registry = new Repo().spawn('npm', ['config', 'get', 'registry'], { env: process.env }).stdout.trim();
  });

  test.each(Object.keys(COMMANDS))(
    "%s: hooks, the guard and the store work, in a teammate's new worktree too",
    (name) => {
      const repo = Repo.with({
        'package.json': '{}\n',
        '.gitignore': 'node_modules\n.yarn\n.pnp.*\n',
        'yarn.lock': '',
      });
      const env = {
        ...process.env,
        ...NO_TELEMETRY,
        HOME: ENV.HOME,
        npm_config_registry: registry,
        pnpm_config_registry: registry,
        YARN_NPM_REGISTRY_SERVER: registry,
        YARN_UNSAFE_HTTP_WHITELIST: new URL(registry).hostname,
      };
      const manager = (...args) => expect(repo.spawn(tool(name), args, { env })).toMatchObject({ status: 0 });
      manager(...COMMANDS[name].add, `governance-reviewer@file:${archive}`);
      expect(fs.existsSync(repo.path('.pnp.cjs'))).toBe(name === 'yarn');
      manager(...COMMANDS[name].exec, 'governance', 'init', '--yes', '--agent', 'claude');
      withDirectEdit(repo);
      manager(...COMMANDS[name].exec, 'governance', 'doctor');
      expect(push(repo)).toMatchObject(REFUSED);

      // A teammate whose hooks are committed never runs init.
      fs.rmSync(repo.path('.git/governance/command'), { force: true });
      const linked = new Repo();
      repo.git('worktree', 'add', '--quiet', '--detach', linked.dir);
      expect(push(linked)).toMatchObject(REFUSED);
      const launch = (args, options) => linked.spawn('sh', ['.github/governance/run', ...args], options);
      expect(launch(['claim', 'src', '--agent', 'first'])).toMatchObject({ status: 0, stderr: '' });
      const input = JSON.stringify({ tool_name: 'Bash', tool_input: { command: 'touch src/a.ts' } });
      expect(launch(['guard'], { input })).toMatchObject({ status: 2, stderr: expect.stringContaining('first') });
    },
  );
});
