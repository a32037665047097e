/** What a coding agent leaves on the work that it does. */
export interface Marks {
  /** As messages name it. */
  name: string;
  /** Addresses of a commit's author or co-author. One that ends in `@` is how the address starts. */
  emails?: string[];
  /** How the name of a commit's author or co-author ends. */
  authors?: string[];
  /** How a line of a commit's message starts. */
  lines?: string[];
  /** How a branch's name starts. */
  branches?: string[];
  /** Set in the environment of the commands that it runs. */
  variables?: string[];
}

export const KNOWN_MARKS: readonly Marks[] = [
  {
    name: 'Claude Code',
    emails: ['noreply@anthropic.com'],
    lines: ['Generated with [Claude Code]'],
    branches: ['claude/'],
    variables: ['CLAUDECODE'],
  },
  {
    name: 'Codex',
    emails: ['noreply@openai.com', 'codex@openai.com'],
    branches: ['codex/'],
    variables: ['CODEX_THREAD_ID', 'CODEX_SANDBOX'],
  },
  {
    name: 'Copilot',
    emails: ['198982749+Copilot@', '223556219+Copilot@', 'copilot@github.com'],
    lines: ['Agent-Logs-Url:'],
    branches: ['copilot/'],
  },
  {
    name: 'Cursor',
    emails: ['cursoragent@cursor.com'],
    lines: ['Made-with: Cursor'],
    branches: ['cursor/'],
    variables: ['CURSOR_AGENT'],
  },
  { name: 'Gemini CLI', variables: ['GEMINI_CLI'] },
  { name: 'OpenCode', variables: ['OPENCODE'] },
  { name: 'Devin', authors: ['devin-ai-integration[bot]'], branches: ['devin/'] },
  { name: 'Jules', authors: ['google-labs-jules[bot]'] },
  { name: 'Amp', emails: ['amp@ampcode.com'] },
  { name: 'Aider', emails: ['aider@aider.chat'], authors: ['(aider)'] },
  { name: 'a coding agent', lines: ['Assisted-by:'], variables: ['AI_AGENT'] },
];
