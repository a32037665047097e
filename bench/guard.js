// node bench/guard.js [--rounds N]: the installed hook command in a busy clone, against cc-safety-net.
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { parseArgs } from 'node:util';
import { git, write } from './generate.js';
import { CLI, ENV, WORK, cell, race, table, times } from './measure.js';
import { bareNode, installPeers, safetyNet } from './peers.js';

const { values } = parseArgs({ options: { rounds: { type: 'string', default: '41' } } });
const range = (length) => Array.from({ length }, (_, index) => index);
const governance = (cwd, ...args) => execFileSync(process.execPath, [CLI, ...args], { cwd, env: ENV });

/** A store, a budget, 20 rules of the team's own, and 10 worktrees that each have a claim and an edit. */
function busyClone(top) {
  const [first, worktrees] = [path.join(top, 'first'), range(10).map((index) => path.join(top, `work-${index}`))];
  const rules = range(20).map((index) => [
    `rule-${index}`,
    [
      { forbid: { paths: `secrets-${index}/**`, by: 'agent' } },
      { when: { paths: `src/${index}/**` }, require: { paths: '**/*.test.ts' } },
      { forbid: { paths: `**/*.test-${index}.ts`, content: '\\.only\\(' } },
    ][index % 3],
  ]);
  const policy = { governance: { budget: { max_tokens: 1e9, max_cost: 1e5 } }, rules: Object.fromEntries(rules) };
  write(first, Object.fromEntries(range(200).map((index) => [`src/${index % 20}/file-${index}.ts`, 'one\n'])));
  write(first, { '.github/governance.yml': JSON.stringify(policy) });
  git(first, ['init', '--quiet', '--initial-branch=main']);
  governance(first, 'init', '--yes', '--agent', 'claude');
  git(first, ['add', '--all']);
  git(first, ['commit', '--quiet', '--message', 'Start']);
  for (const [index, worktree] of worktrees.entries()) {
    git(first, ['worktree', 'add', '--quiet', worktree]);
    write(worktree, { [`src/${index}/file-${index}.ts`]: 'two\n' });
    governance(worktree, 'claim', `src/${index}/file-${index}.ts`);
  }
  return worktrees[0];
}

installPeers();
const top = path.join(WORK, 'guard');
fs.rmSync(top, { recursive: true, force: true });
const cwd = busyClone(top);
const transcript_path = path.join(top, 'session.jsonl');
const { command: shell } = JSON.parse(fs.readFileSync(`${cwd}/.claude/settings.json`, 'utf8')).hooks.PreToolUse[0]
  .hooks[0];

/** As in a real session, each call follows a reply that has not been metered. */
let replies = 0;
function reply() {
  const usage = { input_tokens: 900, output_tokens: 100 };
  const message = { id: `reply-${replies++}`, model: 'claude-sonnet-4-5', content: 'x'.repeat(2000), usage };
  fs.appendFileSync(transcript_path, `${JSON.stringify({ type: 'assistant', message })}\n`);
}

const row = table('The guard', ['Call', 'Guard', 'cc-safety-net', 'Node alone', 'Faster by']);
for (const [tool_name, tool_input] of [
  ['Write', { file_path: `${cwd}/src/0/file-0.ts`, content: 'three\n' }],
  ['Bash', { command: 'npm test -- --watch=false | tail -20' }],
  ['Read', { file_path: `${cwd}/src/0/file-0.ts` }],
]) {
  const input = JSON.stringify({
    hook_event_name: 'PreToolUse',
    session_id: 'one',
    transcript_path,
    cwd,
    tool_name,
    tool_input,
  });
  const ours = { name: `guard, ${tool_name}`, shell, cwd, input, before: reply, expect: /^exit 0\n$/, warm: true };
  const results = await race([ours, { ...safetyNet(cwd), input }, bareNode(cwd)], Number(values.rounds));
  row(tool_name, ...results.map(cell), times(results[1].time / results[0].time));
}
const [{ tokens }] = JSON.parse(governance(cwd, 'claims', '--format', 'json')).runs;
if (tokens !== replies * 1000) throw new Error(`${tokens} tokens were metered, of ${replies * 1000}.`);
