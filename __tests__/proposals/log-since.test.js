import fs from 'node:fs';
import { pathToFileURL } from 'node:url';
import { parseSince } from '../../src/coordination/since.ts';
import { Repo, tempDir } from '../support/repo.js';
import { POLICY, adopted, approved, home, proposal } from '../support/samples.js';

const HOUR = 3_600_000;

function commitAgo(repo, hours, files, message = 'Work') {
  const date = new Date(Date.now() - hours * HOUR).toISOString();
  repo.write(files).git('add', '--all');
  const env = { GIT_AUTHOR_DATE: date, GIT_COMMITTER_DATE: date };
  expect(repo.spawn('git', ['commit', '--allow-empty', '--message', message], { env }).status).toBe(0);
  return repo;
}

/** A repository whose first commit is two days old. */
const start = (files) => commitAgo(Repo.empty(), 48, { ...adopted(), ...files }, 'Start');
const night = (repo) => repo.json('log', '--since', '12h');
const stagesIn = ({ stages }) =>
  Object.fromEntries(stages.map(({ slug, from, changes }) => [slug, [from, ...changes.map(({ stage }) => stage)]]));

function move(repo, from, to) {
  fs.mkdirSync(repo.path(to), { recursive: true });
  fs.renameSync(repo.path(from), repo.path(to));
  return repo;
}

test('it gives what landed in that time and how stages changed, counting a merge when it landed', () => {
  const repo = start({ ...proposal('carts'), ...proposal('idle'), ...proposal('gone') }).branch('old-work');
  commitAgo(repo, 30, approved('carts'), 'Approve').switch('main');
  commitAgo(repo, 20, approved('idle'), 'Too early');
  commitAgo(repo, 5, { [home('gone')]: null, [`${home('idle')}/notes.md`]: 'Later.\n' }, 'Tidy');
  repo.git('merge', '--no-ff', '--message', 'Merge carts', 'old-work');
  repo.commit({ [`${home('carts')}/plan.md`]: '- [ ] Build\n' }, 'Plan\n\nGovernance-Override: the site is down');
  repo.branch('agent/search', { 'search.ts': '' }, 'Begin the search');
  const log = night(repo);
  expect(log).toMatchObject({ version: 1, base: 'main', gaps: [], branches: [{ name: 'agent/search' }] });
  expect(log.landings.map(({ subject }) => subject)).toEqual(['Plan', 'Merge carts', 'Tidy']);
  expect(stagesIn(log)).toEqual({
    carts: ['needs-review', 'needs-plan', 'ready-to-start'],
    gone: ['needs-review', null],
  });
  const { stdout } = repo.run(['log']);
  expect(stdout).toMatch(/Landed on main \(4\)\n.*tester: Plan\n +with an override: the site is down/);
  expect(stdout).toMatch(/carts +needs-review → needs-plan → ready-to-start\n +gone +needs-review → deleted/);
});

test('an initiative is one row through a rename, the archive and a move of the whole folder', () => {
  const repo = start({ ...proposal('carts'), ...proposal('still', { prose: 'Another matter.' }) });
  move(repo, home('carts'), home('baskets')).commit({}, 'Rename').commit(approved('baskets'));
  move(repo, home('baskets'), 'docs/initiatives/.archive/baskets').commit();
  move(repo, 'docs/initiatives', 'plans').commit({ [POLICY]: 'initiatives: plans\n' });
  expect(night(repo).stages).toMatchObject([
    { path: 'plans/.archive/baskets', from: 'needs-review', changes: [{ stage: 'needs-plan' }, { stage: 'archived' }] },
  ]);
});

