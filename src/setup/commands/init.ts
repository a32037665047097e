import fs from 'node:fs';
import { dirname, join } from 'node:path';
import { AGENT_NAMES } from '../../agents/index.ts';
import { writing, type Write } from '../../coordination/commands/write-files.ts';
import { unique } from '../../core/collections.ts';
import { listOf } from '../../core/text.ts';
import type { Repository } from '../../git/repository.ts';
import { ignoredOf } from '../../git/trees.ts';
import type { Policy } from '../../policy/policy.ts';
import { findBase, readSharedFiles } from '../../policy/read-shared.ts';
import { changeOf, type SetupStep, type Installation } from '../layer.ts';
import { linterNotes } from '../read-linters.ts';
import { readSetup, type SetupOptions } from '../read-setup.ts';

type InitOptions = SetupOptions & { dryRun?: boolean };

/** Adds what the set-up lacks, and keeps all that is there. */
export const init = (repository: Repository, options: InitOptions): Promise<Installation> =>
  writing(repository, options, (write) => install(repository, options, write));

async function install(repository: Repository, options: InitOptions, write: Write): Promise<Installation> {
  const { dryRun = false, mcp } = options;
  const { layers, agents, policy } = await readSetup(repository, options);
  const steps = layers.flatMap((one) => one.steps);
  const files = steps.flatMap((one) =>
    (one.kind === 'write' || one.kind === 'remove') && !one.local && !/^\.(\.|git)\//.test(one.path) ? one.path : [],
  );
  const isNew = files.length > 0;
  const ignored = await ignoredOf(repository.git, files);
  const shared = await sharedAmong(
    repository,
    policy,
    files.filter((file) => !ignored.includes(file)),
  );
  const forLinters = linterNotes(repository.root, steps);
  if (!dryRun) await perform(repository, steps, write);
  const next = [
    ignored.length > 0 &&
      `Git ignores ${listOf(ignored)}, so other clones and new worktrees will lack that. Add it with "git add --force".`,
    shared.length > 0
      ? `This changes the shared ${shared.length > 1 ? 'files' : 'file'} ${listOf(shared)}, so its pull request needs an approval. To push it, add the files and commit with: git commit --trailer "Governance-Override: set-up" --message "Update the governance set-up"`
      : isNew && 'Review the new files and commit them. The policy counts once it is on the default branch.',
    ...forLinters,
    ...layers.flatMap((one) => one.notes),
    isNew &&
      agents.length === 0 &&
      `No coding agent was found. To guard one, run: governance init --agent ${AGENT_NAMES.join('|')}`,
    isNew &&
      agents.length > 0 &&
      mcp === undefined &&
      !layers.some(({ name }) => name.startsWith('MCP')) &&
      'To give agents claims and status as MCP tools, run: governance init --mcp',
    steps.length > 0 && 'Check each layer with: governance doctor',
  ];
  return {
    version: 1,
    dryRun,
    agents,
    changes: steps.map(changeOf),
    kept: layers.filter((one) => one.steps.length + one.faults.length === 0).map(({ name }) => name),
    faults: layers.flatMap((one) => one.faults),
    next: unique(next.filter((step) => typeof step === 'string')),
  };
}

/** Those of some files that the base protects. The change that adopts the tool may write them all. */
async function sharedAmong(repository: Repository, policy: Policy, files: readonly string[]): Promise<string[]> {
  const base = files.length > 0 ? await findBase(repository) : undefined;
  const shared = base && (await readSharedFiles(repository, base, policy));
  return shared?.onBase.adopted ? files.filter(shared.has) : [];
}

async function perform({ root, git }: Repository, steps: readonly SetupStep[], write: Write): Promise<void> {
  const moves = steps.filter((step) => step.kind === 'move');
  const writes = steps.filter((step) => step.kind === 'write');
  // The links come first, since a hook that has moved needs them.
  for (const step of steps.filter((one) => one.kind === 'link')) {
    fs.mkdirSync(dirname(join(root, step.path)), { recursive: true });
    fs.symlinkSync(step.to, join(root, step.path));
  }
  const gone = [...moves, ...steps.filter((step) => step.kind === 'remove')];
  await write({
    copies: new Map(moves.map(({ path, to }) => [to, path])),
    writes: new Map([
      ...gone.map(({ path }) => [path, null] as const),
      ...writes.map(({ path, text }) => [path, text] as const),
    ]),
    executable: new Map(writes.filter(({ executable }) => executable).map(({ path }) => [path, true])),
  });
  for (const step of steps) if (step.kind === 'config') await git.text(['config', '--local', step.key, step.value]);
}
