import type { Fields } from './fields.ts';

/** A folder of convention files, and how its agent reads one that names no paths, or a name with no slash. */
export interface ConventionFolder {
  folder: string;
  suffix: RegExp;
  unscoped: 'everywhere' | 'on request';
  bareName: 'any depth' | 'root';
  /** Whether `@path` in such a file may start from the project that holds the folder. */
  importsFromProject?: boolean;
}

/** The files and folders that instruct an agent. They are shared by default. */
export interface Instructions {
  anyDepth?: string[];
  atRoot?: string[];
  conventions?: ConventionFolder;
}

/** All that this tool knows about one coding agent. */
export interface Agent {
  title: string;
  /** Files and folders that show that a repository is worked on with it. */
  signs: string[];
  instructions: Instructions;
  /** The file in which it is told to call the guard, and what a new one starts from. */
  settings: string;
  blank?: object;
  /** The entry to add under `hooks`, by event. The first event comes before a tool call. */
  hooks: Record<string, object>;
  /** The other files in which all of its hooks can be switched off. */
  switches?: string[];
  mcp: string;
  note?: string;
  /** Its tools that run commands, and those that write files. The guard is of use only if it sees the `essential` ones. */
  tools: { shell: string[]; files: string[]; essential: string[] };
  /** Whether a hook's input is this agent's. */
  sent: (payload: Fields) => boolean;
  /** Whether it reads advice that is given before a call. Otherwise it gets that after the call. */
  takesAdviceBefore: boolean;
  /** What to print with a refusal, if it does not read standard error. */
  refusal?: (reason: string) => object;
}
