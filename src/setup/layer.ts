/** Something that `init` does. Paths start at the repository's root, and may lead into the git directory. */
export type SetupStep = {
  /** Whether it concerns only this clone, and is not to be committed. */
  local?: boolean;
  /** What `doctor` says while it is not done, if naming the file would not explain it. */
  lack?: string;
  /** Whether the set-up may work without it, so that `doctor` tries that and does not miss it. */
  optional?: boolean;
} & (
  | {
      kind: 'write';
      path: string;
      text: string;
      existed: boolean;
      executable?: boolean;
      /** Whether it is already laid out in the repository's style. */
      verbatim?: boolean;
    }
  | { kind: 'move'; path: string; to: string }
  | { kind: 'link'; path: string; to: string }
  | { kind: 'remove'; path: string }
  | { kind: 'config'; key: string; value: string }
);

/** Something that is wrong, and is the user's to put right. */
export interface Fault {
  message: string;
  fix: string;
  /** The lines that the fix says to paste. */
  code?: string[];
}

/** One piece of the set-up, as it stands. `init` does its steps, and `doctor` reports them as missing. */
export interface Layer {
  name: string;
  /** What holds once there is no step and no fault left. */
  summary: string;
  steps: SetupStep[];
  faults: Fault[];
  /** What to do or know after the steps, and no program can check. */
  notes: string[];
}

export const layer = (name: string, summary: string, ...pieces: Partial<Layer>[]): Layer => ({
  name,
  summary,
  steps: pieces.flatMap(({ steps = [] }) => steps),
  faults: pieces.flatMap(({ faults = [] }) => faults),
  notes: pieces.flatMap(({ notes = [] }) => notes),
});

export interface Installation {
  version: 1;
  dryRun: boolean;
  /** The coding agents that are guarded. */
  agents: string[];
  /** What was done, or would be. */
  changes: { action: 'create' | 'update' | 'move' | 'link' | 'remove' | 'set'; subject: string }[];
  /** The layers that needed nothing. */
  kept: string[];
  faults: Fault[];
  next: string[];
}

export interface Diagnosis extends Partial<Fault> {
  name: string;
  /** `unknown` is what cannot be seen from this machine. */
  state: 'ok' | 'failing' | 'unknown';
  message: string;
}

export type Outcome = Omit<Diagnosis, 'name'>;

export const ok = (message: string): Outcome => ({ state: 'ok', message });
export const failing = (message: string, fix: string): Outcome => ({ state: 'failing', message, fix });
export const failingWith = ({ message, fix, code }: Fault): Outcome => ({ ...failing(message, fix), code });
export const unknown = (message: string, fix: string): Outcome => ({ state: 'unknown', message, fix });

export function changeOf(step: SetupStep): Installation['changes'][number] {
  if (step.kind === 'write') return { action: step.existed ? 'update' : 'create', subject: step.path };
  if (step.kind === 'config') return { action: 'set', subject: `git config ${step.key}` };
  return { action: step.kind, subject: step.kind === 'remove' ? step.path : `${step.path} to ${step.to}` };
}
