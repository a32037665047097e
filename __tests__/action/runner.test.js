// The shipped workflows, under the tools that read them. `.ci/run` installs act, actionlint and Node 24.
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { init } from '../setup/support.js';
import { TOKEN } from '../support/github.js';
import { Hub } from '../support/hub.js';
import { ROOT, Repo, tempDir } from '../support/repo.js';
import { adopted, documentText, planWith, swap } from '../support/samples.js';

const tools = process.env.GOVERNANCE_TEST_TOOLS;
const withTools = tools ? test : test.skip;
const env = { PATH: `${tools}${path.delimiter}${process.env.PATH}`, ACT_DISABLE_VERSION_CHECK: '1' };

withTools('actionlint passes on every workflow', () => {
  const files = ['examples/workflows', '.github/workflows'].flatMap((folder) =>
    fs.readdirSync(path.join(ROOT, folder)).map((name) => `${folder}/${name}`),
  );
  expect(new Repo(ROOT).spawn('actionlint', files, { env })).toMatchObject({ status: 0, output: '' });
});

const shipped = (name, steps) =>
  swap(
    fs.readFileSync(path.join(ROOT, 'examples/workflows', name), 'utf8'),
    'uses: OWNER/governance-reviewer@REF',
    () => steps,
  );

/** Runs the workflows of a commit under act, with the built Action in `.reviewer`. */
function act(hub, commit, eventName, payload) {
  const workspace = hub.checkout(commit);
  for (const name of ['action.yml', 'dist/action'])
    fs.cpSync(path.join(ROOT, name), workspace.path(`.reviewer/${name}`), { recursive: true });
  const event = path.join(tempDir(), 'event.json');
  fs.writeFileSync(event, JSON.stringify({ ...payload, repository: { default_branch: 'main' } }));
  const variables = {
    GITHUB_API_URL: hub.github.url,
    GITHUB_SERVER_URL: hub.github.url,
    GITHUB_GRAPHQL_URL: `${hub.github.url}/graphql`,
    GITHUB_REPOSITORY: 'acme/shop',
  };
  const options = [
    ['-P', 'ubuntu-latest=-self-hosted', '--action-offline-mode', '--no-cache-server'],
    ['--eventpath', event, '--secret', `GITHUB_TOKEN=${TOKEN}`],
    ...Object.entries(variables).map(([name, value]) => ['--env', `${name}=${value}`]),
  ];
  return workspace.start('act', [eventName, ...options.flat()], { env });
}

withTools('the built Action runs under act on Node 24, fails a broken document and reviews it', async () => {
  expect(spawnSync('node', ['--version'], { env, encoding: 'utf8' }).stdout).toMatch(/^v24\./);
  const steps =
    'uses: ./.reviewer\n        id: gate\n      - if: always()\n        run: echo "verdict=${{ steps.gate.outputs.verdict }}"';
  const hub = await Hub.with({ '.github/workflows/gate.yml': shipped('governance.yml', steps) });
  const pull = hub.pull('doc', { 'GOVERNANCE.md': swap(documentText(), '- Output: a packing list\n', '') });
  const { status, output } = await act(hub, pull.head.sha, 'pull_request', { action: 'opened', pull_request: pull });
  expect(output).toContain('verdict=fail');
  expect(status).toBe(1);
  expect(hub.github.verdicts).toMatchObject([{ sha: pull.head.sha, context: 'governance', state: 'failure' }]);
  expect(hub.github.reviewComments).toMatchObject([
    { path: 'GOVERNANCE.md', body: expect.stringContaining('declares no output') },
  ]);
});

withTools('the copy that init writes runs under act, in a project of ES modules', async () => {
  const hub = await Hub.with({ ...adopted(), 'package.json': '{ "type": "module" }\n' });
  init(hub.dev);
  hub.push({ '.git/hooks': null });
  const pull = hub.pull('edit', planWith('Coupons', 'Vouchers'));
  await act(hub, pull.head.sha, 'pull_request', { action: 'opened', pull_request: pull });
  expect(hub.github.verdicts).toMatchObject([{ sha: pull.head.sha, state: 'failure' }]);
});

withTools.each([
  ['a fork', 'pull_request', 'stranger/shop', 'edit', ['failure']],
  ['Dependabot', 'pull_request', 'acme/shop', 'dependabot/npm/x', ['failure']],
  ['a review', 'pull_request_review', 'acme/shop', 'edit', ['failure']],
  ['a branch that set its own', 'pull_request', 'acme/shop', 'edit', []],
])('the workflow for forks follows a run for %s as it should', async (_, event, full_name, head_branch, states) => {
  const workflow = shipped('governance-forks.yml', 'uses: ./.reviewer');
  const hub = await Hub.with({ ...adopted(), '.github/workflows/governance-forks.yml': workflow });
  const main = hub.head;
  const { head } = hub.pull('edit', planWith('Coupons', 'Vouchers'));
  const workflow_run = {
    event,
    conclusion: 'success',
    head_sha: head.sha,
    head_branch,
    head_repository: { full_name },
  };
  const { status } = await act(hub, main, 'workflow_run', { action: 'completed', workflow_run });
  expect([status, hub.github.verdicts.map(({ state }) => state)]).toEqual([states.length, states]);
});
