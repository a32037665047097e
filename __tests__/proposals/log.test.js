import fs from 'node:fs';
import { pathToFileURL } from 'node:url';
import { copyOf } from '../../src/policy/extends/copy.ts';
import { COPY_PATH } from '../../src/policy/policy.ts';
import { Repo, tempDir } from '../support/repo.js';
import { POLICY, adopted, approved, fileOf, home, proposal, proposalText } from '../support/samples.js';

const start = () => Repo.with(adopted());
const plan = (slug) => ({ [`${home(slug)}/plan.md`]: '- [ ] Build it\n' });
const steps = (repo, slug) => repo.json('log', slug).changes.map(({ stage, subject }) => `${stage}: ${subject}`);
const merge = (repo, branch, ...options) => repo.git('merge', '--no-ff', '--message', 'Merge', ...options, branch);

function move(repo, from, to) {
  fs.mkdirSync(repo.path(to), { recursive: true });
  fs.renameSync(repo.path(from), repo.path(to));
  return repo;
}

test('each stage change has its commit, author, date and duration, and other commits are left out', () => {
  const repo = start();
  const commitOn = (day, author, files, subject) => {
    repo.write(files).git('add', '--all');
    const date = `2026-03-${day}T09:00:00+00:00`;
    repo.git('commit', '--message', subject, '--date', date, '--author', `${author} <${author}@example.invalid>`);
    return repo.git('rev-parse', 'HEAD');
  };
  const ids = [
    commitOn('01', 'scout', { [`${home('carts')}/research/notes.md`]: 'People leave carts.\n' }, 'Research'),
    commitOn('02', 'writer', proposal('carts'), 'Propose'),
  ];
  commitOn('03', 'writer', proposal('carts', { prose: 'Reworded.' }), 'Reword');
  ids.push(commitOn('06', 'lead', approved('carts'), 'Approve'));

  const { changes, ...trail } = repo.json('log', 'carts');
  expect(trail).toEqual({ version: 1, slug: 'carts', path: home('carts'), stage: 'needs-plan', complete: true });
  expect(changes).toMatchObject([
    { commit: ids[0], author: 'scout', date: '2026-03-01T09:00:00Z', from: null, seconds: 86_400 },
    { commit: ids[1], author: 'writer', from: 'needs-proposal', stage: 'needs-review', seconds: 4 * 86_400 },
    { commit: ids[2], author: 'lead', stage: 'needs-plan', evidence: repo.json('status').initiatives[0].evidence },
  ]);
  const { stdout } = repo.run(['log', 'carts']);
  expect(stdout).toMatch(new RegExp(`2026-03-02 09:00Z +needs-review +4 days +${ids[1].slice(0, 7)} +writer: Propose`));
  expect(stdout).toMatch(/needs-plan +\d+ days so far/);
});

test('it follows a rename, and a move to the archive that rewrites the proposal', () => {
  const repo = start().commit(proposal('carts'), 'Propose');
  move(repo, home('carts'), home('baskets')).commit({}, 'Rename').commit(approved('baskets'), 'Approve');
  repo.commit({ [home('baskets')]: null, 'docs/initiatives/.archive/baskets/proposal.md': 'Done.\n' }, 'Shelve');
  const expected = ['needs-review: Propose', 'needs-plan: Approve', 'archived: Shelve'];
  expect(steps(repo, 'baskets')).toEqual(expected);
  expect(steps(repo, 'carts')).toEqual(expected);
  expect(repo.run(['log', 'baskets']).stdout).toContain(`then at ${home('carts')}`);
});

test('a name that was freed by a rename starts a new trail', () => {
  const repo = start().commit(approved('carts'), 'First');
  move(repo, home('carts'), home('baskets')).commit({}, 'Rename').commit(proposal('carts'), 'Second');
  expect(steps(repo, 'carts')).toEqual(['needs-review: Second']);
  expect(steps(repo, 'baskets')).toEqual(['needs-plan: First']);
});

