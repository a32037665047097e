// One reply of a model, in each provider's wire format. A reply is a tool call, or the text that ends the turn.

/** What every reply costs. The parts differ, so that a meter that mixes them up gets a wrong sum. */
export const USAGE = { input: 900, cacheWrite: 70, cacheRead: 4000, output: 30 };
/** The part of the output that is reasoning, where the format tells it apart. */
const REASONING = 11;
/** Only Anthropic's format sets cache writes apart from other input. */
const PROMPT = USAGE.input + USAGE.cacheWrite + USAGE.cacheRead;
const TEXT = 'Finished.';

function anthropic({ id, model, call }) {
  const usage = {
    input_tokens: USAGE.input,
    cache_creation_input_tokens: USAGE.cacheWrite,
    cache_read_input_tokens: USAGE.cacheRead,
    output_tokens: USAGE.output,
  };
  const stop_reason = call ? 'tool_use' : 'end_turn';
  const head = { id: `msg_${id}`, type: 'message', role: 'assistant', model };
  const block = call ? { type: 'tool_use', id: `toolu_${id}`, name: call.name, input: {} } : { type: 'text', text: '' };
  const delta = call
    ? { type: 'input_json_delta', partial_json: JSON.stringify(call.input) }
    : { type: 'text_delta', text: TEXT };
  return {
    whole: {
      ...head,
      content: [call ? { ...block, input: call.input } : { ...block, text: TEXT }],
      stop_reason,
      usage,
    },
    events: [
      { type: 'message_start', message: { ...head, content: [], usage: { ...usage, output_tokens: 1 } } },
      { type: 'content_block_start', index: 0, content_block: block },
      { type: 'content_block_delta', index: 0, delta },
      { type: 'content_block_stop', index: 0 },
      { type: 'message_delta', delta: { stop_reason }, usage: { output_tokens: USAGE.output } },
      { type: 'message_stop' },
    ],
  };
}

function responseItem(id, call) {
  if (!call) {
    const content = [{ type: 'output_text', text: TEXT, annotations: [] }];
    return { type: 'message', id: `msg_${id}`, role: 'assistant', status: 'completed', content };
  }
  const head = { id: `item_${id}`, call_id: `call_${id}`, name: call.name, namespace: call.namespace };
  return typeof call.input === 'string'
    ? { ...head, type: 'custom_tool_call', input: call.input }
    : { ...head, type: 'function_call', arguments: JSON.stringify(call.input) };
}

function responses({ id, model, call }) {
  const item = responseItem(id, call);
  const head = { id: `resp_${id}`, object: 'response', model };
  const usage = {
    input_tokens: PROMPT,
    input_tokens_details: { cached_tokens: USAGE.cacheRead },
    output_tokens: USAGE.output,
    output_tokens_details: { reasoning_tokens: REASONING },
    total_tokens: PROMPT + USAGE.output,
  };
  const whole = { ...head, status: 'completed', output: [item], usage };
  return {
    whole,
    events: [
      { type: 'response.created', response: { ...head, status: 'in_progress', output: [] } },
      { type: 'response.output_item.done', output_index: 0, item },
      { type: 'response.completed', response: whole },
    ],
  };
}

function chat({ id, model, call }) {
  const invoked = call && { name: call.name, arguments: JSON.stringify(call.input) };
  const message = call
    ? { role: 'assistant', tool_calls: [{ index: 0, id: `call_${id}`, type: 'function', function: invoked }] }
    : { role: 'assistant', content: TEXT };
  const finish_reason = call ? 'tool_calls' : 'stop';
  const head = { id: `chatcmpl-${id}`, object: 'chat.completion.chunk', created: 0, model };
  const usage = {
    prompt_tokens: PROMPT,
    prompt_tokens_details: { cached_tokens: USAGE.cacheRead },
    completion_tokens: USAGE.output,
    completion_tokens_details: { reasoning_tokens: REASONING },
    total_tokens: PROMPT + USAGE.output,
  };
  return {
    whole: { ...head, object: 'chat.completion', choices: [{ index: 0, message, finish_reason }], usage },
    events: [
      { ...head, choices: [{ index: 0, delta: message }] },
      { ...head, choices: [{ index: 0, delta: {}, finish_reason }], usage },
      '[DONE]',
    ],
  };
}

/** Two chunks, each with the usage so far, as the real service sends them. */
function gemini({ id, model, call }) {
  const chunk = (part, output, finishReason) => ({
    responseId: id,
    modelVersion: model,
    candidates: [{ content: { role: 'model', parts: [part] }, finishReason }],
    usageMetadata: {
      promptTokenCount: PROMPT,
      cachedContentTokenCount: USAGE.cacheRead,
      candidatesTokenCount: output - REASONING,
      thoughtsTokenCount: REASONING,
      totalTokenCount: PROMPT + output,
    },
  });
  const part = call ? { functionCall: { name: call.name, args: call.input } } : { text: TEXT };
  const whole = chunk(part, USAGE.output, 'STOP');
  return { whole, events: [chunk({ text: 'Working. ' }, REASONING + 2), whole] };
}

/** The function that writes a reply to a request for this path, if the path is a model's. */
export function formatOf(pathname) {
  if (pathname.endsWith('/messages')) return anthropic;
  if (pathname.endsWith('/responses')) return responses;
  if (pathname.endsWith('/chat/completions')) return chat;
  return /:(stream)?generateContent$/i.test(pathname) ? gemini : undefined;
}

export const serverSentEvent = (event) =>
  `${event.type ? `event: ${event.type}\n` : ''}data: ${typeof event === 'string' ? event : JSON.stringify(event)}\n\n`;

const stringsIn = (value) =>
  typeof value === 'string' ? [value] : Object.values(value ?? {}).flatMap((inner) => stringsIn(inner));
const isModels = ({ role, type = '' }) => role === 'assistant' || role === 'model' || type.endsWith('_call');

/** A request in any format: the user's text, what is new since the model last spoke, and whether it offers tools. */
export function readRequest(body) {
  const items = [body.messages ?? body.contents ?? body.input ?? []].flat();
  return {
    fromUser: stringsIn(items.filter((item) => !isModels(item))).join('\n'),
    news: stringsIn(items.slice(items.findLastIndex(isModels) + 1)).join('\n'),
    hasTools: [body, ...items].some(({ tools }) => tools?.length > 0),
  };
}