test('OpenSpec, Spec Kit and Kiro have their stages too, and a folder that only looks like one has none', () => {
  const tasks = (boxes) => {
    const text = boxes.map((mark, index) => `- [${mark}] ${index + 1}. Do it\n`).join('');
    const folders = ['openspec/changes/open', 'web/specs/001-kit', '.kiro/specs/kiro', 'specs/plain'];
    return Object.fromEntries(folders.map((folder) => [`${folder}/tasks.md`, `# ${folder}\n\n${text}`]));
  };
  const repo = start({
    'openspec/changes/open/proposal.md': '## Why\n\nBecause.\n',
    'web/.specify/memory/constitution.md': '# Rules\n',
    'web/specs/001-kit/spec.md': '# Kit\n',
    '.kiro/specs/kiro/requirements.md': '# Kiro\n',
    'specs/plain/spec.md': '# Plain\n',
    ...tasks([' ', ' ']),
  });
  const before = Object.fromEntries(repo.json('status').initiatives.map(({ slug, stage }) => [slug, stage]));
  repo.commit(tasks(['x', ' '])).commit(tasks(['x', 'x']));
  expect(Object.keys(before)).toHaveLength(3);
  expect(stagesIn(night(repo))).toEqual(
    Object.fromEntries(Object.entries(before).map(([slug, from]) => [slug, [from, 'in-flight', 'ready-to-integrate']])),
  );
  move(repo, 'openspec/changes/open', 'openspec/changes/archive/2027-01-04-open').commit();
  expect(night(repo).stages).toMatchObject([{ from: before.open, stage: 'archived' }, {}, {}]);
});

test('it reads the default branch where that is furthest on: fetched and not pulled, or not pushed', () => {
  const repo = start();
  repo.addRemote();
  repo.git('remote', 'set-head', 'origin', 'main');
  repo.commit(proposal('carts'), 'Propose');
  expect(night(repo)).toMatchObject({ base: 'main', landings: [{ subject: 'Propose' }], branches: [] });
  repo.git('push', '--quiet', 'origin', 'main');
  repo.git('reset', '--quiet', '--hard', 'HEAD^');
  expect(night(repo)).toMatchObject({ base: 'origin/main', stages: [{ slug: 'carts', from: null }] });
});

test('a shallow clone says when it ends within that time, and takes nothing for new', () => {
  const repo = start(proposal('old')).commit({ 'a.ts': '' }).commit(proposal('carts'));
  const cloned = (depth) => {
    const clone = new Repo(`${tempDir()}/clone`);
    repo.git('clone', '--quiet', `--depth=${depth}`, pathToFileURL(repo.dir).href, clone.dir);
    return night(clone);
  };
  expect(cloned(2)).toMatchObject({
    gaps: [expect.stringMatching(/shallow.*--unshallow/)],
    stages: [{ slug: 'carts' }],
  });
  expect(cloned(3).gaps).toEqual([expect.not.stringContaining('shallow')]);
});

test('what waits for a person is what status says, with the newest first, also before a pull', () => {
  const repo = start({ ...proposal('a-old', { targets: ['a.md'] }), ...approved('planned') });
  repo.addRemote();
  repo.commit(proposal('b-new', { targets: ['b.md'] })).git('push', '--quiet', 'origin', 'main');
  const { initiatives } = repo.json('status', '--actor', 'human');
  expect(night(repo).waiting).toMatchObject({ initiatives: initiatives.toReversed(), notPulled: false });
  repo.git('reset', '--quiet', '--hard', 'HEAD^');
  expect(repo.run(['log']).stdout).toMatch(
    /Waiting for a person \(2\)\n +b-new .*\n +governance approve b-new\n +a-old[^]*update it before you act/,
  );
});

test('a quiet night is two lines, also with no commit at all', () => {
  for (const repo of [start(), Repo.empty()])
    expect(repo.run(['log']).stdout).toMatch(
      /^Since .*, 24 h ago, nothing has happened\.\n\nNothing waits for a person\.\n$/,
    );
});

test('a long section is cut short unless --all is given, and text from git stays text', () => {
  const repo = start();
  for (let count = 1; count <= 12; count++) repo.commit({}, `Step ${count} \u001b[31m`);
  const [short, whole] = [repo.run(['log']).stdout, repo.run(['log', '--all']).stdout];
  expect([short.match(/Step/g).length, whole.match(/Step/g).length]).toEqual([8, 12]);
  expect(short).toContain('and 4 more');
  expect(whole).not.toContain('\u001b');
});

test("with a slug, --since narrows that initiative's stage changes", () => {
  const repo = start({ ...proposal('carts'), ...proposal('idle') }).commit(approved('carts'));
  expect(repo.json('log', 'carts', '--since', '12h').changes).toMatchObject([{ from: 'needs-review' }]);
  expect(repo.run(['log', 'idle', '--since', '12h']).stdout).toMatch(/needs-review[^]*has not changed since/);
  expect(repo.run(['log', 'idle', '--since', 'soon'])).toMatchObject({ status: 2, stdout: '' });
});

