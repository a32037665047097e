import type { Agent, Instructions } from './agent.ts';
import { claude } from './claude.ts';
import { codex } from './codex.ts';
import { copilot } from './copilot.ts';
import { gemini } from './gemini.ts';

export const AGENTS = { claude, codex, gemini, copilot } satisfies Record<string, Agent>;

export type AgentName = keyof typeof AGENTS;
export const AGENT_NAMES = Object.keys(AGENTS) as AgentName[];

/** What instructs the agents that have no guard: Cursor and Kiro. */
const UNGUARDED: Instructions = {
  anyDepth: ['.cursorrules', '.cursor/rules'],
  atRoot: ['.kiro/steering'],
  conventions: {
    folder: '.cursor/rules',
    suffix: /\.mdc?$/i,
    unscoped: 'on request',
    bareName: 'any depth',
    importsFromProject: true,
  },
};

export const INSTRUCTIONS = [...Object.values(AGENTS).map(({ instructions }) => instructions), UNGUARDED];

export const CONVENTION_FOLDERS = INSTRUCTIONS.flatMap(({ conventions }) => conventions ?? []).sort((a, b) =>
  a.folder < b.folder ? -1 : 1,
);
