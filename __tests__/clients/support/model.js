// A mock model. It holds each request until the test gives the next tool call, so a test can act between two calls.
import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import http from 'node:http';
import { json } from 'node:stream/consumers';
import { USAGE, formatOf, readRequest, serverSentEvent } from './wire.js';

/** The prompt that tells the model which conversation a request belongs to. */
export const promptFor = (conversation) => `Play the part called <${conversation}>.`;

export class Model {
  /** Every request that was answered or is waiting, as `{ conversation, news, body }`. */
  requests = [];
  replies = 0;
  #waiting = new Map();
  #server = http.createServer((request, response) => {
    // A client that is killed drops its connection in the middle of a request.
    this.#take(request, response).catch(() => response.destroy());
  });

  static async listen(socket) {
    const model = new Model();
    await once(model.#server.listen(socket), 'listening');
    return model;
  }

  /** The tokens served so far that count toward a budget. */
  get tokens() {
    return this.replies * (USAGE.input + USAGE.cacheWrite + USAGE.output);
  }

  /** The request that waits for a reply in a conversation, if there is one. */
  waiting(conversation) {
    return this.#waiting.get(conversation);
  }

  close() {
    this.#server.close().closeAllConnections();
  }

  async #take(request, response) {
    const { pathname } = new URL(request.url, 'http://model');
    const send = (status, type, text) => response.writeHead(status, { 'content-type': type }).end(text);
    const sendJson = (value, status = 200) => send(status, 'application/json', JSON.stringify(value));
    if (/count_?tokens$/i.test(pathname)) return sendJson({ input_tokens: USAGE.input, totalTokens: USAGE.input });
    const format = request.method === 'POST' && formatOf(pathname);
    if (!format) return sendJson({ error: { message: `The mock model has no ${pathname}.` } }, 404);

    const body = await json(request);
    const { fromUser, news, hasTools } = readRequest(body);
    // A request without tools is the client's own errand, such as a title for the session.
    const conversation = hasTools ? /Play the part called <(\w+)>/.exec(fromUser)?.[1] : undefined;
    const reply = (call) => {
      this.#waiting.delete(conversation);
      this.replies += 1;
      const model = body.model ?? /models\/([^:]+)/.exec(pathname)?.[1];
      const { whole, events } = format({ id: randomUUID().replaceAll('-', ''), model, call });
      if (body.stream || pathname.includes(':stream'))
        send(200, 'text/event-stream', events.map(serverSentEvent).join(''));
      else sendJson(whole);
    };
    this.requests.push({ conversation, news, body });
    if (conversation) this.#waiting.set(conversation, { news, reply });
    else reply();
  }
}
