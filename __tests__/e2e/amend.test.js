import fs from 'node:fs';
import { edit, refuses, write } from '../guard/support.js';
import { connect } from '../mcp/client.js';
import { Repo, summary } from '../support/repo.js';
import { PLAN, PLAN_TEXT, adopted, approved, fileOf, planWith, proposal, replacing, swap } from '../support/samples.js';
import { WORKFLOW, commandIn, expectRefusal, ok } from './support.js';

const VOUCHERS = swap(PLAN_TEXT, 'Coupons', 'Vouchers');
const BOTH = swap(VOUCHERS, 'Returns', 'Refunds');
const base = (files) => Repo.with({ ...adopted('shared: [guides/**]\n'), ...WORKFLOW, ...files });
const onBranch = (files) => base(files).branch('work');
const verdictOf = (repo) => {
  const report = repo.json('check');
  return [...summary(report), ...report.decisions.map(({ what }) => what)];
};
const waiting = (slug) => ['approval-required:notice', `submits the proposal ${slug} with its changes`];

function submitted(files) {
  const repo = onBranch(files).write({ [PLAN]: VOUCHERS });
  ok(repo, 'propose', 'a', '--submit');
  return repo.commit();
}

describe('amending a submitted proposal', () => {
  test("an agent follows a reviewer's request with the command that the guard prints", async () => {
    const repo = submitted();
    const { stderr } = await refuses(edit(repo, PLAN, 'Vouchers', 'Gifts'), /propose a --amend/);
    expect(ok(repo, ...commandIn(stderr))).toMatch(/Amended/);
    expect([repo.read(PLAN), verdictOf(repo)]).toEqual([swap(PLAN_TEXT, 'Coupons', 'Gifts'), waiting('a')]);
    expect(repo.read(fileOf('a'))).not.toMatch(/Vouchers/);
  });

  test('a target that is not shared is never dropped', () => {
    const repo = submitted();
    repo.write({ [fileOf('a')]: swap(repo.read(fileOf('a')), 'targets:\n', 'targets:\n  - src/a.ts\n'), [PLAN]: BOTH });
    expectRefusal(repo, ['propose', 'a', '--amend'], 1, /src\/a.ts, which is not shared/);
  });

  test('check says that its stage hangs on an approval', () =>
    expect(submitted().run(['check']).stdout).toMatch(/^a +new → integrated, once approved/));

  test('check prints the command, and what the author wrote stays', () => {
    const repo = submitted();
    const written = [
      ['targets:', 'owner: ann # ask her\ntargets:'],
      ['### docs', 'Shoppers say so.\n\n### docs'],
      ['## Rationale', '## Notes\n\nSee the survey.\n\n## Rationale'],
    ].reduce((text, [old, now]) => swap(text, old, now), repo.read(fileOf('a')));
    repo.write({ [fileOf('a')]: written.replaceAll('\n', '\r\n'), [PLAN]: BOTH, 'guides/a.md': 'A\n' });
    expect(ok(repo, ...commandIn(repo.run(['check']).stdout))).toMatch(/created +guides\/a.md/);
    const text = repo.read(fileOf('a'));
    expect(text).toMatch(/owner: ann # ask her[^]*and add guides\/a.md[^]*Shoppers say so[^]*Refunds[^]*the survey/);
    expect([/(?<!\r)\n/.test(text), verdictOf(repo)]).toEqual([false, waiting('a')]);
    ok(repo, 'propose', 'a', '--amend', '--summary', 'Plainer words.', '--risk', 'structural');
    ok(repo.write({ 'guides/a.md': null }), 'propose', 'a', '--amend');
    expect(repo.read(fileOf('a'))).toMatch(/risk: structural[^]*Plainer words[^]*Shoppers say so/);
    expect(repo.read(fileOf('a'))).not.toMatch(/guides/);
  });

  test('one that is pending on the base is amended too, and over MCP', async () => {
    const repo = onBranch(proposal('a', { diff: replacing('Coupons', 'Vouchers') }));
    ok(repo, 'submit', 'a');
    const { call } = await connect(repo.write({ [PLAN]: BOTH }));
    await call('propose', { slug: 'a', amend: true });
    expect([repo.read(PLAN), verdictOf(repo)]).toEqual([BOTH, waiting('a')]);
  });

  test.each(['rebase', 'merge'])('an agent resolves a conflict in a %s', async (verb) => {
    const repo = submitted();
    repo.switch('main').commit(planWith('Coupons', 'Gifts')).switch('work').spawn('git', [verb, 'main']);
    const partly = await refuses(write(repo, PLAN, `${repo.read(PLAN)}More.\n`), /propose/);
    expectRefusal(repo, commandIn(partly.stderr), 1, /conflict that is not resolved/);
    ok(repo, ...commandIn((await refuses(write(repo, PLAN, VOUCHERS), /--amend/)).stderr));
    repo.git('-c', 'core.editor=true', verb, '--continue');
    expect([repo.read(PLAN), repo.git('status', '--porcelain'), verdictOf(repo)]).toEqual([VOUCHERS, '', waiting('a')]);
  });

  test('nothing that has an approval, has landed or is built on is amended', () => {
    const repo = submitted({
      ...approved('b', { targets: ['guides/b.md # (new)'], diff: '+B' }),
      ...proposal('landed', { status: 'integrated' }),
      ...proposal('idea', { targets: ['guides/c.md # (new)'] }),
    });
    ok(repo, 'apply', 'b');
    expectRefusal(repo.write({ [PLAN]: PLAN_TEXT }), ['propose', 'a', '--amend'], 1, /no longer edits any file/);
    repo.write({ [PLAN]: BOTH });
    for (const slug of ['b', 'landed', 'idea'])
      expectRefusal(repo, ['propose', slug, '--amend'], 1, /not a proposal that this branch has submitted/);
    expect(repo.run(['propose', 'a']).stderr).toMatch(/governance propose a --amend/);
    ok(repo, 'propose', 'z', '--submit');
    expectRefusal(repo, ['propose', 'a', '--amend'], 1, /z builds on a/);
    ok(repo, ...commandIn(repo.write({ [PLAN]: `${BOTH}More.\n` }).run(['check']).stdout));
    expect(repo.read(fileOf('z'))).toMatch(/dependencies: \[a\][^]*Refunds[^]*More/);
    expect(summary(repo.json('check'))).not.toContain('direct-edit:error');
  });

  test('is no way to change what runs the checks', () => {
    const repo = submitted().write({ '.claude/settings.json': '{}\n' });
    expectRefusal(repo, ['propose', 'a', '--amend'], 1, /would take effect before its review/);
  });
});

describe('several refused writes', () => {
  async function refusedTwice(repo) {
    const first = await refuses(edit(repo, PLAN, 'Coupons', 'Vouchers'), /kept/);
    const second = await refuses(edit(repo, PLAN, 'Returns', 'Refunds'), /kept/);
    return [commandIn(first.stderr), commandIn(second.stderr)];
  }

  test('both printed commands work on one file', async () => {
    const repo = onBranch();
    for (const command of await refusedTwice(repo)) ok(repo, ...command);
    expect([repo.read(PLAN), repo.json('check').decisions.length]).toEqual([BOTH, 2]);
  });

  test('the one that is not taken is named, with a command that adds it', async () => {
    const repo = base();
    const [, second] = await refusedTwice(repo);
    const output = ok(repo.branch('work'), ...second);
    expect(output).toMatch(/also kept another edit of docs\/roadmap.md/);
    expect(ok(repo, ...commandIn(output))).not.toMatch(/also kept/);
    expect([repo.read(PLAN), verdictOf(repo)]).toEqual([BOTH, waiting(second[1])]);
  });

  test('one that no longer fits is refused, and not swapped for another', async () => {
    const repo = onBranch();
    const [first] = await refusedTwice(repo);
    expectRefusal(repo.write(planWith('Coupons', 'Gifts')), first, 1, /no longer fits/);
    expectRefusal(repo, ['propose', 'a', '--kept', 'none'], 1, /keeps no write called none/);
  });

  test('one from another branch or another day is taken only by its name', async () => {
    const repo = onBranch();
    const [first] = await refusedTwice(repo);
    expectRefusal(repo.branch('next-task'), ['propose', 'a'], 1, /made on the branch work/);
    const folder = repo.switch('work').path('.git/governance/refused');
    for (const file of fs.readdirSync(folder).map((name) => `${folder}/${name}`)) {
      const record = JSON.parse(fs.readFileSync(file, 'utf8'));
      fs.writeFileSync(file, JSON.stringify({ ...record, at: record.at - 25 * 3600_000 }));
    }
    expectRefusal(repo, ['propose', 'a'], 1, /nothing to propose/);
    ok(repo, ...first);
    expect(repo.read(PLAN)).toBe(VOUCHERS);
  });

  test('line ends that a refused write would have changed are named', async () => {
    const repo = onBranch();
    await refuses(write(repo, PLAN, VOUCHERS.replaceAll('\n', '\r\n')), /kept/);
    expect(ok(repo, 'propose', 'a', '--submit')).toMatch(/leaves out what your edit of docs\/roadmap.md did to line/);
  });
});

test('submit is offered only where it would work', () => {
  const offer = (repo, files) => /governance submit/.test(ok(repo.write(files), 'propose', 'a'));
  expect(offer(onBranch(), { [PLAN]: VOUCHERS })).toBe(true);
  expect(offer(base(), { [PLAN]: VOUCHERS })).toBe(false);
  expect(offer(onBranch(), { '.claude/settings.json': '{}\n' })).toBe(false);
});

test("a file's name is not taken for the slug", () => {
  expectRefusal(onBranch().write({ [PLAN]: VOUCHERS }), ['propose', PLAN], 1, /the first word names the proposal/);
});

test('a proposal that a commit has left out is named, when the hook asks for it again', () => {
  const repo = onBranch().write({ [PLAN]: VOUCHERS });
  ok(repo, 'propose', 'a', '--submit');
  repo.git('commit', '--all', '--message', 'Say vouchers');
  expect(repo.run(['propose', 'a', '--submit']).stderr).toContain(`not committed yet: git add :/${fileOf('a')}`);
});
