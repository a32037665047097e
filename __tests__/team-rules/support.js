import { judgeChange } from '../../src/check/commands/check.ts';
import { parsePolicy } from '../../src/policy/parse.ts';
// A team's rules, from a policy's text to findings.
import '../support/engine.js';
import { withRepository } from '../../src/git/repository.ts';
import { resolveRevisions } from '../../src/git/revisions.ts';
import { dataOf } from '../../src/markdown/yaml-node.ts';
import { parseYaml } from '../../src/markdown/yaml.ts';
import { composePolicy } from '../../src/policy/compose.ts';
import { compare } from '../../src/git/comparison.ts';
import { loadEngine } from '../../src/policy/rules/patterns.ts';

export const compile = await loadEngine();

export function compose(text, copy) {
  const reading = { source: text, doubts: [] };
  const composed = composePolicy(parseYaml(text), reading, { compile, copy });
  return { ...composed, settings: dataOf(composed.root), doubts: reading.doubts };
}

/** As it comes back from the cache. */
export function policyOf(text) {
  const { policy, problems } = parsePolicy(text, { compile });
  expect(problems).toBeUndefined();
  return JSON.parse(JSON.stringify(policy));
}

/** A policy whose one rule is `ours`, on line 4. */
export const withRule = (rule) =>
  `roles: { dba: [ana, ben], ops: [my-org/ops], empty: [] }\nagents: [helper]\nrules:\n  ours: ${rule}\n`;

export function judge(repo, text, { side = 'worktree', branch, ...occasion } = {}) {
  const policy = policyOf(text);
  return withRepository(repo.dir, async (repository) => {
    const comparison = await compare(repository, await resolveRevisions(repository), side, branch);
    const options = { policy, occasion, only: occasion.only, reviews: occasion.github?.reviews };
    const { report } = await judgeChange(repository, comparison, options);
    const ids = ['outside-authority', 'outside-initiative', ...policy.teamRules.map(({ id }) => id)];
    return { findings: report.findings.filter(({ rule }) => ids.includes(rule)), decisions: report.decisions };
  });
}

const accountOf = (login) => ({ login, bot: login.endsWith('[bot]') });

/** What the Action knows of a pull request. `changed` holds the files that differ from what was approved. */
export function onGitHub({
  author = 'eve',
  base = 'main',
  approvals = [],
  changed = [],
  teams = [],
  hiddenTeams = [],
  ...pull
} = {}) {
  const standing = { canWrite: true, teams, hiddenTeams };
  const reviews = {
    author: accountOf(author),
    reviews: approvals.map((login) => ({ user: accountOf(login), state: 'APPROVED', body: '', commit: 'seen' })),
    standings: new Map(approvals.map((login) => [login, standing])),
    sinceReview: new Map(approvals.map((login) => [login, { changed, newCommits: true }])),
    outdated: [],
  };
  return {
    account: accountOf(author),
    base,
    pull: { title: 'Work', body: '', labels: [], draft: false, ...pull },
    reviews: async () => reviews,
    standingOf: async () => standing,
  };
}

export const lines = (count, text = 'line') => Array.from({ length: count }, (_, n) => `${text} ${n}\n`).join('');

/** "severity path:line" for each finding. */
export const places = ({ findings }) =>
  findings.map(({ severity, path, line }) => `${severity} ${path}${line ? `:${line}` : ''}`);
