import { connect } from '../mcp/client.js';
import { blocksOf, read } from '../support/manual.js';
import { CLI, Repo, tempDir } from '../support/repo.js';
import { POLICY, adopted, approved, fileOf, home, proposal, proposalText, replacing } from '../support/samples.js';

const ready = (slug, options) => approved(slug, { targets: [`${slug}.md`], ...options });
const plan = (slug) => ({ [`${home(slug)}/plan.md`]: '- [ ] Build it\n' });
const take = (repo, ...args) => repo.json('next', '--claim', ...args).next?.slug;
const peek = (repo) => repo.json('next').next?.slug;

function worktree(repo, branch) {
  const other = new Repo(`${tempDir()}/${branch.replace('/', '-')}`);
  repo.git('worktree', 'add', '--quiet', '-b', branch, other.dir);
  return other;
}

test('it says what to read and do in each format, and exits 1 with the reason when nothing is left', () => {
  const repo = Repo.with({
    ...adopted(),
    ...approved('exact', { diff: replacing('Coupons', 'Vouchers') }),
    ...proposal('pending', { targets: ['p.md'] }),
    '.specify/memory/constitution.md': '# Rules\n',
    'specs/001-cart/spec.md': '# Cart\n',
    'specs/001-cart/tasks.md': '- [ ] T001 Build it\n',
    '.kiro/specs/search/requirements.md': '# Search\n',
    'openspec/changes/tax/design.md': 'Notes.\n',
  });
  expect(repo.run(['next']).stdout).toMatch(
    /governance apply exact[^]*Read first:\n {2}docs\/initiatives\/exact\/proposal.md/,
  );
  expect([1, 2, 3, 4].map(() => repo.json('next', '--claim').next)).toMatchObject([
    { slug: 'exact', stage: 'needs-plan', action: 'apply', claim: { resource: 'task:exact' } },
    { slug: '001-cart', action: 'start', command: null, read: ['specs/001-cart/spec.md', 'specs/001-cart/tasks.md'] },
    { slug: 'search', action: 'plan', read: ['.kiro/specs/search/requirements.md'] },
    { slug: 'tax', action: 'propose', what: 'Write openspec/changes/tax/proposal.md.' },
  ]);
  expect(repo.run(['next', '--claim', '--agent', 'late'])).toMatchObject({
    status: 1,
    stdout: '',
    stderr: expect.stringMatching(/exact: main-worktree has claimed it[^]*1 initiative waits for a person/),
  });
  expect(repo.json('status', '--actor', 'agent').initiatives).toEqual([]);
  expect(repo.run(['status', '--actor', 'agent']).stdout).toContain('Those that are claimed are left out');
  expect(repo.run(['status', 'exact']).stdout).toContain('main-worktree has claimed exact.');
});

test('racing agents get one task each, and what others depend on goes first', async () => {
  const repo = Repo.with({ ...ready('a'), ...ready('b'), ...ready('z'), ...ready('blocked', { needs: ['z'] }) });
  expect(peek(repo)).toBe('z');
  const racers = [1, 2, 3, 4, 5].map((n) =>
    repo.start(process.execPath, [CLI, 'next', '--claim', '--agent', `a${n}`, '--format', 'slug']),
  );
  const results = (await Promise.all(racers)).map(({ status, stdout }) => `${status} ${stdout}`.trim());
  expect(results.sort()).toEqual(['0 a', '0 b', '0 z', '1', '1']);
});

describe('the overnight loop', () => {
  const night = () => Repo.with({ [`${home('idea')}/notes.md`]: 'A thought.\n', ...ready('build'), ...ready('stuck') });

  test('of the manual takes each initiative as far as an agent can, and ends', () => {
    const repo = night().write({ '.git/proposal.md': proposalText({ targets: ['idea.md'] }) });
    const agent = `my_agent() {
      step=$(echo "$1" | head -1 | cut -d. -f1 | cut -d' ' -f3-)
      echo "$step"
      case "$step" in
        'idea is at needs-research'*) mkdir ${home('idea')}/research; echo Found. > ${home('idea')}/research/a.md ;;
        'idea is at needs-proposal'*) cp .git/proposal.md ${fileOf('idea')} ;;
        'build is at needs-plan'*) echo '- [ ] Build it' > ${home('build')}/plan.md ;;
        'build is at ready-to-start'*) echo '- [x] Build it' > ${home('build')}/plan.md ;;
      esac
    }`;
    const { status, stdout, stderr } = repo.shell(`${agent}\n${blocksOf(read('docs/next.md'), 'sh')[0]}`);
    expect([status, stdout.trim().split('\n')]).toEqual([
      0,
      [
        'build is at needs-plan',
        'build is at ready-to-start',
        'stuck is at needs-plan',
        'idea is at needs-research',
        'idea is at needs-proposal',
      ],
    ]);
    expect(stderr).toMatch(/stuck: You hold it already[^]*2 initiatives wait for a person/);
  });

  test('ends though each round gives up its claims, gets nothing done and has a new name', () => {
    const loop = `n=0; while slug=$(governance next --claim --agent a$n --format slug); do
      echo $slug; governance release --all --agent a$n >/dev/null; n=$((n + 1))
    done`;
    const { stdout, stderr } = Repo.with({ ...ready('a'), ...ready('b') }).shell(loop);
    expect([stdout.split('\n').join(''), stderr]).toEqual(['ababab', expect.stringContaining('handed out 3 times')]);
  });

  test('ends when the budget is spent, which is charged to the newest task', () => {
    const repo = night().commit({ [POLICY]: 'governance: { budget: { max_cost: 3 } }\n' });
    const { stdout, stderr } = repo.shell(
      'while governance next --claim --format slug; do governance spend 2 >/dev/null || :; done',
    );
    expect([stdout, stderr]).toEqual(['build\nstuck\n', expect.stringContaining('The budget is spent')]);
    expect(
      repo
        .json('claims')
        .spending.map(({ initiative }) => initiative)
        .sort(),
    ).toEqual(['build', 'stuck']);
  });
});

