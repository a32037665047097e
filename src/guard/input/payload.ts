import type { Moment } from '../../agents/agent.ts';
import { fieldsOf, listIn, textIn, type Fields } from '../../agents/fields.ts';
import { AGENTS, AGENT_NAMES } from '../../agents/index.ts';
import { absolute } from '../../git/location.ts';
import { noEffects, type ToolCall, type ToolEffects } from '../tool-call.ts';
import { effectsOf } from './tools.ts';

export interface Payload extends ToolCall {
  /** The event's name, if the agent sends one. */
  event?: string;
  /** It came through another agent's hook, which this one runs as well. */
  borrowed: boolean;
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

/** Reads the hook input of any coding agent, with what the hook's command says in `hook`. It never throws. */
export async function readPayload(text: string, fallbackDirectory: string, hook = ''): Promise<Payload> {
  const whole = jsonOf(text);
  const fields = fieldsOf(whole ?? (await salvage(text)));
  const [named, when, parent] = hook.split(' ');
  const owner = AGENT_NAMES.find((name) => name === named);
  const agent =
    AGENT_NAMES.find((name) => (!owner || AGENTS[name].alsoRuns === owner) && AGENTS[name].sent(fields)) ?? owner;
  const event = textIn(fields, 'hook_event_name');
  const moment = momentOf(fields, event, when);
  const [workspace] = listIn(fields.workspace_roots);
  const directory = absolute(fallbackDirectory, textIn({ ...fields, workspace }, 'cwd', 'workspace') ?? '.');
  const given = fields.tool_input ?? fields.toolArgs;
  const input = typeof given === 'string' ? (jsonOf(given) ?? given) : given;
  const isToolCall = moment === 'before' || moment === 'after';
  const known = isToolCall ? await effectsOf(textIn(fields, 'tool_name', 'toolName'), input, directory) : noEffects();
  const effects = known ?? guesses(text, directory);
  const session = textIn(fields, 'parentAgentId', 'conversation_id', 'session_id', 'sessionId');
  const pid = agent && AGENTS[agent].hidesProcess ? NaN : Number(fields.client_pid ?? parent);
  return {
    ...effects,
    // Text that was cut short says nothing of the result.
    writes: effects.writes.map((write) =>
      whole === undefined ? { ...write, result: () => undefined, hint: text } : write,
    ),
    agent,
    event,
    moment,
    ahead: moment === 'before',
    directory,
    project: owner && fallbackDirectory,
    session,
    listener: known && (agent !== undefined || moment !== 'before') ? conversationOf(fields) : undefined,
    // The shells of Windows number processes in a way of their own.
    pid:
      Number.isInteger(pid) && pid > 1 && (process.platform !== 'win32' || fields.client_pid !== undefined)
        ? pid
        : undefined,
    fields,
    input,
    borrowed: owner !== undefined && agent !== owner,
    malformed: !known,
  };
}

function momentOf(fields: Fields, event = '', stated?: string): Moment {
  const events = Object.values(AGENTS).flatMap((agent) => Object.entries(agent.events));
  const [, moment] = events.find(([, one]) => one === stated) ?? events.find(([name]) => name === event) ?? [];
  return moment ?? (/^(post|after)/i.test(event) || fields.toolResult !== undefined ? 'after' : 'before');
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
  return { ...noEffects(), writes };
}

/** A subagent has a context of its own. Calls that name no conversation count as one a day. */
const conversationOf = (fields: Fields): string =>
  [
    textIn(fields, 'conversation_id', 'session_id', 'sessionId', 'transcript_path') ??
      new Date().toISOString().slice(0, 10),
    textIn(fields, 'agent_id') ?? '',
  ].join('-');
