import { Repo } from '../support/repo.js';

test.each([
  ['aproved', / or archived\. The nearest is "approved"\.$/],
  ['accepted', / or archived\.$/],
])('the unknown status %s gets a guess only if it is a typo', (status, fix) => {
  const repo = Repo.with().branch('work', { 'docs/initiatives/a/proposal.md': `---\nstatus: ${status}\n---\n` });
  expect(repo.json('check').findings[0]).toMatchObject({ rule: 'invalid-proposal', fix: expect.stringMatching(fix) });
});
