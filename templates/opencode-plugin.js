// Calls the governance guard from OpenCode, which has plugins in place of hooks. "governance init" writes this file.
import { spawnSync, execFile } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { fileURLToPath } from 'node:url';

const LAUNCHER = fileURLToPath(new URL('../../.github/governance/run', import.meta.url));
const TIMEOUT_MS = 60_000;

function jsonOf(text) {
  try {
    return JSON.parse(text) ?? {};
  } catch {
    return {};
  }
}

/** As with any client's hook, only exit code 2 refuses a call. */
const runGuard = (payload) =>
  new Promise((resolve) => {
    const child = execFile(
      'sh',
      [LAUNCHER, 'guard'],
      { cwd: payload.cwd, timeout: TIMEOUT_MS },
      (error, out, stderr) => {
        const answer = jsonOf(out);
        resolve({
          refusal: error?.code === 2 ? stderr.trim() : undefined,
          endsTurn: answer.continue === false,
          context: answer.hookSpecificOutput?.additionalContext,
          warning:
            answer.systemMessage ?? (error && error.code !== 2 ? `The governance guard failed: ${error.message}` : ''),
        });
      },
    );
    child.stdin.on('error', () => undefined).end(JSON.stringify(payload));
  });

export const Governance = async ({ client, directory }) => {
  // A commit from before the adoption has no launcher.
  if (!fs.existsSync(LAUNCHER)) return {};

  // OpenCode keeps usage in its own database. The guard reads this copy, which holds only numbers and names.
  const folder = fs.mkdtempSync(path.join(os.tmpdir(), 'governance-opencode-'));
  const usageFile = (session) => path.join(folder, `${rootOf(session)}.jsonl`);

  const created = new Map();
  const started = new Set();
  const advice = new Map();
  const endedTurns = new Set();
  let stops = Promise.resolve();

  function rootOf(session) {
    const parent = created.get(session)?.parentID;
    return parent ? rootOf(parent) : session;
  }

  const payloadOf = (hook_event_name, session, rest) => ({
    client: 'opencode',
    client_pid: process.pid,
    hook_event_name,
    session_id: rootOf(session),
    agent_id: rootOf(session) === session ? undefined : session,
    transcript_path: usageFile(session),
    cwd: directory,
    ...rest,
  });

  async function ask(event, session, rest) {
    const answer = await runGuard(payloadOf(event, session, rest));
    if (answer.warning) void client.tui.showToast({ body: { message: answer.warning, variant: 'warning' } });
    return answer;
  }

  function recordUsage({ id, sessionID, role, time, modelID, tokens, cost }) {
    // A fork announces the messages that it copies as if they were new.
    const copied = time.created < created.get(sessionID)?.time.created;
    if (role !== 'assistant' || copied) return;
    fs.mkdirSync(folder, { recursive: true });
    fs.appendFileSync(usageFile(sessionID), `${JSON.stringify({ id, time: time.created, modelID, tokens, cost })}\n`);
  }

  /** It does not wait for promises, because an exiting process would not. */
  function end() {
    for (const session of started) {
      const input = JSON.stringify(payloadOf('SessionEnd', session));
      spawnSync('sh', [LAUNCHER, 'guard'], { cwd: directory, input, timeout: TIMEOUT_MS });
    }
    started.clear();
    fs.rmSync(folder, { recursive: true, force: true });
    process.off('exit', end);
  }
  process.on('exit', end);

  return {
    // OpenCode does not wait for its event handlers, so a turn's end could otherwise be reported after the session's.
    dispose: () => stops.then(end),

    async event({ event: { type, properties } }) {
      if (type === 'session.created') created.set(properties.info.id, properties.info);
      if (type === 'message.updated') recordUsage(properties.info);
      if (type !== 'session.idle') return;
      const session = properties.sessionID;
      stops = stops.then(() => started.has(session) && ask('Stop', session));
    },

    async 'chat.message'({ sessionID }, { message, parts }) {
      endedTurns.delete(sessionID);
      if (started.has(rootOf(sessionID))) return;
      started.add(rootOf(sessionID));
      const { context: text } = await ask('SessionStart', sessionID);
      const id = `prt_${message.id}`;
      if (text) parts.push({ id, sessionID, messageID: message.id, type: 'text', text, synthetic: true });
    },

    async 'tool.execute.before'({ tool, sessionID, callID }, { args }) {
      const { refusal, endsTurn, context } = await ask('PreToolUse', sessionID, { tool_name: tool, tool_input: args });
      if (endsTurn) endedTurns.add(rootOf(sessionID));
      if (endsTurn || refusal !== undefined) throw new Error(refusal || 'The governance guard refused this call.');
      if (context) advice.set(callID, context);
    },

    // The turn ends before the next request. To abort it during a call would lose the usage of that call's reply.
    async 'chat.params'({ sessionID }) {
      // The guard's reason is left out: OpenCode takes a number in it for an HTTP status, and tries again.
      if (endedTurns.has(rootOf(sessionID))) throw new Error('The governance guard has ended this turn.');
    },

    // A plugin can add to a call's result, and to nothing before it.
    async 'tool.execute.after'({ callID }, result) {
      const text = advice.get(callID);
      if (!advice.delete(callID)) return;
      if (Array.isArray(result.content)) result.content.push({ type: 'text', text });
      else result.output += `\n\n${text}`;
    },
  };
};
