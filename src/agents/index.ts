import type { Agent, Instructions } from './agent.ts';
import { claude } from './claude.ts';
import { codex } from './codex.ts';
import { copilot } from './copilot.ts';
import { cursor } from './cursor.ts';
import { gemini } from './gemini.ts';
import { opencode } from './opencode.ts';

/** The first whose `sent` holds is taken to have sent a hook's input. */
export const AGENTS = { claude, codex, gemini, cursor, copilot, opencode } satisfies Record<string, Agent>;

export type AgentName = keyof typeof AGENTS;
export const AGENT_NAMES = Object.keys(AGENTS) as AgentName[];

/** What instructs an agent that has no guard: Kiro. */
const UNGUARDED: Instructions = {
  atRoot: ['.kiro/steering'],
  conventions: { folder: '.kiro/steering', suffix: /\.md$/i, unscoped: 'everywhere', bareName: 'any depth' },
};

export const INSTRUCTIONS = [...Object.values(AGENTS).map(({ instructions }) => instructions), UNGUARDED];

export const CONVENTION_FOLDERS = INSTRUCTIONS.flatMap(({ conventions }) => conventions ?? []);
