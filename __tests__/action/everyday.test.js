// The everyday loops from end to end: the guard, the hooks, the commands and the Action on the fake GitHub.
import fs from 'node:fs';
import { WORKFLOW, commandIn } from '../e2e/support.js';
import { edit, passes, refuses, shell } from '../guard/support.js';
import { Hub } from '../support/hub.js';
import { CLI } from '../support/repo.js';
import { PLAN, adopted, approved, fileOf, home, planWith, proposal, replacing, swap } from '../support/samples.js';

const AGENTS = '# Agents\n\nRun teh tests.\n';
const AS_AGENT = { CLAUDECODE: '1', GOVERNANCE_AGENT: 'helper' };
const MARK = 'Co-authored-by: Claude <noreply@anthropic.com>';

/** A clone with the hooks, which counts the steps that people and agents take. */
async function walk(files) {
  const hub = await Hub.with({ ...adopted(), ...WORKFLOW, 'AGENTS.md': AGENTS, ...files });
  const { dev, github } = hub;
  const steps = { commands: 0, pushes: 0, suggestions: 0, reviews: 0 };
  const hooks = dev.path('.git/checked');
  fs.mkdirSync(hooks);
  for (const hook of ['pre-commit', 'pre-push'])
    fs.writeFileSync(`${hooks}/${hook}`, `#!/bin/sh\nexec '${process.execPath}' '${CLI}' hook ${hook} "$@"\n`, {
      mode: 0o755,
    });
  const git = (args, env) => dev.spawn('git', ['-c', `core.hooksPath=${hooks}`, ...args], { env });
  const state = async (pull) => (await hub.check(pull), github.statuses.at(-1).state);
  return {
    hub,
    dev,
    steps,
    state,
    run(args, env) {
      steps.commands++;
      expect(dev.run(args, { env })).toMatchObject({ status: 0 });
    },
    tryPush: (env) => git(['push', 'origin', 'HEAD'], env),
    /** Commits and pushes through the hooks, and opens the pull request. */
    push(message, env) {
      steps.pushes++;
      dev.git('add', '--all');
      expect(git(['commit', '--allow-empty', '--message', message], env)).toMatchObject({ status: 0 });
      expect(this.tryPush(env)).toMatchObject({ status: 0 });
      return hub.update(github.openPull({ branch: dev.git('branch', '--show-current'), sha: hub.head }));
    },
    /** Does what GitHub's "Commit suggestion" does. */
    commitSuggestion(pull) {
      steps.suggestions++;
      const { path, line, body } = github.reviewComments.findLast((one) => one.body.includes('```suggestion'));
      const lines = dev.read(path).split('\n');
      return hub.update(pull, { [path]: lines.with(line - 1, /```suggestion\n(.*)/.exec(body)[1]).join('\n') });
    },
    async approve(pull) {
      expect(await state(pull)).toBe('failure');
      steps.reviews++;
      github.review(pull, 'reviewer');
    },
    async merge(pull) {
      expect(await state(pull)).toBe('success');
      hub.merge(pull);
      hub.push();
    },
  };
}

test("an agent's one-line change takes one command, one push and one review", async () => {
  const { hub, dev, steps, ...by } = await walk();
  const { stderr } = await refuses(edit(dev.branch('claude/tests'), 'AGENTS.md', 'teh tests', 'npm test'), /propose/);
  await passes(shell(dev, `governance ${commandIn(stderr).join(' ')}`));
  by.run(commandIn(stderr), AS_AGENT);
  const pull = by.push(`Name the test command\n\n${MARK}`, AS_AGENT);
  hub.github.review(pull, 'author', 'COMMENTED', '/approve');
  hub.github.review(pull, 'helper[bot]');
  await by.approve(pull);
  await by.merge(pull);
  expect([dev.read('AGENTS.md'), steps]).toEqual([
    swap(AGENTS, 'teh tests', 'npm test'),
    { commands: 1, pushes: 1, suggestions: 0, reviews: 1 },
  ]);
});

test("a person's typo fix takes the one command that the hook prints", async () => {
  const { dev, steps, ...by } = await walk();
  dev.branch('typo', { 'AGENTS.md': swap(AGENTS, 'teh', 'the') });
  const blocked = by.tryPush();
  expect(blocked.status).toBe(1);
  by.run(commandIn(blocked.output));
  const pull = by.push('Propose it');
  await by.approve(pull);
  await by.merge(pull);
  expect([dev.read('AGENTS.md'), steps]).toEqual([
    swap(AGENTS, 'teh', 'the'),
    { commands: 1, pushes: 1, suggestions: 0, reviews: 1 },
  ]);
});

test('a prose initiative goes from idea to archive, and its reviewer checks nothing out', async () => {
  const { dev, steps, ...by } = await walk();
  dev.branch('idea');
  by.run(['new', 'loyalty', '--target', `${PLAN}#Later`, '--summary', 'Plan for loyalty.'], AS_AGENT);
  dev.write({ [fileOf('loyalty')]: dev.read(fileOf('loyalty')).replace(/<!--.*-->/g, 'Add loyalty points.') });
  const proposed = by.push('Propose loyalty', AS_AGENT);
  await by.state(proposed);
  const accepted = by.commitSuggestion(proposed);
  await by.approve(accepted);
  await by.merge(accepted);

  dev.branch('loyalty').write({ [`${home('loyalty')}/plan.md`]: '- [x] Add the item\n' });
  by.run(['start', 'loyalty'], AS_AGENT);
  await passes(edit(dev, PLAN, '- Returns', '- Returns\n- Loyalty points'));
  dev.write(planWith('- Returns', '- Returns\n- Loyalty points'));
  by.run(['integrate', 'loyalty'], AS_AGENT);
  by.run(['archive', 'loyalty'], AS_AGENT);
  const work = by.push('Add loyalty points', AS_AGENT);
  await by.approve(work);
  await by.merge(work);
  expect(dev.json('status').initiatives).toMatchObject([{ slug: 'loyalty', stage: 'archived' }]);
  expect(steps).toEqual({ commands: 4, pushes: 2, suggestions: 1, reviews: 2 });
});

const vouchers = (status) => proposal('vouchers', { status, diff: replacing('Coupons', 'Vouchers') });

test.each([
  ['applied', vouchers('approved')],
  ['submitted', {}],
])('the revert of a proposal that was %s takes one command, one push and one review', async (_, files) => {
  const { hub, dev, steps, ...by } = await walk(files);
  hub.push({ ...vouchers('integrated'), ...planWith('Coupons', 'Vouchers') });
  dev.branch('revert').git('revert', '--no-edit', 'HEAD');
  const { output } = by.tryPush();
  expect(output).toMatch(
    /It takes back vouchers[^]*Keep it, and ask for one review: governance propose revert-vouchers/,
  );
  by.run(commandIn(output));
  const pull = by.push('Propose the revert');
  await by.approve(pull);
  await by.merge(pull);
  expect([dev.read(PLAN), steps]).toEqual([adopted()[PLAN], { commands: 1, pushes: 1, suggestions: 0, reviews: 1 }]);
});

test('a rebase conflict that is resolved by keeping both sides goes on with one review', async () => {
  const { hub, dev, ...by } = await walk(approved('gifts', { diff: ' - Coupons\n+- Gifts' }));
  dev.branch('gifts');
  by.run(['apply', 'gifts']);
  dev.commit();
  hub.push(planWith('Coupons\n', 'Coupons\n- Points\n'));
  expect(dev.switch('gifts').spawn('git', ['rebase', 'main']).status).toBe(1);
  dev.write(planWith('Coupons\n', 'Coupons\n- Points\n- Gifts\n')).git('add', '--all');
  dev.git('-c', 'core.editor=true', 'rebase', '--continue');
  const { output } = by.tryPush();
  expect(output).toMatch(/the new lines of gifts, but not at the place[^]*Keep it, and ask for one review/);
  by.run(commandIn(output));
  const pull = by.push('Propose the resolution');
  await by.approve(pull);
  await by.merge(pull);
  expect(dev.read(PLAN)).toContain('- Points\n- Gifts\n');
});

describe('the suggestion to approve', () => {
  const offers = ({ github }) => github.reviewComments.filter(({ body }) => body.includes('```suggestion'));
  const text = Object.values(proposal('a'))[0];

  test('keeps the rest of its line, is posted once, and is withdrawn when the advice changes', async () => {
    const hub = await Hub.with({ ...adopted(), ...proposal('dropped', { status: 'declined', targets: ['b.md'] }) });
    const commented = swap(text, 'pending', '"pending" # for now').replaceAll('\n', '\r\n');
    const pull = hub.pull('a', { [fileOf('a')]: commented });
    await hub.check(pull);
    await hub.check(hub.update(pull, { 'a.js': '1\n' }));
    expect(offers(hub)).toMatchObject([
      { path: fileOf('a'), line: 2, body: expect.stringContaining('```suggestion\nstatus: "approved" # for now\n```') },
    ]);
    await hub.check(hub.update(pull, { [fileOf('a')]: swap(commented, '[]', '[dropped]') }));
    expect(offers(hub)).toEqual([]);
  });

  test('is not made outside the diff, for an empty proposal, or for a structural one among others', async () => {
    const hub = await Hub.with({ ...adopted(), ...proposal('a') });
    const pull = hub.pull('more', {
      [fileOf('a')]: swap(text, 'As listed.', 'None.'),
      ...proposal('empty', { targets: ['e.md'], prose: 'TODO' }),
      ...proposal('big', { targets: ['b.md'], risk: 'structural' }),
      ...proposal('small', { targets: ['s.md'] }),
    });
    await hub.check(pull);
    expect(offers(hub).map(({ path }) => path)).toEqual([fileOf('small')]);
  });
});
