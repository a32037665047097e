// A session from its start to its end, through the hook commands that init writes.
import { spawn } from 'node:child_process';
import fs from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { AGENTS } from '../../src/agents/index.ts';
import { hookCommand } from '../../src/agents/launcher.ts';
import { jsonLines, reply } from '../agents/usage-samples.js';
import { init, problems } from '../setup/support.js';
import { Repo, tempDir } from '../support/repo.js';
import { POLICY, ROADMAP, adopted, passes, refuses, roadmap, send, shell, write } from './support.js';

function project(agents, governance = {}) {
  const repo = Repo.with({ [ROADMAP]: roadmap, 'src/a.ts': 'one\n' });
  init(repo, '--agent', ...agents);
  return repo.commit({ [POLICY]: JSON.stringify({ governance }) }).branch('work');
}

/** Runs an agent's hook as that agent would. This process stands for it. */
function hook(repo, name, moment, fields) {
  const [event] = Object.entries(AGENTS[name].events).find(([, one]) => one === moment);
  const input = JSON.stringify({ hook_event_name: event, session_id: 'one', cwd: repo.dir, ...fields });
  const result = repo.spawn('sh', ['-c', hookCommand(name, AGENTS[name], moment)], { input });
  return { ...result, answer: JSON.parse(result.stdout || '{}') };
}

const READ = { tool_name: 'Read', tool_input: { file_path: 'src/a.ts' } };
const holders = (repo) => repo.json('claims').claims.map(({ agent }) => agent);

test('at its start an agent hears what it holds, what collides, and how to change a shared file', () => {
  const [repo, other] = [project(['claude']), new Repo()];
  repo.git('worktree', 'add', '--quiet', '-b', 'rival', other.dir);
  other.write({ 'src/a.ts': 'theirs\n' });
  repo.write({ 'src/a.ts': 'ours\n' }).run(['claim', 'src/b.ts']);
  const { hookEventName, additionalContext } = hook(repo, 'claude', 'start').answer.hookSpecificOutput;
  expect(hookEventName).toBe('SessionStart');
  expect(additionalContext).toMatch(
    /claims on src\/b\.ts\.\n.*collides in src\/a\.ts.*rival[^]*only through a proposal/,
  );

  // The last message may name a shared file, and exit 2 would keep the turn going.
  expect(hook(repo, 'claude', 'stop', { last_assistant_message: `See ${ROADMAP}` })).toMatchObject({
    status: 0,
    output: '',
  });
  expect(holders(repo)).toHaveLength(1);
  hook(repo, 'claude', 'end');
  expect(holders(repo)).toEqual([]);
});

test('claims last while the client lives, however quiet it is, and no longer', async () => {
  const repo = adopted({ [POLICY]: 'governance: { heartbeat: { interval_ms: 50, dead_after_ms: 200 } }\n' });
  const client = spawn('sleep', ['100']);
  const env = { GOVERNANCE_HOOK: `claude start ${client.pid}` };
  const pause = () => new Promise((resolve) => setTimeout(resolve, 300));
  try {
    await passes(send(repo, { hook_event_name: 'SessionStart', session_id: 'one', cwd: repo.dir }, { env }));
    repo.run(['claim', 'a.ts']);
    await pause();
    expect(repo.run(['claim', 'a.ts', '--agent', 'rival']).status).toBe(1);
  } finally {
    client.kill();
  }
  await pause();
  expect(repo.run(['claim', 'a.ts', '--agent', 'rival']).status).toBe(0);
});

