import { finished } from 'node:stream/promises';
import { McpServer } from '@modelcontextprotocol/server';
import { serveStdio } from '@modelcontextprotocol/server/stdio';
import manifest from '../../package.json' with { type: 'json' };
import { leaveIfIdle, heartbeatLoop, withCoordinator } from '../coordination/commands/index.ts';
import { messageOf } from '../core/errors.ts';
import { printable } from '../core/text.ts';
import { liveTools } from './live-tools.ts';
import { proposalTools } from './proposal-tools.ts';
import { Session, inputOf, outputOf } from './session.ts';
import { annotationsOf } from './tool.ts';
import { viewTools } from './view-tools.ts';

const INSTRUCTIONS = `Several agents work in this repository at once.
To get work, call next with claim.
Before you edit files, call context for their conventions and claim to reserve them. Release them when you are done.
Shared files, such as roadmaps and guidelines, change only through a proposal. Make the edit, even if the guard refuses it, then call propose with submit, and leave approval to a person.
Call check before you commit. A refusal ends with the way forward; where that is a person, stop and ask.`;

function createServer(session: Session): McpServer {
  const server = new McpServer({ name: 'governance', version: manifest.version }, { instructions: INSTRUCTIONS });
  for (const tool of [...viewTools, ...proposalTools, ...liveTools]) {
    const { name, description } = tool;
    const annotations = annotationsOf(tool);
    const config = { description, annotations, inputSchema: inputOf(tool), outputSchema: outputOf(tool) };
    server.registerTool(name, config, (input) => session.call(tool, input));
  }
  return server;
}

/** Serves one client on standard input and output, and beats for its agents until it goes. */
export async function serve(directory: string): Promise<void> {
  const session = new Session(directory);
  const { agents } = session;
  const onError = (error: unknown): void => console.error(printable(messageOf(error)));
  serveStdio(() => createServer(session), { onerror: onError });
  void heartbeatLoop(directory, {}, { helpers: agents, goesOn: () => process.stdin.readable, onError, ref: false });
  await finished(process.stdin);
  if (agents.size > 0)
    await withCoordinator(directory, {}, (coordinator) => leaveIfIdle(coordinator, agents)).catch(onError);
}
