// A private repository over HTTP on loopback: git's own backend, behind a check of the token.
import { spawn } from 'node:child_process';
import http from 'node:http';
import { buffer } from 'node:stream/consumers';
import { gunzipSync } from 'node:zlib';
import { TOKEN } from './github.js';
import { ENV } from './repo.js';

export const CREDENTIALS = Buffer.from(`x-access-token:${TOKEN}`).toString('base64');

const started = [];
afterEach(() => started.splice(0).forEach((server) => server.stop()));

export class GitServer {
  /** The requests for objects, each as the ids that it wants. */
  fetches = [];
  /** Given a request's body, may answer with `[status, text]` in git's place. */
  sabotage = () => undefined;
  #server = http.createServer((request, response) => void this.#serve(request, response));

  /** Serves a bare repository as acme/shop. */
  static async of(origin) {
    const server = Object.assign(new GitServer(), { origin });
    origin.git('config', 'uploadpack.allowFilter', 'true');
    await new Promise((resolve) => server.#server.listen(0, '127.0.0.1', resolve));
    server.url = `http://127.0.0.1:${server.#server.address().port}`;
    started.push(server);
    return server;
  }

  stop() {
    this.#server.closeAllConnections();
    this.#server.close();
  }

  #refusal({ headersDistinct: { authorization = [] } }, body) {
    if (authorization.length > 1) return [400, 'Duplicate header: "Authorization"'];
    return authorization[0] === `basic ${CREDENTIALS}` ? this.sabotage(body) : [401, 'Bad credentials'];
  }

  async #serve(request, response) {
    const sent = await buffer(request);
    const body = String(request.headers['content-encoding'] === 'gzip' ? gunzipSync(sent) : sent);
    const [status, text] = this.#refusal(request, body) ?? [];
    if (status) return response.writeHead(status, { 'content-type': 'text/plain' }).end(text);
    if (/done\n/.test(body) || /deepen/.test(body)) this.fetches.push(body.match(/(?<=want )\w{40}/g));
    const url = new URL(request.url, this.url);
    const env = {
      ...ENV,
      GIT_HTTP_EXPORT_ALL: '1',
      GIT_PROJECT_ROOT: this.origin.dir,
      GIT_PROTOCOL: request.headers['git-protocol'],
      REQUEST_METHOD: request.method,
      PATH_INFO: url.pathname.replace('/acme/shop', ''),
      QUERY_STRING: url.search.slice(1),
      CONTENT_TYPE: request.headers['content-type'],
    };
    const backend = spawn('git', ['http-backend'], { env, stdio: ['pipe', 'pipe', 'ignore'] });
    backend.stdin.on('error', () => undefined).end(body);
    const reply = await buffer(backend.stdout);
    const end = reply.indexOf('\r\n\r\n');
    const type = /^Content-Type: (.*)/im.exec(reply.toString('latin1', 0, end))[1];
    response.writeHead(200, { 'content-type': type }).end(reply.subarray(end + 4));
  }
}