test('initiatives with the same text keep their own pasts when archived together', () => {
  const repo = start().commit(proposal('one'), 'One').commit(proposal('two'), 'Two');
  for (const slug of ['one', 'two']) move(repo, home(slug), `docs/initiatives/.archive/${slug}`);
  expect(steps(repo.commit({}, 'Shelve'), 'two')).toEqual(['needs-review: Two', 'archived: Shelve']);
});

test('a sub-initiative has its own trail, and moves with its parent', () => {
  const repo = start().commit(proposal('shop'), 'Parent').commit(proposal('shop/carts'), 'Child');
  move(repo.commit(approved('shop/carts'), 'Approve'), home('shop'), 'docs/initiatives/.archive/shop');
  repo.commit({}, 'Shelve');
  expect(steps(repo, 'shop/carts')).toEqual(['needs-review: Child', 'needs-plan: Approve', 'archived: Shelve']);
  expect(steps(repo, 'shop')).toEqual(['needs-review: Parent', 'archived: Shelve']);
});

test('an OpenSpec change is followed into its dated archive folder', () => {
  const change = 'openspec/changes/add-carts';
  const repo = Repo.with({ [`${change}/proposal.md`]: '## Why\n\nPeople ask.\n' })
    .commit({ [`${change}/tasks.md`]: '- [x] Store\n- [ ] Show\n' }, 'Begin')
    .commit({ [`${change}/tasks.md`]: '- [x] Store\n- [x] Show\n' }, 'Finish');
  move(repo, change, 'openspec/changes/archive/2026-03-01-add-carts').commit({}, 'Archive');
  const expected = ['needs-review: Start', 'in-flight: Begin', 'ready-to-integrate: Finish', 'archived: Archive'];
  expect(steps(repo, 'add-carts')).toEqual(expected);
  expect(steps(repo, '2026-03-01-add-carts')).toEqual(expected);
});

test('a deleted initiative still has a trail, which goes on if it is restored', () => {
  const repo = start().commit(proposal('carts'), 'Propose');
  repo.commit({ [home('carts')]: null }, 'Drop');
  expect(repo.run(['log', 'carts']).stdout).toMatch(/^carts +deleted[^]*deleted +\w{7} +tester: Drop/);
  repo.commit(proposal('carts'), 'Restore');
  expect(steps(repo, 'carts')).toEqual(['needs-review: Propose', 'null: Drop', 'needs-review: Restore']);
});

test('it follows the initiatives directory when the policy moves it', () => {
  const repo = Repo.with({ [POLICY]: 'initiatives: ideas\n', 'ideas/carts/proposal.md': proposalText() });
  move(repo, 'ideas', 'plans').commit({ [POLICY]: 'initiatives: plans\n' }, 'Move');
  repo.commit({ 'plans/carts/proposal.md': proposalText({ status: 'declined' }) }, 'Decline');
  expect(steps(repo, 'carts')).toEqual(['needs-review: Start', 'archived: Decline']);
});

test('it follows an initiatives folder that an extended policy named', () => {
  const source = { repository: 'my-org/policy', ref: 'v1', path: POLICY };
  const pinned = (folder) => ({ [COPY_PATH]: copyOf(source, 'abc', `initiatives: ${folder}\n`) });
  const files = { [POLICY]: 'extends: my-org/policy@v1\n', 'ideas/carts/proposal.md': proposalText() };
  const repo = Repo.with({ ...files, ...pinned('ideas') });
  move(repo, 'ideas', 'plans').commit(pinned('plans'), 'Move');
  expect(steps(repo, 'carts')).toEqual(['needs-review: Start']);
});

