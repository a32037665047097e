// A repository that has adopted the tool for some coding agents, as a team would have it.
import { Repo, tempDir } from '../../support/repo.js';

export const ROADMAP = 'ROADMAP.md';
export const ROADMAP_TEXT = '# Roadmap\n\n## Now\n\n- Search\n';

/** Gives the clone, on a branch of its own, and its `origin`. `governance` is that part of the policy. */
export function adopt(clients, { governance, mcp = true, files } = {}) {
  const repo = Repo.with({ [ROADMAP]: ROADMAP_TEXT, 'src/app.js': 'export const app = 1;\n', ...files });
  const init = repo.run(['init', '--yes', ...(mcp ? ['--mcp'] : []), '--agent', ...clients]);
  if (init.status !== 0) throw new Error(`governance init: ${init.output}`);
  repo.commit(governance && { '.github/governance.yml': `governance: ${JSON.stringify(governance)}\n` }, 'Adopt');
  const origin = repo.addRemote();
  repo.git('remote', 'set-head', 'origin', 'main');
  return { repo: repo.branch('work'), origin };
}

/** A claim by an agent that is none of the clients. */
export const rivalClaims = (repo, resource) => repo.run(['claim', resource, '--agent', 'rival']);

/** The agent that holds each resource. */
export const holders = (repo) =>
  Object.fromEntries(repo.json('claims').claims.map(({ resource, agent }) => [resource, agent]));

/** What Codex's sandbox must open for git to commit and push in a worktree. */
export const gitFolders = (repo, origin) => [
  ...new Set([
    ...repo.git('rev-parse', '--path-format=absolute', '--git-dir', '--git-common-dir').split('\n'),
    origin.dir,
  ]),
];

/** A linked worktree on a new branch. */
export function addWorktree(repo, branch) {
  const worktree = new Repo(`${tempDir()}/${branch}`);
  repo.git('worktree', 'add', '--quiet', '-b', branch, worktree.dir, 'main');
  return worktree;
}