describe('a budget', () => {
  const transcript = () => {
    const file = `${tempDir()}/one.jsonl`;
    return { transcript_path: file, add: (...lines) => fs.appendFileSync(file, jsonLines(...lines)) };
  };

  test.each([
    ['claude', { continue: false, stopReason: expect.stringMatching(/budget/i) }],
    ['gemini', { continue: false, stopReason: expect.stringMatching(/budget/i) }],
    ['codex', {}],
  ])('stops even a read by %s, and leaves out what came before the session', (name, answer) => {
    const repo = project([name], { budget: { max_tokens: 1500 } });
    const { add, ...file } = transcript();
    add(reply(name, 'old', { time: Date.now() - 60_000 }));
    hook(repo, name, 'start', file);
    add(reply(name, 'a', { time: Date.now() }));
    expect(hook(repo, name, 'before', { ...READ, ...file }).status).toBe(0);
    add(reply(name, 'b', { time: Date.now() }));
    const stopped = hook(repo, name, 'before', { ...READ, ...file });
    expect([stopped.status, stopped.answer]).toEqual([2, answer]);
    add(reply(name, 'c', { time: Date.now() }));
    expect(hook(repo, name, 'end', file).status).toBe(0);
    expect(repo.json('claims').runs).toMatchObject([{ tokens: 3000 }]);
  });

  test('counts the last replies of Copilot CLI, which it writes after its end hook has started', async () => {
    const repo = project(['copilot'], { budget: { max_tokens: 5000 } });
    const { add, transcript_path: transcriptPath } = transcript();
    const time = Date.now();
    add(reply('copilot', 'a', { time: time - 2 }));
    const input = JSON.stringify({ sessionId: 'one', cwd: repo.dir, timestamp: time, transcriptPath });
    const ended = repo.start('sh', ['-c', hookCommand('copilot', AGENTS.copilot, 'end')]);
    ended.child.stdin.end(input);
    await sleep(300);
    add(reply('copilot', 'b', { time: time - 1 }), { type: 'hook.start', timestamp: new Date(time) });
    expect(await ended).toMatchObject({ status: 0 });
    expect(repo.json('claims').runs).toMatchObject([{ tokens: 2000 }]);
  });

  test('never blocks on records that cannot be used, which the user and doctor hear of', () => {
    const repo = project(['claude'], { budget: { max_cost: 5 } });
    const { add, ...file } = transcript();
    const read = () => hook(repo, 'claude', 'before', { ...READ, ...file });
    expect(read()).toMatchObject({ status: 0, output: '' });
    expect(problems(repo)).toEqual([expect.stringMatching(/^metering: Claude Code: .*does not exist/)]);
    add(reply('claude', 'a', { model: 'unheard-of' }));
    expect(read()).toMatchObject({ status: 0, answer: { systemMessage: expect.stringMatching(/unheard-of/) } });
    expect(read().output).toBe('');
    expect(problems(repo)).toEqual([expect.stringMatching(/No price is known for unheard-of/)]);
  });
});

test.each([
  ['copilot', { timestamp: '2026-01-01T00:00:00Z' }, { permissionDecision: 'deny' }],
  ['cursor', { conversation_id: 'c' }, { permission: 'deny' }],
])("%s is answered through Claude Code's hook only if it has none of its own", (name, mark, answer) => {
  const repo = project(['claude']);
  const removal = { tool_name: 'Bash', tool_input: { command: `rm ${ROADMAP}` }, ...mark };
  expect(hook(repo, 'claude', 'before', removal)).toMatchObject({ status: 2, answer });
  init(repo, '--agent', name);
  expect(hook(repo, 'claude', 'before', removal)).toMatchObject({ status: 0, output: '' });
  expect(hook(repo, name, 'before', removal)).toMatchObject({ status: 2, answer });
});

test('a database that is down refuses only writes, and only in a clone that has adopted the tool', async () => {
  const [repo, other] = [adopted(), Repo.with()];
  const env = { GOVERNANCE_DATABASE_URL: `postgres://nobody@/none?host=${tempDir()}` };
  await refuses(write(repo, 'a.ts', 'x', { env }), /database|store/i);
  await passes(shell(repo, 'ls', { env }));
  await passes(shell(repo, `echo x > ${other.path('a.ts')}`, { env }));
  await passes(write(other, 'a.ts', 'x', { env }));
});

test('a name in the environment that cannot be used is refused with its variable', async () => {
  const repo = adopted({ [POLICY]: 'governance: { budget: { max_tokens: 1000 } }\n' });
  repo.run(['claim', 'b.txt']);
  await refuses(write(repo, 'a.txt', '', { env: { GOVERNANCE_AGENT: 'a\tb' } }), /GOVERNANCE_AGENT is "a\\tb"/);
  await refuses(write(repo, 'a.txt', '', { env: { GOVERNANCE_RUN: ' ' } }), /GOVERNANCE_RUN is " "/);
});
