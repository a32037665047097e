/** Something that `init` does. Paths start at the repository's root, and may lead into the git directory. */
export type Action =
  | { kind: 'write'; path: string; text: string; existed: boolean; executable?: boolean }
  | { kind: 'move'; path: string; to: string }
  | { kind: 'config'; key: string; value: string };

/** Something that is wrong, and is the user's to put right. */
export interface Fault {
  message: string;
  fix: string;
}

/** One piece of the set-up, as it stands. `init` does its actions, and `doctor` reports them as missing. */
export interface Part {
  name: string;
  /** What holds once there is no action and no fault left. */
  summary: string;
  actions: Action[];
  faults: Fault[];
  /** What to do or know after the actions, and no program can check. */
  notes: string[];
}

export const part = (name: string, summary: string, rest: Partial<Part> = {}): Part => ({
  name,
  summary,
  actions: [],
  faults: [],
  notes: [],
  ...rest,
});

export interface Installation {
  version: 1;
  dryRun: boolean;
  /** The coding agents that are guarded. */
  agents: string[];
  /** What was done, or would be. */
  changes: { action: 'create' | 'update' | 'move' | 'set'; subject: string }[];
  /** The parts that needed nothing. */
  kept: string[];
  faults: Fault[];
  next: string[];
}

export interface Diagnosis {
  name: string;
  /** `unknown` is what cannot be seen from this machine. */
  state: 'ok' | 'failing' | 'unknown';
  message: string;
  fix?: string;
}

export const changeOf = (action: Action): Installation['changes'][number] =>
  action.kind === 'write'
    ? { action: action.existed ? 'update' : 'create', subject: action.path }
    : action.kind === 'config'
      ? { action: 'set', subject: `git config ${action.key}` }
      : { action: action.kind, subject: `${action.path} to ${action.to}` };
