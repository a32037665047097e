import fs from 'node:fs';
import path from 'node:path';
import { clip } from '../../core/text.ts';
import { readPayload, type Payload } from '../input/payload.ts';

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
    payload = await readPayload(readInput(), path.resolve(directory));
    const idle = payload.writes.length + payload.restricted.length === 0;
    const advice = idle ? [] : await (await import('./guard.ts')).guard(payload);
    const context = clip(advice.join('\n\n'), MOST_CONTEXT);
    if (payload.malformed)
      console.error('governance guard: the input is no tool call that it knows, and names no shared file.');
    if (json) console.log(JSON.stringify({ version: 1, allowed: true, context }, null, 2));
    else if (context !== '' && payload.listener !== undefined) console.log(JSON.stringify(adding(context, payload)));
    return 0;
  } catch (error) {
    if (payload?.ahead === false) return 0;
    (await import('./refuse.ts')).refuse(error, payload, json);
    return 2;
  }
}

/** `process.stdin` takes longer to set up than a git process takes to run. A terminal has no payload to wait for. */
const readInput = (): string => (fs.fstatSync(0).isCharacterDevice() ? '' : fs.readFileSync(0, 'utf8'));

/** It holds no decision, because "allow" would skip the user's own permission prompt. */
const adding = (additionalContext: string, { event }: Payload): object =>
  event === undefined ? { additionalContext } : { hookSpecificOutput: { hookEventName: event, additionalContext } };
