import { count, fieldsOf, optionalCount, replyOf, type UsageFormat } from './record.ts';

/** The lines that this tool's OpenCode plugin writes, one each time that a reply is updated. */
export const opencode: UsageFormat = {
  marker: /\S/,
  read({ id, modelID: model, time, tokens: given, cost }) {
    const tokens = fieldsOf(given);
    const cache = fieldsOf(tokens.cache);
    return replyOf(
      // OpenCode gives a cost of 0 for a model whose price it does not know.
      { id, model, time, cost: cost === 0 ? undefined : cost },
      {
        input: count(tokens.input),
        cacheWrite: optionalCount(cache.write),
        cacheRead: optionalCount(cache.read),
        output: count(tokens.output) + optionalCount(tokens.reasoning),
      },
    );
  },
};
