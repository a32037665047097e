// Runs the worked examples of the pages in docs/, and compares what they print.
import fs from 'node:fs';
import { rules } from '../../rules/index.ts';
import { parsePolicy } from '../../src/policy/parse.ts';
import { withKnownRules } from '../../src/policy/parsed.ts';
import { addWorktree } from '../collisions/support.js';
import { blocksOf, read } from '../support/manual.js';
import { ROOT, Repo } from '../support/repo.js';
import { POLICY } from '../support/samples.js';

const shown = (page, language = 'text') => blocksOf(read(`docs/${page}.md`), language);
const withoutIds = (text) => text.replace(/\b[0-9a-f]{7}\b/g, 'ID');
const numbered = () => Repo.with({ 'db/0042_users.sql': 'a\n' }).branch('orders', { 'db/0042_orders.sql': 'b\n' });

/** A branch that was begun some days ago, so that the order does not hang on the clock. */
function begun(repo, days, name, files) {
  repo.branch(name).write(files).git('add', '--all');
  repo.git('commit', '--quiet', '--message=Work', `--date=${new Date(Date.now() - days * 86_400_000).toISOString()}`);
  return repo.switch('main');
}

test('collisions', () => {
  const size = (number) => ({ 'src/limits.ts': `export const PAGE_SIZE = ${number};\n` });
  const repo = Repo.with({ ...size(20), 'src/session.ts': 'a\n', 'db/0041_users.sql': 'a\n' });
  begun(repo, 3, 'login', { 'src/session.ts': 'b\n' }).commit({ 'src/session.ts': 'c\n' });
  begun(begun(repo, 2, 'search', size(50)), 1, 'docs', { 'faq.md': 'a\n' });
  const { dir } = addWorktree(repo, 'export').write(size(100));
  const [lines, numbers] = shown('collisions');
  expect(repo.run(['collisions']).stdout.replace(dir, '/srv/shop-export')).toBe(lines);

  begun(repo, 1, 'orders', { 'db/0042_orders.sql': 'a\n' }).branch('coupons', { 'db/0042_coupons.sql': 'b\n' });
  expect(repo.run(['collisions', 'orders', 'coupons']).stdout.replace(repo.dir, '/srv/shop')).toContain(numbers);
});

test("a team's own rules", () => {
  const [[policy], [checked, replayed]] = [shown('team-rules', 'yaml'), shown('team-rules')];
  const repo = Repo.with({ 'db/schema/orders.sql': 'a\n' });
  for (let number = 0; number < 6; number++) repo.commit({ [`file-${number}`]: 'a\n' });
  repo.commit({ 'db/schema/orders.sql': 'b\n' }, 'Add coupons to orders');
  repo.commit({ 'deploy.pem': 'a\n' }, 'Add a key\n\nAssisted-by: an agent').write({ 'draft.yml': policy });
  const command = shown('team-rules', 'sh')[0].trim().split(' ').slice(1);
  expect(withoutIds(repo.run(command).stdout)).toContain(withoutIds(replayed));

  repo.commit({ [POLICY]: policy }).branch('claude/rotate', { 'deploy.pem': 'b\n', 'db/schema/orders.sql': 'c\n' });
  expect(repo.run(['check']).stdout).toBe(checked);
});

test('recipes', () => {
  const repo = Repo.with({ [POLICY]: shown('recipes', 'yaml')[0] }).branch('cart', { 'src/cart.ts': 'a\n'.repeat(60) });
  expect(repo.run(['check']).stdout).toContain(shown('recipes')[0]);
});

test('policy', () => {
  const file = 'docs/guidelines/api.md';
  const repo = Repo.with({ [POLICY]: shown('policy', 'yaml')[0], [file]: '# API\n' });
  repo.branch('versions', { [file]: '# API\nVersion every endpoint.\n' });
  expect(repo.run(['check']).stdout).toContain(shown('policy')[0]);
});

test('every policy that is shown is valid', () => {
  for (const policy of [...shown('policy', 'yaml'), ...shown('coordination', 'yaml').slice(0, 1)])
    expect([policy, withKnownRules(parsePolicy(policy), rules).problems]).toEqual([policy, undefined]);
});

test('commands and rules', () => {
  const { stdout } = numbered().run(['check']);
  expect(stdout).toBe(shown('commands')[0]);
  expect(stdout).toContain(shown('rules')[0]);
});

test('library', () => {
  const repo = numbered().write({ '.git/info/exclude': 'node_modules\n' });
  fs.mkdirSync(repo.path('node_modules'));
  fs.symlinkSync(ROOT, repo.path('node_modules/governance-reviewer'), 'junction');
  const run = (script) => repo.spawn(process.execPath, ['--input-type=module', '--eval', script]).output;
  expect(shown('library', 'js').map(run)).toEqual(shown('library'));
});
