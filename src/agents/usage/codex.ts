import path from 'node:path';
import { fieldsOf } from '../fields.ts';
import { count, nameOf, optionalCount, replyOf, type Usage, type UsageFormat } from './record.ts';
import { pathsIn, type Locate } from './sources.ts';

/** Codex counts cached tokens in the input, and reasoning in the output. */
function usageOf(value: unknown): Omit<Usage, 'longCacheWrite'> {
  const usage = fieldsOf(value);
  const cacheRead = optionalCount(usage.cached_input_tokens);
  const cacheWrite = optionalCount(usage.cache_write_input_tokens);
  const input = count(usage.input_tokens) - cacheRead - cacheWrite;
  return { input, cacheWrite, cacheRead, output: count(usage.output_tokens) };
}

/**
 * Codex writes a record for each reply at once, and a running count after the reply's tools have run. The count is read
 * only in a file that has no records. It starts from the parent's in a fork, so it serves only to tell replies apart.
 */
const format: UsageFormat = {
  marker: /"type": ?"(token_usage_record|token_count|session_meta|turn_context)"/,
  read({ type, payload: given, timestamp: time }, context) {
    const payload = fieldsOf(given);
    if (type === 'session_meta') context.thread ??= nameOf(payload.id);
    if (type === 'turn_context') context.model = nameOf(payload.model);
    if (type === 'token_usage_record') {
      context.hasReplyRecords = true;
      if (context.thread && (payload.thread_id ?? context.thread) !== context.thread) return { kind: 'copy' };
      return replyOf({ id: payload.response_id, model: payload.model ?? context.model, time }, usageOf(payload.usage));
    }
    if (payload.type !== 'token_count' || context.hasReplyRecords || payload.info === null) return undefined;
    const info = fieldsOf(payload.info);
    const total = count(fieldsOf(info.total_token_usage).total_tokens);
    const id = Number.isNaN(total) ? undefined : String(total);
    return replyOf({ id, model: context.model, time }, usageOf(info.last_token_usage));
  },
};

/** A subagent's file lies among those of all sessions, and only that subagent's hooks name it. */
export const codexUsage: Locate = ({ transcript_path, agent_transcript_path }) =>
  pathsIn(transcript_path, agent_transcript_path).map((file) => ({
    key: `codex ${path.basename(file)}`,
    format,
    file,
  }));
