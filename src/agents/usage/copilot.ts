import { count, fieldsOf, optionalCount, replyOf, type UsageFormat } from './record.ts';

/** Copilot CLI counts cached tokens in the input. Its `cost` is not an amount of money, so it is not read. */
export const copilot: UsageFormat = {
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
