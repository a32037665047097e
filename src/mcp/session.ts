import fs from 'node:fs';
import path from 'node:path';
import type { CallToolResult } from '@modelcontextprotocol/server';
import { z } from 'zod';
import { beatIfJoined, coordinatorFor, recordRefusal } from '../coordination/commands/index.ts';
import { findMcpCaller } from '../coordination/commands/signs.ts';
import { hasStore } from '../coordination/store/presence.ts';
import { once } from '../core/collections.ts';
import { CannotRun, Refusal, UserError, messageOf } from '../core/errors.ts';
import { realLocation } from '../git/location.ts';
import { readRefState, worktreeAround } from '../git/ref-state.ts';
import { Repository, withRepository } from '../git/repository.ts';
import { withNotices } from '../render/coordination.ts';
import { renderError } from '../render/error.ts';
import type { Call, Tool } from './tool.ts';

const CALLER = z.object({
  agent: z
    .string()
    .optional()
    .describe('Your own name, if several agents share this connection. Always give the same.'),
  worktree: z
    .string()
    .optional()
    .describe('The path of your git worktree, if answers show that you are taken to be in another.'),
});

export const inputOf = (tool: Tool): z.ZodObject => z.strictObject({ ...tool.input, ...CALLER.shape });

export const outputOf = (tool: Tool): z.ZodObject =>
  z.object({
    ...tool.output,
    notices: z.array(z.string()).describe('What happened to your claims since your last call.'),
  });

/** One client's connection. */
export class Session {
  /** Every name that has called, to be kept alive. */
  readonly agents = new Set<string>();
  readonly #directory: string;

  constructor(directory: string) {
    this.#directory = directory;
  }

  async call(tool: Tool, input: Record<string, unknown>): Promise<CallToolResult> {
    const { agent, worktree, run } = input as z.output<typeof CALLER> & { run?: string };
    try {
      const seen = this.#seenByGuard(input);
      return await withRepository(path.resolve(this.#directory, worktree ?? seen?.root ?? '.'), async (repository) => {
        if (worktree !== undefined) await this.#refuseOtherClone(repository);
        const identity = { agent, run, via: 'mcp', seen } as const;
        const coordinator = once(async () => {
          const opened = await coordinatorFor(repository, repository.root, identity);
          this.agents.add(opened.caller.name);
          return opened;
        });
        const { result, text, refused } = await tool
          .run(input, { repository, identity, coordinator })
          .catch(async (error: unknown) => {
            if (error instanceof Refusal) await recordRefusal(repository, 'mcp', error.message, identity);
            throw error;
          });
        const notices = result.notices ?? (await beat({ repository, coordinator }));
        return {
          content: [{ type: 'text', text: withNotices(notices, text) }],
          structuredContent: outputOf(tool).parse({ ...result, notices }),
          isError: refused,
        };
      });
    } catch (error) {
      if (!(error instanceof UserError)) throw error;
      return { content: [{ type: 'text', text: renderError(error, false) }], isError: true };
    }
  }

  /** A server stays where it was started when its agent, or a subagent, goes on in another worktree. */
  #seenByGuard(input: unknown): ReturnType<typeof findMcpCaller> {
    const root = worktreeAround(realLocation(path.resolve(this.#directory)));
    const seen = root === undefined ? undefined : findMcpCaller({ root, ...readRefState(root) }, input);
    return seen && fs.existsSync(seen.root) ? seen : undefined;
  }

  async #refuseOtherClone({ root, commonDirectory }: Repository): Promise<void> {
    const home = await Repository.open(this.#directory);
    if (commonDirectory === home.commonDirectory) return;
    throw new CannotRun(
      `${root} is not a worktree of ${home.root}.`,
      'Give a path that "git worktree list" shows there.',
    );
  }
}

/** Any call is a heartbeat. One that has done its work is not failed by a store that is out of reach. */
async function beat({ repository, coordinator }: Omit<Call, 'identity'>): Promise<string[]> {
  if (!hasStore(repository.stateDirectory)) return [];
  try {
    return (await beatIfJoined(await coordinator())).notices;
  } catch (error) {
    return [`Your claims were not renewed. ${messageOf(error)}`];
  }
}
