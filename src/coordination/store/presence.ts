import fs from 'node:fs';
import path from 'node:path';

/** Where a worktree lies. A `Repository` is one, and so is what the guard reads without starting git. */
export interface Worktree {
  root: string;
  gitDirectory: string;
  commonDirectory: string;
}

/** Git's own name for a worktree, which is unique in its clone. */
export const worktreeName = ({ gitDirectory, commonDirectory }: Worktree): string =>
  gitDirectory === commonDirectory ? 'main-worktree' : `worktrees/${path.basename(gitDirectory)}`;

export const storeFile = (stateDirectory: string): string => path.join(stateDirectory, 'authority.db');

export const databaseUrl = (): string | undefined => process.env.GOVERNANCE_DATABASE_URL || undefined;

/** Whether there is live state to respect. Callers ask this before they load any database code. */
export const hasStore = (stateDirectory: string): boolean =>
  databaseUrl() !== undefined || fs.existsSync(storeFile(stateDirectory));
