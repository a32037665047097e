import { Client } from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import { CLI, ENV } from '../support/repo.js';

const open = [];
afterEach(() => Promise.all(open.splice(0).map((client) => client.close())));

/** Starts the built server in a repository, and connects the official client to it. */
export async function connect(repo, env = {}, options = {}) {
  const client = new Client({ name: 'test', version: '1.0.0' }, options);
  const server = { command: process.execPath, args: [CLI, 'mcp'], cwd: repo.dir, env: { ...ENV, ...env } };
  open.push(client);
  await client.connect(new StdioClientTransport({ ...server, stderr: 'ignore' }));
  // Once it has listed the tools, the client checks every answer against its output schema.
  const { tools } = await client.listTools();
  const send = (name, input = {}) => client.callTool({ name, arguments: input });
  return {
    tools,
    close: () => client.close(),
    /** The structured answer of a call that must succeed. */
    async call(name, input) {
      const { isError, content, structuredContent } = await send(name, input);
      if (isError) throw new Error(content[0].text);
      return structuredContent;
    },
    text: async (name, input) => (await send(name, input)).content[0].text,
    /** The text of a call that must fail. */
    async refused(name, input) {
      const { isError, content } = await send(name, input);
      expect(isError).toBe(true);
      return content[0].text;
    },
  };
}
