import fs from 'node:fs';
import path from 'node:path';
import { CannotRun } from '../../core/errors.ts';
import { absolute, fromRoot, realLocation } from '../../git/location.ts';
import type { Repository } from '../../git/repository.ts';
import { parseName } from '../names.ts';
import { isTask, parseResource, type Probe, type Resource } from '../resource.ts';
import { worktreeAgent } from '../store/identity.ts';

/** Who is calling, as they say. */
export interface Identity {
  agent?: string;
  run?: string;
  via?: 'cli' | 'mcp';
}

export interface Caller {
  name: string;
  /** False if the name comes from the worktree. */
  named: boolean;
  run?: string;
  via: 'cli' | 'mcp';
  /** The agent whose MCP connection a helper shares. */
  host: string | null;
}

export function callerOf(repository: Repository, { agent, run, via = 'cli' }: Identity): Caller {
  const { GOVERNANCE_AGENT, GOVERNANCE_RUN } = process.env;
  const own = (): string => parseName('an agent', GOVERNANCE_AGENT || worktreeAgent(repository));
  const name = agent === undefined ? own() : parseName('an agent', agent);
  const runName = run ?? (GOVERNANCE_RUN || undefined);
  return {
    name,
    named: agent !== undefined || Boolean(GOVERNANCE_AGENT),
    run: runName === undefined ? undefined : parseName('a run', runName),
    via,
    host: via === 'mcp' && name !== own() ? own() : null,
  };
}

export const probeOf =
  ({ root }: Repository): Probe =>
  (file) => {
    const place = path.join(root, file);
    if (!fs.existsSync(place)) return undefined;
    return fs.lstatSync(place).isDirectory() ? 'directory' : 'file';
  };

/** Reads resources as typed in `directory`. A claim on a symbolic link is a claim on where writes to it land. */
export function resourcesOf(repository: Repository, directory: string, typed: readonly string[]): Resource[] {
  const rooted = (word: string): string => {
    if (isTask(word) || word.trim() === '' || /^([a-z]+:\/\/|~\/)/i.test(word)) return word;
    const slashed = word.replaceAll('\\', '/');
    const inside = fromRoot(repository.root, realLocation(absolute(directory, slashed)));
    if (inside === undefined)
      throw new CannotRun(`${word} is outside the repository.`, `Give a path under ${repository.root}.`);
    return `${inside === '' || isTask(inside) ? './' : ''}${inside}${slashed.endsWith('/') ? '/' : ''}`;
  };
  const resources = typed.map((word) => parseResource(rooted(word), probeOf(repository)));
  return [...new Map(resources.map((resource) => [resource.key, resource])).values()];
}
