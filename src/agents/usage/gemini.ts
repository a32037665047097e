import { count, fieldsOf, optionalCount, replyOf, type UsageFormat } from './record.ts';

/** Gemini CLI writes a reply again as its tools run. Its input holds the cached tokens, and its output no thoughts. */
export const gemini: UsageFormat = {
  marker: /"type": ?"gemini"/,
  read({ type, id, model, timestamp: time, tokens: given }) {
    // It also records messages of its own as the model's, with no tokens.
    if (type !== 'gemini' || given === undefined || given === null) return undefined;
    const tokens = fieldsOf(given);
    const cacheRead = optionalCount(tokens.cached);
    return replyOf(
      { id, model, time },
      {
        input: count(tokens.input) - cacheRead + optionalCount(tokens.tool),
        cacheRead,
        output: count(tokens.output) + optionalCount(tokens.thoughts),
      },
    );
  },
};
