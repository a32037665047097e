import type { Marks } from './agent.ts';
import { AGENTS } from './index.ts';

/** The marks of the agents that have a guard, and then of those that are known by nothing else. */
export const KNOWN_MARKS: readonly Marks[] = [
  ...Object.values(AGENTS).map(({ title, marks }) => ({ name: title, ...marks })),
  { name: 'Devin', authors: ['devin-ai-integration[bot]'], branches: ['devin/'] },
  { name: 'Jules', authors: ['google-labs-jules[bot]'] },
  { name: 'Amp', emails: ['amp@ampcode.com'] },
  { name: 'Aider', emails: ['aider@aider.chat'], authors: ['(aider)'] },
  { name: 'a coding agent', lines: ['Assisted-by:'], variables: ['AI_AGENT'] },
];
