import type { Moment } from '../agents/agent.ts';
import type { Fields } from '../agents/fields.ts';
import type { AgentName } from '../agents/index.ts';

/** A file's text. Null where there is no file, and undefined where nobody can tell. */
export type Text = string | null | undefined;

/** One change to a file that an agent is about to make. */
export interface Write {
  /** An absolute path, which may still hold links and `..`. */
  file: string;
  /** The file whose text `result` starts from, if not its own. */
  from?: string;
  result: (before: Text) => Text;
  /** It acts on a symbolic link itself, as `rm` does, and not on what the link points to. */
  onLink?: boolean;
  /** It removes a directory with all that is in it. */
  tree?: boolean;
  /** The words that will shape a result which cannot be told. */
  hint?: string;
  /** The new source of a notebook's cell. */
  cell?: string;
}

/** A command that may be a person's to run. */
export type RestrictedCommand = { directory: string } & (
  | { kind: 'decide'; status: 'approved' | 'declined' | 'integrated' | 'archived'; slugs: string[] }
  | { kind: 'rename'; from: string; to: string }
  /** The voter is empty if none is named, and absent if the name cannot be told. */
  | { kind: 'vote'; action: string; voter?: string }
  | { kind: 'review' }
  | { kind: 'resume' }
  | { kind: 'force-release' }
  | { kind: 'skip-hooks'; how: string }
  /** It removes ignored files. `args` are those of a `git clean` that picks the same ones, and start with -x or -X. */
  | { kind: 'clean'; verb: 'clean' | 'stash'; args: string[] }
);

/** A step towards a push. It is `foreseen` if its words are known, and nothing unknown runs before it. */
export type GitCommand = { directory: string; foreseen: boolean } & (
  | { verb: 'add'; args: string[] }
  /** The message is absent if it cannot be told, or if the commit replaces another. */
  | { verb: 'commit'; all: boolean; paths: string[]; only: boolean; message?: string }
  /** `script` is the file that holds it, if the command itself does not. */
  | { verb: 'push'; remote?: string; refspecs: string[]; script?: string }
);

/** What one tool call would do. */
export interface ToolEffects {
  writes: Write[];
  restricted: RestrictedCommand[];
  gitCommands: GitCommand[];
  /** It runs a program, which may write any file. */
  runsProgram?: boolean;
}

export const noEffects = (): ToolEffects => ({ writes: [], restricted: [], gitCommands: [] });

/** One call of the guard. At a session's start, stop and end it has no effects. */
export interface ToolCall extends ToolEffects {
  agent?: AgentName;
  moment: Moment;
  /** False once the call has run, when only advice is left to give. */
  ahead: boolean;
  /** Where the agent works. */
  directory: string;
  /** The worktree whose hook this is, if the hook's command has gone there. */
  project?: string;
  /** The agent's id for its whole session, subagents included. */
  session?: string;
  /** Names the conversation, if the agent can be given advice. */
  listener?: string;
  /** The agent's process. */
  pid?: number;
  /** The hook's whole input, and the tool's. */
  fields: Fields;
  input: unknown;
}
