import fs from 'node:fs';
import path from 'node:path';
import { ensure } from '../core/collections.ts';
import { within } from '../core/paths.ts';
import { fromRoot, realLocation } from '../git/location.ts';
import { readRefState, worktreeAround, type RefState } from '../git/ref-state.ts';
import { stemOf } from '../policy/patterns.ts';
import type { Policy } from '../policy/policy.ts';
import type { SharedFiles } from '../policy/shared.ts';
import { isProposalFile } from '../proposals/discover.ts';
import type { RestrictedCommand, ToolCall, ToolEffects, Write } from './tool-call.ts';

export interface Worktree extends RefState {
  root: string;
}

export function worktreeAt(directory: string): Worktree | undefined {
  const root = worktreeAround(realLocation(directory));
  return root === undefined ? undefined : { root, ...readRefState(root) };
}

export const inOneClone = (a: Pick<Worktree, 'commonDirectory'>, b?: Worktree): boolean =>
  b !== undefined && realLocation(a.commonDirectory) === realLocation(b.commonDirectory);

/** The worktree that an agent belongs to: where it stands, unless it has left the clone whose hook this is. */
export function homeOf({ directory, project }: ToolCall): Worktree | undefined {
  const here = worktreeAt(directory);
  const own = project === undefined || project === here?.root ? undefined : worktreeAt(project);
  return own && !inOneClone(own, here) ? own : here;
}

/** The part of a tool call that falls in one worktree. */
export interface WorktreeWrites {
  root: string;
  /** The written files, from the root. */
  paths: string[];
  /** The directories that are removed whole. */
  trees: string[];
  restricted: RestrictedCommand[];
}

export const landingOf = ({ file, onLink }: Pick<Write, 'file' | 'onLink'>): string =>
  onLink && !/[/\\]$/.test(file)
    ? path.join(realLocation(path.dirname(file)), path.basename(file))
    : realLocation(file);

/** Each file is judged in the worktree that holds it, wherever the agent stands. */
export function writesByWorktree({ writes, restricted }: ToolEffects): WorktreeWrites[] {
  const worktrees = new Map<string, WorktreeWrites>();
  const writesAt = (directory: string): WorktreeWrites | undefined => {
    const root = worktreeAround(directory);
    return root === undefined
      ? undefined
      : ensure(worktrees, root, () => ({ root, paths: [], trees: [], restricted: [] }));
  };
  for (const write of writes) {
    const location = landingOf(write);
    const worktree = writesAt(path.dirname(location));
    worktree?.[write.tree ? 'trees' : 'paths'].push(fromRoot(worktree.root, location) ?? '');
  }
  for (const command of restricted) writesAt(realLocation(command.directory))?.restricted.push(command);
  return [...worktrees.values()];
}

export const isGovernedProposal = (file: string, { initiatives }: Policy): boolean =>
  within(file, initiatives) && isProposalFile(file);

/** The files on which a rule about who may change what can fire. */
export function governed(files: readonly string[], policy: Policy, shared: SharedFiles): string[] {
  return files.filter((file) => shared.has(file) || isGovernedProposal(file, policy));
}

/** What `shared` spells out of the directories that are removed whole, since no snapshot lists what git ignores. */
export const namedIn = ({ root, trees }: WorktreeWrites, { shared }: Policy): string[] =>
  trees
    .flatMap((tree) => [tree, ...shared.map(stemOf).filter((name) => within(name, tree))])
    .filter((name) => fs.existsSync(path.join(root, name)));
