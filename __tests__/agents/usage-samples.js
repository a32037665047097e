// One reply of a model, as each client records it. `input` is without cached tokens, and `output` with reasoning.

export const SECRET = 'the launch is on Friday 🙂';
export const NOON = Date.parse('2027-01-04T12:00:00Z');

const iso = (time) => new Date(time).toISOString();

const codexUsage = ({ input, cacheWrite, cacheRead, output }) => ({
  input_tokens: input + cacheWrite + cacheRead,
  cached_input_tokens: cacheRead,
  cache_write_input_tokens: cacheWrite,
  output_tokens: output,
  reasoning_output_tokens: output >> 1,
});

const SHAPES = {
  claude: ({ id, model, time, input, cacheWrite, cacheRead, output, longCacheWrite = 0 }) => ({
    message: {
      id,
      model,
      content: [{ type: 'text', text: SECRET }],
      usage: {
        input_tokens: input,
        cache_creation_input_tokens: cacheWrite + longCacheWrite,
        cache_creation: { ephemeral_1h_input_tokens: longCacheWrite },
        cache_read_input_tokens: cacheRead,
        output_tokens: output,
      },
    },
    type: 'assistant',
    sessionId: 'one',
    timestamp: iso(time),
  }),
  codex: ({ id, model, time, thread = 'one', ...usage }) => ({
    timestamp: iso(time),
    type: 'token_usage_record',
    payload: { thread_id: thread, response_id: id, model, usage: codexUsage(usage) },
  }),
  gemini: ({ id, model, time, input, cacheWrite, cacheRead, output }) => ({
    id,
    timestamp: iso(time),
    type: 'gemini',
    content: SECRET,
    tokens: {
      input: input + cacheWrite + cacheRead,
      cached: cacheRead,
      output: output - (output >> 1),
      thoughts: output >> 1,
    },
    model,
  }),
  copilot: ({ id, model, time, input, cacheWrite, cacheRead, output }) => ({
    type: 'session.usage_record',
    data: {
      usage: {
        model,
        inputTokens: input + cacheWrite + cacheRead,
        cacheReadTokens: cacheRead,
        cacheWriteTokens: cacheWrite,
        outputTokens: output,
        reasoningTokens: output >> 1,
        cost: 1,
      },
    },
    id,
    timestamp: iso(time),
  }),
  opencode: ({ id, model, time, input, cacheWrite, cacheRead, output, cost = 0 }) => ({
    id,
    time,
    modelID: model,
    tokens: {
      input,
      output: output - (output >> 1),
      reasoning: output >> 1,
      cache: { read: cacheRead, write: cacheWrite },
    },
    cost,
  }),
};

export const CLIENTS = Object.keys(SHAPES);

/** By default it counts as 1,000 tokens. */
export const reply = (client, id, values) =>
  SHAPES[client]({
    id,
    model: 'any',
    time: NOON,
    input: 800,
    cacheWrite: 100,
    cacheRead: 5000,
    output: 100,
    ...values,
  });

/** Codex's running count. */
export const tokenCount = (total_tokens) => ({
  type: 'event_msg',
  payload: {
    type: 'token_count',
    info: {
      total_token_usage: { total_tokens },
      last_token_usage: codexUsage({ input: 900, cacheWrite: 0, cacheRead: 5000, output: 100 }),
    },
  },
});

export const jsonLines = (...lines) => lines.map((line) => `${JSON.stringify(line)}\n`).join('');
