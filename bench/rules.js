// node bench/rules.js [--rounds N] [--repo PATH]
// Times `replay` against a check of each change, and a check and the guard with many rules against none.
import fs from 'node:fs';
import path from 'node:path';
import { parseArgs } from 'node:util';
import { copyOf, git, importCommits, write } from './generate.js';
import { CLI, WORK, cell, ms, race, table, times } from './measure.js';

const { values } = parseArgs({ options: { repo: { type: 'string' }, rounds: { type: 'string', default: '21' } } });
const rounds = Number(values.rounds);
const POLICY = '.github/governance.yml';
const CHANGES = 500;
/** The last changes, whose checks stand for those of all. */
const SAMPLE = [0, 1, 2, 3, 4, 5, 6, 7];

const KINDS = [
  (area) => `{ when: { paths: src/${area} }, require: { paths: test/${area} }, severity: warning }`,
  (area) => `{ forbid: { paths: 'src/${area}/**/*.ts', content: 'console\\.log\\(' } }`,
  (area) => `{ when: { paths: db/${area} }, require: { approval: dba } }`,
  (area) => `{ forbid: { paths: '**/${area}/.env*', by: agent } }`,
  (area) => `{ when: { by: agent, paths: src/${area}, lines_over: 800 }, require: { initiative: planned } }`,
];
/** Each kind of rule, for one folder after another. */
const policyWith = (count) =>
  `roles: { dba: [ana] }\nrules:\n${Array.from({ length: count }, (_, n) => `  rule-${n}: ${KINDS[n % KINDS.length](`area${Math.floor(n / KINDS.length)}`)}\n`).join('')}`;

const source = (seed) =>
  Array.from({ length: 200 }, (_, n) => `export const v${n} = ${n % 40 === seed % 40 ? seed : 0};\n`).join('');
const fileAt = (n) => `${n % 3 === 0 ? 'test' : 'src'}/area${n % 20}/file${n % 400}.ts`;

/** 400 source files, and then changes of four of them each. */
function history(name, policy, changes) {
  const directory = path.join(WORK, name);
  fs.rmSync(directory, { recursive: true, force: true });
  fs.mkdirSync(directory, { recursive: true });
  git(directory, ['init', '--quiet', '--initial-branch=main']);
  const files = (from, count, seed) =>
    Object.fromEntries(Array.from({ length: count }, (_, n) => [fileAt(from + n * 7), source(seed)]));
  const later = Array.from({ length: changes }, (_, n) => files(n * 11, 4, n + 1));
  importCommits(
    directory,
    [{ ...files(0, 400, 0), [POLICY]: policy }, ...later].map((changed) => ({ files: changed })),
  );
  git(directory, ['reset', '--quiet', '--hard']);
  return directory;
}

const job = (name, cwd, args, expect, more) => ({ name, cwd, args: [CLI, ...args], expect, warm: true, ...more });
const cold = (warm) => ({
  ...warm,
  before: () => fs.rmSync(path.join(warm.cwd, '.git/governance'), { recursive: true, force: true }),
});

const row = table("A team's own rules", ['Work', 'Ours', 'Baseline', 'Ratio', 'Goal']);
function report(name, own, baseline, ratio, goal, met) {
  if (!met) process.exitCode = 1;
  row(name, cell(own), baseline, ratio, `${goal}: ${met ? 'met' : '**missed**'}`);
}

async function replays(name, cwd, policyFile) {
  const replay = job(
    'replay',
    cwd,
    ['replay', '--last', `${CHANGES}`, '--policy', policyFile],
    /^exit 0\n.*last 500 changes/,
  );
  const checks = SAMPLE.map((n) =>
    job('check', cwd, ['check', '--base', `HEAD~${n + 1}`, '--head', `HEAD~${n}`], /^exit [01]/),
  );
  const one = { time: (await race(checks, 3)).reduce((sum, { time }) => sum + time, 0) / checks.length };
  for (const [index, own] of (await race([cold(replay), replay], 3)).entries()) {
    const ratio = (one.time * CHANGES) / own.time;
    const baseline = `${CHANGES} warm checks of ${ms(one.time)}`;
    report(
      `\`replay\`, ${name}, ${['cold', 'warm'][index]}`,
      own,
      baseline,
      `${times(ratio)} faster`,
      '20×',
      ratio >= 20,
    );
  }
}

await replays('20 rules', history('rules-replay', policyWith(20), CHANGES), POLICY);
if (values.repo) {
  // The last changes are made again, on a base that has the policy.
  const directory = copyOf(values.repo, 'rules-given');
  const last = SAMPLE.map((n) => git(directory, ['rev-parse', `HEAD~${n + 1}`])).reverse();
  git(directory, ['reset', '--quiet', '--hard', `${last[0]}~1`]);
  const recipes = fs.readFileSync(path.join(import.meta.dirname, '../docs/recipes.md'), 'utf8');
  const rules = [...recipes.matchAll(/^rules:\n([^]*?)```/gm)].map(([, text]) => text).join('');
  write(directory, { [POLICY]: `roles: { security: [ana, ben], maintainer: [ana] }\nrules:\n${rules}` });
  git(directory, ['add', '--force', POLICY]);
  git(directory, ['commit', '--quiet', '--message', 'Add the policy']);
  git(directory, ['cherry-pick', '--mainline', '1', ...last]);
  await replays('every recipe on the given repository', directory, POLICY);
}

const [none, twenty, hundred] = [0, 20, 100].map((count) => {
  const directory = history(`rules-${count}`, policyWith(count), 0);
  git(directory, ['switch', '--quiet', '--create', 'work']);
  write(directory, Object.fromEntries([1, 2, 3, 21, 22].map((n) => [fileAt(n), source(7)])));
  git(directory, ['add', '--all']);
  git(directory, ['commit', '--quiet', '--message', 'Work']);
  return directory;
});
const check = (cwd) => job('check', cwd, ['check'], /^exit 0/);
const payload = (cwd) => ({
  hook_event_name: 'PreToolUse',
  session_id: 'one',
  cwd,
  tool_name: 'Write',
  tool_input: { file_path: path.join(cwd, fileAt(1)), content: source(9) },
});
const guard = (cwd) => job('guard', cwd, ['guard'], /^exit 0/, { input: JSON.stringify(payload(cwd)) });
for (const [name, jobs] of [
  ['`check`, 100 rules, cold', [none, hundred].map(check).map(cold)],
  ['`check`, 100 rules, warm', [none, hundred].map(check)],
  ['`guard`, 20 rules', [none, twenty].map(guard)],
]) {
  const [bare, own] = await race(jobs, rounds);
  const ratio = own.time / bare.time;
  report(name, own, `no rule: ${ms(bare.time)}`, `${ratio.toFixed(2)}×`, 'at most 1.2×', ratio <= 1.2);
}