describe('merges', () => {
  const forked = () => start().commit(proposal('carts'), 'Propose').branch('side', approved('carts'), 'Approve');

  test('the commit that made a change gets the credit, and an old branch does not turn the stage back', () => {
    const repo = forked().switch('main').branch('old', { 'a.txt': 'a' }).switch('main');
    merge(repo, 'side');
    merge(repo, 'old');
    expect(steps(repo, 'carts')).toEqual(['needs-review: Propose', 'needs-plan: Approve']);
  });

  test('a merge is a change when only the two sides together reach the stage', () => {
    const repo = forked().switch('main').commit(plan('carts'), 'Plan');
    merge(repo, 'side');
    expect(steps(repo, 'carts')).toEqual(['needs-review: Propose', 'needs-plan: Approve', 'ready-to-start: Merge']);
  });

  test('a change that the merge overrules is listed, and marked', () => {
    const repo = forked().switch('main');
    merge(repo.commit(proposal('carts', { status: 'declined' }), 'Decline'), 'side', '--strategy=ours');
    const { changes, stage } = repo.json('log', 'carts');
    expect(stage).toBe('archived');
    expect(changes.filter(({ parallel }) => parallel)).toMatchObject([{ subject: 'Approve', seconds: null }]);
    expect(repo.run(['log', 'carts']).stdout).toMatch(/needs-plan +side branch/);
  });

  test('a change made under the old name is kept through a rename on the other side', () => {
    const repo = forked().switch('main');
    merge(move(repo, home('carts'), home('baskets')).commit({}, 'Rename'), 'side');
    expect(steps(repo, 'baskets')).toEqual(['needs-review: Propose', 'needs-plan: Approve']);
  });
});

test('an edit that is not committed ends the trail, also before the first commit', () => {
  const repo = start().commit(proposal('carts'), 'Propose').write(approved('carts'));
  expect(repo.json('log', 'carts').changes[1]).toMatchObject({ stage: 'needs-plan', commit: null, author: null });
  expect(Repo.empty().write(proposal('carts')).run(['log', 'carts']).stdout).toMatch(/not committed +needs-review/);
});

test('a shallow clone says that history is cut off, unless the whole trail is there', () => {
  const origin = start().commit(proposal('carts')).commit(approved('carts')).commit(proposal('young'));
  const clone = new Repo();
  clone.git('clone', '--quiet', '--depth=2', pathToFileURL(origin.dir).href, '.');
  expect(clone.json('log', 'carts')).toMatchObject({ complete: false, changes: [{ stage: 'needs-plan' }] });
  expect(clone.run(['log', 'carts']).stdout).toContain('git fetch --unshallow');
  expect(clone.json('log', 'young').complete).toBe(true);
  expect(clone.run(['log', 'older'])).toMatchObject({ status: 2, stderr: expect.stringContaining('shallow') });
});

test('an unknown name gets the nearest, and a subject cannot write to the terminal', () => {
  const repo = start().commit(proposal('carts'), 'Propose \u001b[2J');
  expect(repo.run(['log', 'crats'])).toMatchObject({ status: 2, stderr: expect.stringContaining('"carts"') });
  expect(repo.run(['log', 'carts']).stdout).toContain('Propose \\u001b[2J');
});

test('the number of git processes does not grow with the commits', () => {
  const processesFor = (commits) => {
    const repo = start();
    for (let n = 0; n < commits; n++) {
      const text = proposalText({ status: n % 2 ? 'approved' : 'pending', prose: `Draft ${n}.` });
      repo.commit({ [fileOf('carts')]: text, [POLICY]: `# Edit ${n}\n` });
    }
    const traces = tempDir();
    const config = `${tempDir()}/config`;
    fs.writeFileSync(config, `[trace2]\n\teventTarget = ${traces}\n`);
    const { stdout } = repo.run(['log', 'carts', '--format', 'json'], { env: { GIT_CONFIG_GLOBAL: config } });
    expect(JSON.parse(stdout).changes).toHaveLength(commits);
    return fs.readdirSync(traces).length;
  };
  const few = processesFor(4);
  expect(few).toBeGreaterThan(0);
  expect(processesFor(30)).toBe(few);
});