describe('--since', () => {
  const now = new Date(2027, 2, 10, 9, 30).getTime();

  test.each([
    ['12h', now - 12 * HOUR],
    [' 1.5H\r', now - 1.5 * HOUR],
    ['90m', now - 1.5 * HOUR],
    ['2 days ago', now - 48 * HOUR],
    ['1.week', now - 168 * HOUR],
    ['99999999w', 0],
    ['today', new Date(2027, 2, 10).getTime()],
    ['Yesterday', new Date(2027, 2, 9).getTime()],
    ['2027-03-01', new Date(2027, 2, 1).getTime()],
    ['2027-03-01 18:00', new Date(2027, 2, 1, 18).getTime()],
    ['2027-03-01 18:00Z', Date.UTC(2027, 2, 1, 18)],
    ['2027-03-01T18:00:05.000+02:00', Date.UTC(2027, 2, 1, 16, 0, 5)],
    ['2027-03-01 18:00:00 -0700', Date.UTC(2027, 2, 2, 1)],
  ])('takes %j', (typed, time) => {
    expect(parseSince(typed, now)).toBe(time);
  });

  test.each(['', '12', '-3h', '3M', '1mo', 'soon', '2027-02-30', '2027-13-01', '2027-03-01T25:00', '03/01/2027'])(
    'refuses %j',
    (typed) => {
      expect(() => parseSince(typed, now)).toThrow(/not a length of time or a date/);
    },
  );

  test('refuses the future', () => {
    expect(() => parseSince('2027-03-12', now)).toThrow(/in the future/);
  });
});

test('a stage that was committed earlier and merged in that time is new, with and without a slug', () => {
  const repo = commitAgo(start(proposal('carts')).branch('side'), 30, approved('carts')).switch('main');
  repo.git('merge', '--quiet', '--no-ff', '--message', 'Merge', 'side');
  expect(stagesIn(night(repo))).toEqual({ carts: ['needs-review', 'needs-plan'] });
  expect(repo.json('log', 'carts', '--since', '12h').changes).toMatchObject([{ stage: 'needs-plan' }]);
});

test('a commit with an old date hides no landing under it, and one dated next year adds none', () => {
  const repo = commitAgo(commitAgo(start(), -9000, {}, 'Wrong clock'), 40, {}, 'Old');
  commitAgo(commitAgo(repo, 2, {}, 'Recent'), 30, {}, 'Kept its date');
  expect(night(repo).landings.map(({ subject }) => subject)).toEqual(['Kept its date', 'Recent']);
});

