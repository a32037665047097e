import type { Agent } from '../../agents/agent.ts';
import { fieldsOf, textIn, type Fields } from '../../agents/fields.ts';
import { AGENTS } from '../../agents/index.ts';
import { absolute } from '../../git/location.ts';
import type { ToolEffects, ToolCall } from '../tool-call.ts';
import { effectsOf } from './tools.ts';

export interface Payload extends ToolCall {
  /** The event's name, if the agent sends one. */
  event?: string;
  agent?: Agent;
  /** It could not be read, so every path in it was taken for a write. */
  malformed: boolean;
}

const MOST_GUESSES = 500;

function jsonOf(text: string): unknown {
  try {
    return JSON.parse(text.trim());
  } catch {
    return undefined;
  }
}

/** Reads the hook input of any coding agent. It never throws. */
export async function readPayload(text: string, fallbackDirectory: string): Promise<Payload> {
  const whole = jsonOf(text);
  const fields = fieldsOf(whole ?? (await salvage(text)));
  const directory = absolute(fallbackDirectory, textIn(fields, 'cwd') ?? '.');
  const given = fields.tool_input ?? fields.toolArgs;
  const input = typeof given === 'string' ? (jsonOf(given) ?? given) : given;
  const effects = await effectsOf(textIn(fields, 'tool_name', 'toolName'), input, directory);
  const { writes, restricted } = effects ?? guesses(text, directory);
  const event = textIn(fields, 'hook_event_name');
  const ahead = !/^(post|after)/i.test(event ?? '') && fields.toolResult === undefined;
  const agent = Object.values(AGENTS).find(({ sent }) => sent(fields));
  const listens = !ahead || agent?.takesAdviceBefore;
  return {
    directory,
    restricted,
    // Text that was cut short says nothing of the result.
    writes: whole === undefined ? writes.map((write) => ({ ...write, result: () => undefined, hint: text })) : writes,
    event,
    ahead,
    listener: listens && effects ? conversationOf(fields) : undefined,
    agent,
    malformed: !effects,
  };
}

/** As much of broken JSON as can be made out. */
async function salvage(text: string): Promise<unknown> {
  const { parse } = await import('jsonc-parser');
  return /[[{]{100}/.test(text) ? undefined : (parse(text.slice(0, 20_000)) as unknown);
}

function guesses(text: string, directory: string): ToolEffects {
  const words = text.replace(/(?<!\\)\\+(?:[nrt]\b|(?="))/g, ' ').split(/["'\s<>{}[\],;]+/);
  const quoted = text.split(/(?<!\\)\\*"/).filter((piece) => piece.includes(' '));
  const names = [...new Set([...words, ...quoted])].filter((word) => word.length < 1000 && /[./]\w/.test(word));
  const writes = names
    .slice(0, MOST_GUESSES)
    .map((name) => ({ file: absolute(directory, name), result: () => undefined, hint: text }));
  return { writes, restricted: [] };
}

/** A subagent has a context of its own. Calls that name no conversation count as one a day. */
const conversationOf = (fields: Fields): string =>
  [
    textIn(fields, 'session_id', 'sessionId', 'transcript_path') ?? new Date().toISOString().slice(0, 10),
    textIn(fields, 'agent_id') ?? '',
  ].join('-');
