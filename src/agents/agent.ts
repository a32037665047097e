import type { Fields } from './fields.ts';
import type { Locate } from './usage/sources.ts';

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

/** When a hook runs: at a session's start, around a tool call, when a turn stops, or at the session's end. */
export type Moment = 'start' | 'before' | 'after' | 'stop' | 'end';

export type Variables = Partial<Record<string, string>>;

/** An agent's settings on this machine, as they are or as a write would leave them. Paths are absolute. */
export interface Machine {
  root: string;
  /** The clone's first worktree. */
  firstRoot: string;
  /** The agent's own folder in its user's home, and whether that exists. */
  home: string;
  used: boolean;
  env: Variables;
  /** The value under some keys of a JSON or TOML file, if it has one. */
  setting: (file: string, ...keys: string[]) => unknown;
  sha256: (text: string) => string;
}

/** Something that keeps an agent from running the guard. */
export interface Obstacle {
  message: string;
  fix: string;
}

/** All that this tool knows about one coding agent. */
export interface Agent {
  title: string;
  /** Files and folders that show that a repository is worked on with it. */
  signs: string[];
  instructions: Instructions;
  marks: Partial<Marks>;

  /** The committed file through which it calls the guard. */
  settings: string;
  /** How that file is made: by adding entries under `hooks` to JSON that starts as `blank`, or as a copy from the package. */
  install: { entry: (command: string, moment: Moment) => object; blank?: object } | { plugin: string };
  /** The events on which it calls the guard, by its own names. */
  events: Record<string, Moment>;
  /** A variable that names its project, if its hooks may run elsewhere. */
  projectVariable?: string;
  /** Started in a subfolder it finds `settings`, or only this uncommitted file in the first worktree, or nothing. */
  fromSubfolder: 'found' | { local: string } | 'nothing';
  /** Where the MCP server is registered, and what the entry needs beside, or in place of, `command` and `args`. */
  mcp: { file: string; key: string; blank?: object; entry?: (server: { command: string; args: string[] }) => object };
  /** What a person must do after its hooks have changed. */
  note?: string;

  home: (env: Variables, userHome: string) => string;
  /** Its switches and trust rules. `doctor` reports these, and the guard refuses a write that would add one. */
  obstacles: (machine: Machine) => Iterable<Obstacle>;
  /** Whether git runs no hook in its shell. */
  skipsGitHooks?: boolean;

  /** Its tools that run commands, and those that write files. The guard is of use only if it sees the `essential` ones. */
  tools: { shell: string[]; files: string[]; essential: string[] };
  /** Whether a hook's input is this agent's. */
  sent: (payload: Fields) => boolean;
  /** The agent whose hooks it runs as well as its own. */
  alsoRuns?: string;
  /** Whether the parent of its hooks is not known to be the process that works. */
  hidesProcess?: boolean;

  /** What to print so that the model reads some text. It gets advice after a call if it has an `after` event. */
  advice?: (text: string) => object;
  /** What to print with a refusal, if it does not read standard error. */
  refusal?: (reason: string) => object;
  /** Whether `continue: false` ends its turn. */
  canEndTurn?: boolean;

  /** Where it records what it has used, and how those records are read. */
  usage?: Locate;
}
