// The shipped workflows, under the tools that read them. `.ci/run` installs act, actionlint and Node 24.
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { TOKEN } from '../support/github.js';
import { Hub } from '../support/hub.js';
import { ROOT, Repo, tempDir } from '../support/repo.js';
import { documentText, swap } from '../support/samples.js';

const tools = process.env.GOVERNANCE_TEST_TOOLS;
const withTools = tools ? test : test.skip;
const env = { PATH: `${tools}${path.delimiter}${process.env.PATH}`, ACT_DISABLE_VERSION_CHECK: '1' };

withTools('actionlint passes on every workflow', () => {
  const files = ['examples/workflows', '.github/workflows'].flatMap((folder) =>
    fs.readdirSync(path.join(ROOT, folder)).map((name) => `${folder}/${name}`),
  );
  expect(new Repo(ROOT).spawn('actionlint', files, { env })).toMatchObject({ status: 0, output: '' });
});

withTools('the built Action runs under act on Node 24, fails a broken document and reviews it', async () => {
  expect(spawnSync('node', ['--version'], { env, encoding: 'utf8' }).stdout).toMatch(/^v24\./);
  const shipped = fs.readFileSync(path.join(ROOT, 'examples/workflows/governance.yml'), 'utf8');
  const steps =
    'uses: ./.reviewer\n        id: gate\n      - if: always()\n        run: echo "verdict=${{ steps.gate.outputs.verdict }}"';
  const hub = await Hub.with({
    '.github/workflows/gate.yml': swap(shipped, 'uses: OWNER/governance-reviewer@REF', () => steps),
  });
  const pull = hub.pull('doc', { 'GOVERNANCE.md': swap(documentText(), '- Output: a packing list\n', '') });
  const workspace = hub.checkout(pull.head.sha);
  for (const name of ['action.yml', 'dist/action'])
    fs.cpSync(path.join(ROOT, name), workspace.path(`.reviewer/${name}`), { recursive: true });
  const event = path.join(tempDir(), 'event.json');
  fs.writeFileSync(
    event,
    JSON.stringify({ action: 'opened', pull_request: pull, repository: { default_branch: 'main' } }),
  );

  const variables = {
    GITHUB_API_URL: hub.github.url,
    GITHUB_SERVER_URL: hub.github.url,
    GITHUB_GRAPHQL_URL: `${hub.github.url}/graphql`,
    GITHUB_REPOSITORY: 'acme/shop',
  };
  const { status, output } = await workspace.start(
    'act',
    [
      'pull_request',
      '-P',
      'ubuntu-latest=-self-hosted',
      '--action-offline-mode',
      '--no-cache-server',
      '--eventpath',
      event,
      '--secret',
      `GITHUB_TOKEN=${TOKEN}`,
      ...Object.entries(variables).flatMap(([name, value]) => ['--env', `${name}=${value}`]),
    ],
    { env },
  );
  expect(output).toContain('verdict=fail');
  expect(status).toBe(1);
  expect(hub.github.verdicts).toMatchObject([{ sha: pull.head.sha, context: 'governance', state: 'failure' }]);
  expect(hub.github.reviewComments).toMatchObject([
    { path: 'GOVERNANCE.md', body: expect.stringContaining('declares no output') },
  ]);
});
