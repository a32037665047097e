import path from 'node:path';
import { fieldsOf } from '../fields.ts';
import { UNKNOWN, count, dollarsOf, optionalCount, replyOf, type UsageFormat } from './record.ts';
import { pathsIn, type Locate } from './sources.ts';

/** Claude Code writes a line for each block of a reply, all with the reply's id. Its input leaves out cached tokens. */
const format: UsageFormat = {
  marker: /"type": ?"(assistant|cost-state)"/,
  read(line) {
    if (line.type === 'cost-state') {
      const cost = dollarsOf(line.totalCostUSD);
      if (cost === undefined) return UNKNOWN;
      return line.hasUnknownModelCost === true ? undefined : { kind: 'session-cost', cost };
    }
    if (line.type !== 'assistant') return undefined;
    if ((line.requestSessionId ?? line.sessionId) !== line.sessionId) return { kind: 'copy' };
    const message = fieldsOf(line.message);
    const usage = fieldsOf(message.usage);
    const longCacheWrite = optionalCount(fieldsOf(usage.cache_creation).ephemeral_1h_input_tokens);
    return replyOf(
      { id: message.id, model: message.model, time: line.timestamp },
      {
        input: count(usage.input_tokens),
        cacheWrite: optionalCount(usage.cache_creation_input_tokens) - longCacheWrite,
        longCacheWrite,
        cacheRead: optionalCount(usage.cache_read_input_tokens),
        output: count(usage.output_tokens),
      },
    );
  },
};

export const claudeUsage: Locate = ({ transcript_path }) =>
  pathsIn(transcript_path).map((file) => ({
    // The file moves to another folder when the agent enters a worktree.
    key: `claude ${path.basename(file)}`,
    format,
    file,
    subagents: path.join(file.replace(/\.jsonl$/, ''), 'subagents'),
  }));