test("a task is not given while another agent holds its files, and a lease that is given is the claim's", () => {
  const repo = Repo.with({ ...ready('a', { targets: ['src/a.ts'] }), ...plan('a') });
  repo.run(['claim', 'src/', '--agent', 'other']);
  expect(repo.json('next', '--claim')).toMatchObject({
    next: null,
    passedOver: [{ why: expect.stringContaining('other has claimed src/') }],
  });
  const { since, expires } = repo.json('next', '--claim', '--agent', 'other', '--ttl', '5m').next.claim;
  expect(Date.parse(expires) - Date.parse(since)).toBe(300_000);
  expect(repo.run(['next', '--ttl', '5m']).status).toBe(2);
});

test.each(['cafe\u0301', 'back\\slash', 'red\u001b[31m', 'zero\u200cwidth'])(
  'the slug %j is handed out once, with a command that works',
  (slug) => {
    const repo = Repo.with({ ...adopted(), ...approved(slug, { targets: ['a.md'] }), ...plan(slug) });
    expect(take(repo)).toBe(slug);
    expect(repo.json('status', '--actor', 'agent').initiatives).toEqual([]);
    expect(repo.run(['start', slug]).status).toBe(0);
  },
);

test('a change that was reverted goes to a person, who can close it or land it again', () => {
  const repo = Repo.with({ ...adopted(), ...approved('a', { diff: replacing('Coupons', 'Vouchers') }) });
  repo.run(['refresh', 'a']);
  repo.commit().run(['apply', 'a']);
  repo.commit().git('revert', '--no-edit', 'HEAD');
  expect(repo.json('next')).toMatchObject({ next: null, waiting: { person: 1 } });
  const { step } = repo.json('status', 'a').initiatives[0];
  expect(step).toMatchObject({ action: 'decline', why: expect.stringContaining('was reverted') });
  for (const { command } of [step, step.alternative]) {
    expect(repo.shell(command).status).toBe(0);
    repo.git('reset', '--hard');
  }
  repo.commit(proposal('a', { diff: replacing('Coupons', 'Vouchers') })).run(['approve', 'a']);
  expect(peek(repo.commit())).toBe('a');
});

test('in a subfolder, all paths of the prompt start at the root', () => {
  const repo = Repo.with(ready('a'));
  expect(new Repo(repo.path('docs')).run(['next']).stdout).toMatch(
    /Write docs\/initiatives\/a\/plan.md[^]* {2}docs\/initiatives\/a\/proposal.md[^]*start at the repository's root/,
  );
});

test('two formats that share a slug have their turns one after the other', () => {
  const repo = Repo.with({ ...ready('a'), ...plan('a'), 'openspec/changes/a/design.md': 'Notes.\n' });
  const taken = () => repo.json('next', '--claim').next?.path;
  expect([taken(), taken()]).toEqual([home('a'), undefined]);
  repo.commit({ [`${home('a')}/plan.md`]: '- [x] Build it\n' });
  expect([taken(), taken()]).toEqual(['openspec/changes/a', undefined]);
});

