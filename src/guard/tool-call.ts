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
}

/** A command that may be a person's to run. */
export type RestrictedCommand = { directory: string } & (
  | { kind: 'decide'; status: 'approved' | 'declined'; slugs: string[] }
  /** The voter is empty if none is named, and absent if the name cannot be told. */
  | { kind: 'vote'; action: string; voter?: string }
  | { kind: 'review' }
  | { kind: 'resume' }
);

/** What one tool call would do. */
export interface ToolEffects {
  writes: Write[];
  restricted: RestrictedCommand[];
}

export interface ToolCall extends ToolEffects {
  /** Where the agent works. */
  directory: string;
  /** False once the call has run, when only advice is left to give. */
  ahead: boolean;
  /** Names the conversation, if the agent will read advice now. */
  listener?: string;
}
