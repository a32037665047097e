import fs from 'node:fs';
import path from 'node:path';
import { unique } from '../../core/collections.ts';
import { listOf } from '../../core/text.ts';
import type { Repository } from '../../git/repository.ts';
import { ignoredOf } from '../../git/trees.ts';
import { writeAll } from '../../git/writes.ts';
import { AGENT_NAMES } from '../../setup/agents.ts';
import { changeOf, type Action, type Installation } from '../../setup/part.ts';
import { survey, type SetupOptions } from './survey.ts';

/** Adds what the set-up lacks, and keeps all that is there. */
export async function init(
  repository: Repository,
  options: SetupOptions & { dryRun?: boolean },
): Promise<Installation> {
  const { dryRun = false, mcp } = options;
  const { parts, agents } = await survey(repository, options);
  const actions = parts.flatMap((one) => one.actions);
  const files = actions.flatMap((one) => (one.kind === 'write' && !/^\.(\.|git)\//.test(one.path) ? one.path : []));
  const isNew = files.length > 0;
  const ignored = await ignoredOf(repository.git, files);
  if (!dryRun) await perform(repository, actions);
  const next = [
    ignored.length > 0 &&
      `Git ignores ${listOf(ignored)}, so other clones and new worktrees will lack that. Add it with "git add --force".`,
    isNew && 'Review the new files and commit them. The policy counts once it is on the default branch.',
    ...parts.flatMap((one) => one.notes),
    isNew &&
      agents.length === 0 &&
      `No coding agent was found. To guard one, run: governance init --agent ${AGENT_NAMES.join('|')}`,
    isNew &&
      agents.length > 0 &&
      mcp === undefined &&
      'To give agents claims and status as MCP tools, run: governance init --mcp',
    actions.length > 0 && 'Check each layer with: governance doctor',
  ];
  return {
    version: 1,
    dryRun,
    agents,
    changes: actions.map(changeOf),
    kept: parts.filter((one) => one.actions.length + one.faults.length === 0).map(({ name }) => name),
    faults: parts.flatMap((one) => one.faults),
    next: unique(next.filter((step) => typeof step === 'string')),
  };
}

async function perform({ root, git }: Repository, actions: readonly Action[]): Promise<void> {
  const at = (file: string): string => path.join(root, file);
  const moves = actions.filter((action) => action.kind === 'move');
  const writes = actions.filter((action) => action.kind === 'write');
  for (const move of moves) fs.renameSync(at(move.path), at(move.to));
  try {
    writeAll(
      root,
      new Map(writes.map((write) => [write.path, write.text])),
      new Map(writes.filter((write) => write.executable).map((write) => [write.path, true])),
    );
  } catch (error) {
    for (const move of moves) fs.renameSync(at(move.to), at(move.path));
    throw error;
  }
  for (const action of actions) {
    if (action.kind === 'config') await git.text(['config', '--local', action.key, action.value]);
  }
}
