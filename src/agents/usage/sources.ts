import path from 'node:path';
import { claude } from './claude.ts';
import { codex } from './codex.ts';
import { copilot } from './copilot.ts';
import { gemini } from './gemini.ts';
import { opencode } from './opencode.ts';
import { nameOf, type Fields, type UsageFormat } from './record.ts';

/** Usage records that are metered as one: a file, and a folder in which subagents have theirs. */
export interface UsageSource {
  /** The same at every hook call that leads to these records. */
  key: string;
  format: UsageFormat;
  file: string;
  subagents?: string;
}

/** Finds the records from a hook's input. `home` is the user's home folder. */
type Locate = (payload: Fields, env: NodeJS.ProcessEnv, home: string) => UsageSource[];

const pathsIn = (...values: unknown[]): string[] =>
  values.filter((value): value is string => typeof value === 'string' && path.isAbsolute(value));

/** It becomes part of a path. */
const sessionOf = (value: unknown): string | undefined => (nameOf(value)?.includes('/') ? undefined : nameOf(value));

export const USAGE_SOURCES = {
  claude: ({ transcript_path }) =>
    pathsIn(transcript_path).map((file) => ({
      // The file moves to another folder when the agent enters a worktree.
      key: `claude ${path.basename(file)}`,
      format: claude,
      file,
      subagents: path.join(file.replace(/\.jsonl$/, ''), 'subagents'),
    })),

  // A subagent's file lies among those of all sessions, and only that subagent's hooks name it.
  codex: ({ transcript_path, agent_transcript_path }) =>
    pathsIn(transcript_path, agent_transcript_path).map((file) => ({
      key: `codex ${path.basename(file)}`,
      format: codex,
      file,
    })),

  gemini({ transcript_path, session_id }) {
    const session = sessionOf(session_id);
    return pathsIn(transcript_path).map((file) => ({
      key: `gemini ${session ?? file}`,
      format: gemini,
      file,
      subagents: session && path.join(path.dirname(file), session),
    }));
  },

  // Only its stop hooks name the file. Subagents write to their parent's.
  copilot({ parentAgentId, sessionId, session_id, transcriptPath }, env, home) {
    const session = sessionOf(parentAgentId ?? sessionId ?? session_id);
    const usual =
      session && path.join(env.COPILOT_HOME || `${home}/.copilot`, 'session-state', session, 'events.jsonl');
    const [file] = pathsIn(transcriptPath, usual);
    return file ? [{ key: `copilot ${path.basename(path.dirname(file))}`, format: copilot, file }] : [];
  },

  // The plugin starts a new file, in a new folder, each time that OpenCode runs.
  opencode: ({ transcript_path }) =>
    pathsIn(transcript_path).map((file) => ({ key: `opencode ${file}`, format: opencode, file })),
} satisfies Record<string, Locate>;