describe('work that is begun elsewhere', () => {
  const inProgress = { [fileOf('a')]: proposalText({ status: 'in-progress', targets: ['a.md'] }) };

  test.each([
    ['an uncommitted file in a worktree', (repo) => worktree(repo, 'one').write(plan('a'))],
    ['any edit in a worktree that is named for it', (repo) => worktree(repo, 'agent/a').write({ 'src/a.ts': '1\n' })],
    ['a commit on a branch', (repo) => repo.branch('one', inProgress).switch('main')],
    ['code with its trailer', (repo) => repo.branch('one', { 'a.ts': '1\n' }, 'Build\n\nInitiative: a').switch('main')],
    [
      'a branch whose file was edited here since',
      (repo) =>
        repo
          .branch('one', inProgress)
          .switch('main')
          .commit(ready('a', { prose: 'Reworded.' })),
    ],
    [
      'the default branch, which has gone on',
      (repo) => repo.branch('behind').switch('main').commit(plan('a')).switch('behind'),
    ],
    [
      'a branch on the remote',
      (repo) => {
        repo.branch('one', plan('a')).switch('main').addRemote();
        repo.git('branch', '-D', 'one');
      },
    ],
  ])('is taken: %s', (_, begin) => {
    const repo = Repo.with({ ...ready('a'), ...ready('b') });
    begin(repo);
    expect(repo.json('next')).toMatchObject({ next: { slug: 'b' }, passedOver: [{ slug: 'a' }] });
    expect(repo.json('status', '--actor', 'agent').initiatives).toMatchObject([{ slug: 'b' }]);
  });

  test('is freed when a branch that holds only its code is squashed', () => {
    const repo = Repo.with(ready('a')).branch('agent/a', { 'a.ts': '1\n' }).switch('main');
    expect(peek(repo)).toBeUndefined();
    repo.git('merge', '--quiet', '--squash', 'agent/a');
    expect(peek(repo.commit({}, 'Squash'))).toBe('a');
    expect(peek(repo.commit({ 'a.ts': '2\n' }))).toBe('a');
    expect(peek(repo.switch('agent/a').commit({ 'a.ts': '3\n' }).switch('main'))).toBeUndefined();
  });

  test.each([
    ['work', 'Build\n\nInitiative: a/docs'],
    ['agent/a/docs', 'Build'],
  ])('is told from a namesake: the branch %s', (branch, message) => {
    const slugs = ['a', 'a/docs', 'b', 'b/docs', 'docs'];
    const repo = Repo.with(Object.assign({}, ...slugs.map((slug) => ready(slug))));
    repo.branch(branch, { 'a.ts': '1\n' }, message).switch('main');
    expect(repo.json('next').passedOver).toMatchObject([{ slug: 'a/docs' }]);
  });

  test('on the default branch, whatever its name, is to be brought in and not removed', () => {
    const origin = Repo.with(ready('a'));
    origin.git('branch', '--move', 'develop');
    const clone = new Repo();
    clone.git('clone', '--quiet', origin.dir, '.');
    origin.commit(plan('a'));
    clone.git('fetch', '--quiet');
    expect(peek(clone)).toBeUndefined();
    expect(clone.json('status').initiatives[0].step.what).toMatch(/^Merge origin\/develop into your branch/);
  });

  test('is not taken by a branch that was squashed, that was given up long ago, or that only holds it', () => {
    const repo = Repo.with()
      .branch('a', { ...proposal('a', { targets: ['a.md'] }), 'notes.txt': '1\n' })
      .switch('main');
    repo.git('merge', '--quiet', '--squash', 'a');
    repo.commit().commit(ready('a')).branch('old').write(plan('a')).git('add', '--all');
    repo.spawn('git', ['commit', '--quiet', '--message', 'Plan'], {
      env: { GIT_COMMITTER_DATE: '2020-01-01T00:00:00Z' },
    });
    worktree(repo.switch('main'), 'other').commit({ 'src/b.ts': '1\n' }).write({ 'src/b.ts': '2\n' });
    expect(take(repo)).toBe('a');
  });
});

