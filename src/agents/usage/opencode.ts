import { fieldsOf } from '../fields.ts';
import { count, optionalCount, replyOf, type UsageFormat } from './record.ts';
import { pathsIn, type Locate } from './sources.ts';

/** The lines that this tool's OpenCode plugin writes, one each time that a reply is updated. */
const format: UsageFormat = {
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

/** The plugin starts a new file, in a new folder, each time that OpenCode runs. */
export const opencodeUsage: Locate = ({ transcript_path }) =>
  pathsIn(transcript_path).map((file) => ({ key: `opencode ${file}`, format, file }));
