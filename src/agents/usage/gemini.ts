import path from 'node:path';
import { fieldsOf } from '../fields.ts';
import { count, optionalCount, replyOf, type UsageFormat } from './record.ts';
import { pathsIn, sessionOf, type Locate } from './sources.ts';

/** Gemini CLI writes a reply again as its tools run. Its input holds the cached tokens, and its output no thoughts. */
const format: UsageFormat = {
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

export const geminiUsage: Locate = ({ transcript_path, session_id }) => {
  const session = sessionOf(session_id);
  return pathsIn(transcript_path).map((file) => ({
    key: `gemini ${session ?? file}`,
    format,
    file,
    subagents: session && path.join(path.dirname(file), session),
  }));
};
