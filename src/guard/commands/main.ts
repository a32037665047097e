import fs from 'node:fs';
import path from 'node:path';
import { AGENTS } from '../../agents/index.ts';
import { HOOK_VARIABLE } from '../../agents/launcher.ts';
import { Refusal } from '../../core/errors.ts';
import { clip } from '../../core/text.ts';
import { textOfFile } from '../../git/disk.ts';
import { readPayload, type Payload } from '../input/payload.ts';
import { homeOf } from '../read-worktrees.ts';
import { guard } from './guard.ts';

const MOST_CONTEXT = 9500;

export interface GuardOptions {
  /** Stands in where the payload names no directory. */
  directory: string;
  /** Prints this tool's own JSON, in place of the agent's. */
  json: boolean;
}

/** Answers one hook call, and resolves to its exit code. Agents let a call through on any failure but 2. */
export async function main({ directory, json }: GuardOptions): Promise<0 | 2> {
  let payload: Payload | undefined;
  try {
    payload = await readPayload(readInput(), path.resolve(directory), process.env[HOOK_VARIABLE]);
    if (isRepeat(payload)) return 0;
    const { advice, notice } = await guard(payload);
    const context = clip(advice.join('\n\n'), MOST_CONTEXT);
    if (payload.malformed)
      console.error('governance guard: the input is no tool call that it knows, and names no shared file.');
    if (json) console.log(JSON.stringify({ version: 1, allowed: true, context }, null, 2));
    else answer(payload, context, notice);
    return 0;
  } catch (error) {
    if (process.env.GOVERNANCE_DEBUG) console.error(error);
    // After a call there is nothing left to refuse, and exit 2 at a turn's end would keep the agent going.
    if (payload?.ahead === false) return 0;
    if (payload && error instanceof Refusal) await record(payload, error);
    return (await import('./refuse.ts')).refuse(error, payload, json);
  }
}

/** A fault here must not end the process, which would let the call through. */
async function record(payload: Payload, { message }: Refusal): Promise<void> {
  try {
    const home = homeOf(payload);
    const { recordRefusal } = await import('../../coordination/commands/record-refusal.ts');
    if (home) await recordRefusal(home, 'guard', message);
  } catch (error) {
    if (process.env.GOVERNANCE_DEBUG) console.error(error);
  }
}

/** `process.stdin` takes longer to set up than a git process takes to run. A terminal has no payload to wait for. */
const readInput = (): string => (fs.fstatSync(0).isCharacterDevice() ? '' : fs.readFileSync(0, 'utf8'));

/** An agent that also runs another's hooks is answered only through its own, if it has those. */
function isRepeat({ borrowed, agent, project = '.' }: Payload): boolean {
  const own = borrowed && agent ? (textOfFile(path.join(project, AGENTS[agent].settings)) ?? '') : '';
  return own.includes(`${HOOK_VARIABLE}=`) && !own.includes('disableAllHooks');
}

/** It holds no decision, because "allow" would skip the user's own permission prompt. */
function answer({ agent, event, moment, listener, borrowed }: Payload, context: string, notice?: string): void {
  const own = agent && AGENTS[agent].advice;
  const listens = context !== '' && listener !== undefined && moment !== 'stop' && moment !== 'end';
  const usual = { hookSpecificOutput: { hookEventName: event, additionalContext: context } };
  const fields = {
    ...(listens && (own && !borrowed ? own(context) : usual)),
    ...(notice && !own && { systemMessage: notice }),
  };
  if (Object.keys(fields).length > 0) console.log(JSON.stringify(fields));
}
