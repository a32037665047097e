import path from 'node:path';
import { fieldsOf } from '../fields.ts';
import { count, optionalCount, replyOf, timeOf, type UsageFormat } from './record.ts';
import { pathsIn, sessionOf, type Locate } from './sources.ts';

/** Copilot CLI counts cached tokens in the input. Its `cost` is not an amount of money, so it is not read. */
const format: UsageFormat = {
  marker: /"type": ?"session\.usage_record"/,
  read({ type, id, timestamp: time, data }) {
    if (type !== 'session.usage_record') return undefined;
    const usage = fieldsOf(fieldsOf(data).usage);
    const cacheRead = optionalCount(usage.cacheReadTokens);
    const cacheWrite = optionalCount(usage.cacheWriteTokens);
    const input = count(usage.inputTokens) - cacheRead - cacheWrite;
    return replyOf(
      { id, model: usage.model, time },
      { input, cacheWrite, cacheRead, output: count(usage.outputTokens) },
    );
  },
};

/**
 * Only its stop hooks name the file. Subagents write to their parent's. It writes once it has been idle for a tenth of a
 * second, and the start of each hook is a line of the file.
 */
export const copilotUsage: Locate = (payload, env, home) => {
  const { parentAgentId, sessionId, session_id, transcriptPath, timestamp } = payload;
  const session = sessionOf(parentAgentId ?? sessionId ?? session_id);
  const usual = session && path.join(env.COPILOT_HOME || `${home}/.copilot`, 'session-state', session, 'events.jsonl');
  const [file] = pathsIn(transcriptPath, usual);
  if (!file) return [];
  return [{ key: `copilot ${path.basename(path.dirname(file))}`, format, file, wholeAt: timeOf(timestamp) }];
};
