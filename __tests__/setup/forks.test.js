// What init wrote, and nothing more, under act and actionlint.
import path from 'node:path';
import { TOKEN } from '../support/github.js';
import { Hub } from '../support/hub.js';
import { Repo } from '../support/repo.js';
import { init } from './support.js';

const tools = process.env.GOVERNANCE_TEST_TOOLS;
const env = { PATH: `${tools}${path.delimiter}${process.env.PATH}`, ACT_DISABLE_VERSION_CHECK: '1' };

(tools ? test : test.skip)("a fork's pull request gets its status from the copied Action", async () => {
  const hub = await Hub.with({ 'ROADMAP.md': '- Search\n', 'package.json': '{ "type": "module" }\n' });
  init(hub.dev);
  const workspace = hub.checkout(hub.push({}).after);
  expect(workspace.spawn('actionlint', [], { env })).toMatchObject({ status: 0, output: '' });

  const pull = hub.pull('fork', { 'ROADMAP.md': '- Export\n' }, { author: 'stranger' });
  const event = {
    repository: { default_branch: 'main' },
    workflow_run: {
      event: 'pull_request',
      head_sha: pull.head.sha,
      head_repository: { full_name: 'stranger/shop' },
      pull_requests: [],
    },
  };
  const variables = [
    `GITHUB_API_URL=${hub.github.url}`,
    `GITHUB_SERVER_URL=${hub.github.url}`,
    `GITHUB_GRAPHQL_URL=${hub.github.url}/graphql`,
    'GITHUB_REPOSITORY=acme/shop',
  ];
  const options = [
    ['--platform', 'ubuntu-latest=-self-hosted', '--action-offline-mode', '--no-cache-server'],
    ['--eventpath', new Repo().write({ 'event.json': JSON.stringify(event) }).path('event.json')],
    ['--secret', `GITHUB_TOKEN=${TOKEN}`],
    ...variables.map((variable) => ['--env', variable]),
  ];
  const { output } = await workspace.start('act', ['workflow_run', ...options.flat()], { env });
  expect(output).toContain('direct-edit');
  expect(hub.github.verdicts).toMatchObject([{ sha: pull.head.sha, context: 'governance', state: 'failure' }]);
});
