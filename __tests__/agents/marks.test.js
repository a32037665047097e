import { authorshipOf } from '../../src/agents/marks.ts';

const commit = (message, name = 'Ana', email = 'ana@example.invalid') => ({
  id: '1234567890',
  author: { name, email },
  message,
  merge: false,
});
const markOf = (signs) => authorshipOf(signs, ['helper']).mark;

test.each([
  [
    { commits: [commit('Fix\n\nCo-Authored-By: Claude <NoReply@anthropic.com>')] },
    'commit 1234567 has the mark of Claude Code',
  ],
  [{ commits: [commit('Fix\n\n🤖 Generated with [Claude Code](https://example.invalid)')] }, 'Claude Code'],
  [{ commits: [commit('Squash\n\n* Fix\n\n  co-authored-by: Codex <codex@openai.com>\n\n* More')] }, 'Codex'],
  [{ commits: [commit('Fix', 'Copilot', '198982749+Copilot@users.noreply.github.com')] }, 'Copilot'],
  [{ commits: [commit('Fix'), commit('Fix\n\nMade-with: Cursor')] }, 'Cursor'],
  [{ commits: [commit('Fix', 'Ana (aider)')] }, 'Aider'],
  [{ commits: [commit('Fix'), commit('Fix', 'google-labs-jules[bot]')] }, 'Jules'],
  [{ commits: [commit('Fix\n\nAssisted-by: a model')] }, 'a coding agent'],
  [{ commits: [commit('Bump', 'dependabot[bot]')] }, 'dependabot[bot]'],
  [{ commits: [commit('Fix'), commit('Fix', 'Help', '7+helper@users.noreply.github.com')] }, 'helper'],
  [{ branch: 'devin/fix' }, 'Devin'],
  [{ env: { GEMINI_CLI: '1' } }, 'GEMINI_CLI is set'],
  [{ env: { GOVERNANCE_AGENT: 'triage' } }, 'triage'],
  [{ via: 'mcp' }, 'MCP'],
])('%j is marked', (signs, words) => expect(markOf(signs)).toContain(words));

test.each([
  { commits: [commit('Send mail to noreply@anthropic.com, and explain the Assisted-by: trailer')] },
  { commits: [commit('Fix\n\nCo-authored-by: Claude Roy <claude@example.invalid>')] },
  { commits: [commit('Fix'), commit('Format', 'pre-commit-ci[bot]')] },
  { branch: 'fix/cursor/jump' },
  { env: { CLAUDECODE: '', AI_AGENT: '0', GOVERNANCE_AGENT: ' ' } },
])('%j is not marked', (signs) => expect(markOf(signs)).toBeUndefined());

test('an account is an agent if it is a bot or is listed, and a mark leaves that as it is', () => {
  const isAgent = (login, bot = false) =>
    authorshipOf({ account: { login, bot }, via: 'guard' }, ['@Helper']).account.agent;
  expect([isAgent('app', true), isAgent('helper'), isAgent('ana')]).toEqual([true, true, false]);
});
