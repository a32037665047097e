import fs from 'node:fs';
import path from 'node:path';

export const storeFile = (stateDirectory: string): string => path.join(stateDirectory, 'authority.db');

export const databaseUrl = (): string | undefined => process.env.GOVERNANCE_DATABASE_URL || undefined;

/** Whether there is live state to respect. Callers ask this before they load any database code. */
export const hasStore = (stateDirectory: string): boolean =>
  databaseUrl() !== undefined || fs.existsSync(storeFile(stateDirectory));