describe('work that was committed earlier and fast-forwarded in that time', () => {
  const subjects = ({ landings }) => landings.map(({ subject }) => subject);
  const gitAgo = (repo, hours, ...args) =>
    repo.spawn('git', args, { env: { GIT_COMMITTER_DATE: new Date(Date.now() - hours * HOUR).toISOString() } });
  const withOldWork = (repo = start(proposal('carts'))) =>
    commitAgo(commitAgo(repo, 40, {}, 'Before').branch('side'), 30, approved('carts'), 'Old').switch('main');
  function cloneOf(origin, hours) {
    const clone = new Repo();
    gitAgo(clone, hours, 'clone', '--quiet', origin.dir, '.');
    return clone;
  }

  test('is listed at the time at which the branch moved, with and without a slug', () => {
    const repo = withOldWork();
    gitAgo(repo, 3, 'merge', '--ff-only', 'side');
    const log = night(repo);
    expect([subjects(log), stagesIn(log), log.gaps]).toEqual([['Old'], { carts: ['needs-review', 'needs-plan'] }, []]);
    expect(repo.run(['log']).stdout).toMatch(/ 3 h ago .*Old/);
    expect(repo.json('log', 'carts', '--since', '12h').changes).toMatchObject([{ stage: 'needs-plan' }]);
    expect(repo.json('log', '--since', '2h')).toMatchObject({ landings: [], gaps: [] });
  });

  test('is listed if this clone pushed it', () => {
    const clone = cloneOf(withOldWork().addRemote(), 20);
    clone.git('push', '--quiet', 'origin', 'origin/side:refs/heads/main');
    expect(night(clone)).toMatchObject({ landings: [{ subject: 'Old' }], gaps: [] });
  });

  test('is listed if it came between two fetches in that time, and a pull of older work is not', () => {
    const origin = withOldWork();
    const clone = cloneOf(origin, 35);
    commitAgo(origin, 25, {}, 'Fetched earlier');
    gitAgo(clone, 20, 'fetch');
    clone.git('merge', '--quiet', '--ff-only', 'origin/main');
    expect(night(clone)).toMatchObject({ landings: [], gaps: [] });
    commitAgo(origin, 24, {}, 'Doubtful');
    gitAgo(clone, 6, 'fetch');
    commitAgo(origin, 23, {}, 'Sure');
    clone.git('fetch', '--quiet');
    const log = night(clone);
    expect([subjects(log), log.gaps]).toEqual([['Sure'], [expect.stringMatching(/^1 commit with an earlier date/)]]);
    expect(clone.shell(/run: (.*)/.exec(log.gaps[0])[1]).stdout.match(/(?<= {4})\w.*/g)).toEqual(['Doubtful']);
  });

  test('cannot be known in a fresh clone, unless GitHub made the last commit before that time', () => {
    const origin = withOldWork();
    expect(night(cloneOf(origin, 1)).gaps).toEqual([expect.stringMatching(/no record of where origin\/main stood/)]);
    const yesterday = new Date(Date.now() - 24 * 60 * 60 * 1000).toISOString();
    const env = { GIT_COMMITTER_EMAIL: 'noreply@github.com', GIT_COMMITTER_DATE: yesterday };
    origin.spawn('git', ['commit', '--allow-empty', '--message', 'Squash'], { env });
    expect(night(cloneOf(origin, 1)).gaps).toEqual([]);
  });

  test('is not suspected in a fresh clone whose last commit is months old', () => {
    const origin = withOldWork();
    commitAgo(origin, 60 * 24, {}, 'The last');
    expect(night(cloneOf(origin, 1))).toMatchObject({ landings: [], gaps: [] });
  });

  test('cannot be known with reflogs switched off', () => {
    const repo = Repo.empty();
    repo.git('config', 'core.logAllRefUpdates', 'false');
    withOldWork(repo).git('merge', '--quiet', '--ff-only', 'side');
    expect(night(repo)).toMatchObject({ landings: [], gaps: [expect.stringContaining('core.logAllRefUpdates true')] });
  });
});

test('a branch that was squashed is not listed, whatever became of its files, until it has a further commit', () => {
  const repo = start({ 'edited.ts': '1\n' });
  for (const name of ['kept', 'edited', 'deleted']) {
    repo
      .branch(name, { [`${name}.ts`]: '2\n' })
      .switch('main')
      .git('merge', '--quiet', '--squash', name);
    repo.commit();
  }
  repo.commit({ 'edited.ts': '3\n', 'deleted.ts': null }).branch('begun', {}).switch('main');
  const names = () => night(repo).branches.map(({ name }) => name);
  expect(names()).toEqual(['begun']);
  repo.switch('kept').commit({ 'more.ts': '' }).switch('main');
  expect(names().sort()).toEqual(['begun', 'kept']);
});

test('what is proposed or submitted on a branch waits for a person, once, and until it lands', () => {
  const repo = start(proposal('known', { targets: ['k.md'] }));
  commitAgo(repo.branch('idea'), 30, { ...proposal('idea'), [`${home('early')}/research/a.md`]: 'Notes.\n' });
  repo.branch('stacked', { 'a.ts': '' }).switch('main');
  repo.branch('typo', proposal('typo', { status: 'integrated' })).switch('main');
  repo.branch('reworded', proposal('known', { targets: ['k.md'], prose: 'Better.' })).switch('main');
  const { initiatives, onBranches } = night(repo).waiting;
  expect(initiatives).toMatchObject([{ slug: 'known' }]);
  expect(onBranches).toMatchObject([
    { slug: 'idea', branch: 'idea', stage: 'needs-review' },
    { slug: 'typo', branch: 'typo', what: expect.stringContaining('Review its pull request') },
  ]);
  expect(repo.shell(onBranches[0].command).stdout).toContain('+status: pending');
  expect(repo.run(['log']).stdout).toMatch(
    /Waiting for a person \(3\)\n +idea {2}It is at needs-review on the branch[^]*known/,
  );
  repo.git('merge', '--quiet', '--squash', 'typo');
  repo.commit().run(['archive', 'typo']);
  expect(night(repo.commit()).waiting.onBranches).toMatchObject([{ slug: 'idea' }]);
});
