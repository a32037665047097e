// The two interfaces that are not a plain command: the Action, against the fake GitHub, and the MCP server.
import fs from 'node:fs';
import path from 'node:path';
import { Client } from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import { FakeGitHub, TOKEN } from '../__tests__/support/github.js';
import { git, importCommits, proposalPath, proposalText, write } from './generate.js';
import { CLI, ENV, ROOT, WORK, median, race } from './measure.js';

/**
 * Runs the Action on the branch `change`, each time in a new depth-1 checkout. Each of 200 other open pull requests has a
 * proposal and a source file, and four of them collide with this one.
 */
export async function timeAction(source, rounds) {
  const [origin, cwd] = ['origin.git', 'checkout'].map((name) => path.join(WORK, name));
  fs.rmSync(origin, { recursive: true, force: true });
  git(WORK, ['clone', '--quiet', '--bare', source, origin]);
  // Git walks a history by its dates, so no commit may be older than its parent.
  const now = Math.floor(Date.now() / 1000);
  const own = { ref: 'refs/heads/change', from: 'refs/heads/change^0', files: { 'src/shared.ts': 'ours\n' } };
  importCommits(origin, [own], now);
  const github = await new FakeGitHub(origin).start();
  const pull = github.openPull({ branch: 'change', sha: git(origin, ['rev-parse', 'change']) });
  pull.updated_at = new Date().toISOString();
  const others = Array.from({ length: 200 }, (_, index) => ({
    ref: `refs/pull/${github.openPull({ branch: `other-${index}`, sha: pull.head.sha }).number}/head`,
    from: 'refs/heads/main^0',
    files: {
      [proposalPath(`other-${index}`)]: proposalText({ targets: [`src/other-${index}.ts`], seed: index + 2 }),
      [index % 50 === 0 ? 'src/shared.ts' : `src/other-${index}.ts`]: `${index}\n`,
    },
  }));
  importCommits(origin, others, now);
  write(WORK, { 'event.json': JSON.stringify({ pull_request: pull, repository: { default_branch: 'main' } }) });
  const env = {
    'INPUT_GITHUB-TOKEN': TOKEN,
    GITHUB_API_URL: github.url,
    GITHUB_SERVER_URL: github.url,
    GITHUB_REPOSITORY: 'acme/shop',

    GITHUB_EVENT_NAME: 'pull_request',
    GITHUB_ACTOR: 'author',
    GITHUB_EVENT_PATH: path.join(WORK, 'event.json'),
    RUNNER_TEMP: path.join(cwd, '.git'),
  };
  const before = () => {
    Object.assign(github, { requests: [], comments: [], reviewComments: [] });
    fs.rmSync(cwd, { recursive: true, force: true });
    git(WORK, ['clone', '--quiet', '--depth=1', '--branch=change', `file://${origin}`, cwd]);
  };
  try {
    const [result] = await race(
      [
        {
          name: 'the Action',
          args: [path.join(ROOT, 'dist/action/index.cjs')],
          cwd,
          env,
          before,
          expect: /^exit 0(?=[^]*proposal-(overlap|conflict))[^]*this change and #2, #52, #102 and #152/,
        },
      ],
      rounds,
    );
    return { ...result, requests: github.requests.length };
  } finally {
    github.stop();
  }
}

export const MCP_CALLS = [
  ['status', { slug: 'measured' }],
  ['check', {}],
  ['review', {}],
  ['context', { paths: ['CLAUDE.md'] }],
  ['claim', { resources: ['src/measured.ts'] }],
];

/** The median time of each tool call to one running server. */
export async function timeMcp(cwd, rounds) {
  const client = new Client({ name: 'bench', version: '0' });
  await client.connect(new StdioClientTransport({ command: process.execPath, args: [CLI, 'mcp'], cwd, env: ENV }));
  const results = [];
  try {
    for (const [name, input] of MCP_CALLS) {
      const times = [];
      for (let round = 0; round <= rounds; round++) {
        const started = performance.now();
        const { isError, content } = await client.callTool({ name, arguments: input });
        if (isError) throw new Error(`The MCP tool ${name} failed: ${content[0].text}`);
        times.push(performance.now() - started);
      }
      results.push(median(times.slice(1)));
    }
  } finally {
    await client.close();
    forgetClaims(cwd);
  }
  return results;
}

/** With a store, the guard and the hooks do more, so each measure starts without one. */
export function forgetClaims(cwd) {
  for (const suffix of ['', '-wal', '-shm'])
    fs.rmSync(path.join(cwd, `.git/governance/authority.db${suffix}`), { force: true });
}