describe('a worktree that is behind the default branch', () => {
  const exact = (slug, to, options) => proposal(slug, { diff: replacing('Coupons', to), ...options });
  const landed = { status: 'integrated', targets: ['first.md'] };
  const start = () =>
    Repo.with({
      ...adopted(),
      'a.md': 'One.\n',
      ...exact('rival', 'Gifts'),
      ...proposal('first', landed),
      ...ready('free'),
    });

  test.each([
    ['a target has changed', ready('a', { diff: '-One.\n+1.' }), { 'a.md': 'Two.\n' }, /a.md does not fit/],
    ['a target is deleted', ready('a'), { 'a.md': null }, /a.md was deleted/],
    [
      'a dependency is declined',
      ready('a', { needs: ['first'] }),
      proposal('first', { ...landed, status: 'declined' }),
      /first, which was declined/,
    ],
    [
      'an older rival is approved',
      exact('a', 'Vouchers', { status: 'approved' }),
      exact('rival', 'Gifts', { status: 'approved' }),
      /conflicts on docs\/roadmap.md with rival/,
    ],
  ])('is not given work where %s there', (_, own, later, why) => {
    const repo = start().commit(own);
    const behind = worktree(repo, 'night');
    expect(peek(behind)).toBe('a');
    repo.commit(later);
    expect(behind.json('next')).toMatchObject({
      next: { slug: 'free' },
      passedOver: [{ slug: 'a', why: expect.stringMatching(why) }],
    });
    expect(behind.json('status', '--actor', 'agent').initiatives).toMatchObject([{ slug: 'free' }]);
    expect(behind.json('status', 'a').initiatives[0].step.what).toMatch(/^Merge main into your branch/);
    expect(behind.run(['review']).stdout).not.toContain('governance apply');
  });

  test("judges its own new work too, by the remote's branch and by a local one that has gone another way", () => {
    const repo = start().commit({ 'b.md': 'One.\n' });
    repo.addRemote();
    const behind = worktree(repo, 'night').commit(ready('a')).write(ready('b'));
    repo.commit({ 'a.md': null }).git('push', '--quiet', 'origin', 'main');
    repo.git('reset', '--quiet', '--hard', 'HEAD^');
    repo.commit({ 'b.md': null });
    expect(behind.json('next').passedOver).toEqual([
      { slug: 'a', why: expect.stringContaining('new on origin/main') },
      { slug: 'b', why: expect.stringContaining('new on main') },
    ]);
  });

  test('gets the same answer over MCP', async () => {
    const repo = start().commit(ready('a'));
    const behind = worktree(repo, 'night');
    repo.commit({ 'a.md': null });
    const { call } = await connect(behind);
    expect(await call('next', {})).toMatchObject({ next: { slug: 'free' }, passedOver: [{ slug: 'a' }] });
    expect((await call('status', { actor: 'agent' })).initiatives).toMatchObject([{ slug: 'free' }]);
  });

  test('takes the side of the default branch in a file that git cannot merge', () => {
    const first = (status) => proposal('first', { ...landed, status });
    const repo = start().commit({ ...first('approved'), ...ready('a', { needs: ['first'] }) });
    const behind = worktree(repo, 'night').commit(first('integrated'));
    repo.commit(first('declined'));
    expect(behind.json('next').passedOver).toMatchObject([{ slug: 'a' }]);
  });

  test('keeps work that its own branch has approved, and that the default branch leaves alone', () => {
    const repo = start().commit(proposal('a', { targets: ['a.md'] }));
    const behind = worktree(repo, 'night').commit(ready('a'));
    repo.commit({ 'other.md': 'New.\n' });
    expect(behind.json('next')).toMatchObject({ next: { slug: 'a' }, passedOver: [], notices: [] });
  });

  test('is told of work that only the default branch has, with the command that brings it', () => {
    const repo = Repo.with(adopted());
    const behind = worktree(repo, 'night');
    repo.commit(ready('a'));
    const { status, stderr } = behind.run(['next']);
    expect([status, stderr]).toEqual([1, expect.stringContaining('a new step for an agent in a.')]);
    behind.shell(/Run: (.*)/.exec(stderr)[1]);
    expect(peek(behind)).toBe('a');
  });
});

describe('specs that are never closed', () => {
  const spec = (name, text = '- [ ] T001 Build it\n') => ({ [`specs/${name}/tasks.md`]: text });
  const slugs = ({ passedOver }) => passedOver.map(({ slug }) => slug);

  function project() {
    const repo = Repo.empty().write({ '.specify/memory/constitution.md': '# Rules\n', ...ready('z') });
    const days = { '2020-01-01': '001-old', '2020-03-01': '002-earlier', '2020-03-10': '003-newest' };
    for (const [day, name] of Object.entries(days)) {
      repo.write(spec(name)).git('add', '--all');
      repo.spawn('git', ['commit', '--message', name], { env: { GIT_COMMITTER_DATE: `${day}T00:00:00Z` } });
    }
    return repo;
  }

  test('are given newest first, and not at all if the last 30 days of commits have left them alone', () => {
    const repo = project();
    expect(slugs(repo.json('next'))).toEqual(['001-old']);
    expect(repo.json('status', '--actor', 'agent').initiatives).toHaveLength(3);
    expect([1, 2, 3, 4].map(() => take(repo))).toEqual(['003-newest', '002-earlier', 'z', undefined]);
    expect(take(repo.write(spec('001-old', '- [ ] T001 Build it now\n')))).toBe('001-old');
  });

  test('are all given, with a notice, where a shallow clone cannot show their age', () => {
    const clone = new Repo();
    clone.git('clone', '--quiet', '--depth=1', `file://${project().dir}`, '.');
    expect(clone.json('next')).toMatchObject({ passedOver: [], notices: [expect.stringContaining('--unshallow')] });
  });
});
