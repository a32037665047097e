import fs from 'node:fs';
import path from 'node:path';
import { rules as builtInRules } from '../../../rules/index.ts';
import { once } from '../../core/collections.ts';
import { CannotRun } from '../../core/errors.ts';
import type { Replay, ReplayOptions } from '../../core/replay.ts';
import { overlay, touchedPaths, type Entry, type FileChange } from '../../core/snapshot.ts';
import { comparisonOf, intentOf } from '../../git/comparison.ts';
import { readText } from '../../git/contents.ts';
import { generatedOf } from '../../git/generated.ts';
import { readMainline, type LandedChange } from '../../git/mainline.ts';
import type { Repository } from '../../git/repository.ts';
import { resolveRevisions } from '../../git/revisions.ts';
import { WORKFLOWS } from '../../policy/gate.ts';
import { COPY_PATH, POLICY_PATH, type Policy } from '../../policy/policy.ts';
import { filesOnDisk, policyIn, readPolicy } from '../../policy/read-policy.ts';
import { readSharedFiles } from '../../policy/read-shared.ts';
import { sharedFiles, type SharedFiles } from '../../policy/shared.ts';
import { branchMergedBy, notesOn, subjectOf, tally, type JudgedChange } from '../replay.ts';
import { engineRules } from '../team-rules/engine-rules.ts';
import { readScopes } from '../team-rules/read-scopes.ts';
import { judgeChange } from './check.ts';

/** The changes that are judged at once. They share their git processes, and one listing of the files. */
const AT_ONCE = 125;
/** A base is the first one with two layers of changes on it. Only the upper, of this many files, is made each time. */
const MOST_LAYERED = 64;

/** Judges the default branch's last changes as `check` would have, had the policy been on the base of each. */
export async function replay(repository: Repository, options: ReplayOptions, directory: string): Promise<Replay> {
  const { last = 100, policy: file } = options;
  const [policy, { base }] = await Promise.all([
    readDraft(repository, file, directory),
    resolveRevisions(repository, { base: options.base }),
  ]);
  const landed = base.commit === repository.emptyTree ? [] : await readMainline(repository.git, base.commit, last);
  repository.contents.triesDisk = false;
  const judged: JudgedChange[] = [];
  for (let start = 0; start < landed.length; start += AT_ONCE) {
    repository.progress(`Replaying change ${start + 1} of ${landed.length}`);
    judged.push(...(await judgeLanded(repository, policy, base.name, landed.slice(start, start + AT_ONCE))));
  }
  const limits = landed[0] && (await readScopes(repository, await repository.snapshot(base.commit), policy));
  const notes = [
    ...notesOn(policy),
    ...(limits?.scopes.length ? ['History has no accounts, so outside-authority was not judged.'] : []),
    ...(landed.length < last && repository.shallow
      ? ['This clone is shallow. For more history, run "git fetch --unshallow".']
      : []),
  ];
  const rules = [...engineRules(policy.teamRules), ...changeRules];
  return {
    version: 1,
    base: base.name,
    policy: file ?? POLICY_PATH,
    changes: landed.length,
    ...tally(judged.reverse(), rules, policy),
    notes,
  };
}

/** History has no accounts, and no other work in flight. */
const changeRules = builtInRules.filter(
  ({ id, judgesChange }) => judgesChange && !['outside-authority', 'code-conflict'].includes(id),
);

async function readDraft(repository: Repository, file: string | undefined, directory: string): Promise<Policy> {
  const files = filesOnDisk(repository);
  const draft = (name: string): Entry => {
    const location = path.resolve(directory, name);
    if (!fs.statSync(location, { throwIfNoEntry: false })?.isFile())
      throw new CannotRun(
        `There is no file ${location}.`,
        `Name a policy file, or leave --policy out to try ${POLICY_PATH}.`,
      );
    const { value, problem } = readText(fs.realpathSync(location));
    if (problem) throw new CannotRun(`${name}: ${problem.message}`, problem.fix);
    return repository.contents.imagine(POLICY_PATH, value);
  };
  const source = file === undefined ? policyIn(files) : { ...draft(file), copy: files.entry(COPY_PATH) };
  const { policy, problems, doubts = [] } = await readPolicy(repository, source, builtInRules);
  if (policy && doubts.length === 0) return policy;
  const name = file ?? POLICY_PATH;
  const places = (problems ?? doubts)
    .slice(0, 10)
    .map(({ line, message, fix }) => `${name}:${line}: ${message} ${fix}`);
  throw new CannotRun(['The policy is not valid.', ...places].join('\n'), `Repair ${name}.`);
}

/** Judges changes that landed one after another. What holds for the base of one is kept until a change can alter it. */
async function judgeLanded(
  repository: Repository,
  policy: Policy,
  name: string,
  landed: readonly LandedChange[],
): Promise<JudgedChange[]> {
  const first = await repository.snapshot(landed[0]?.parent ?? '');
  const everyPath = [...touchedPaths(landed.flatMap(({ changes }) => changes))];
  const [sinceFirst, recent] = [new Map<string, FileChange>(), new Map<string, FileChange>()];
  let settled = first;
  const judging: (() => Promise<JudgedChange>)[] = [];
  let shared: SharedFiles | undefined;
  let generated: (() => Promise<Set<string>>) | undefined;
  for (const { commit, parent, changes, commits } of landed) {
    if (recent.size > MOST_LAYERED) {
      for (const [file, change] of recent) sinceFirst.set(file, change);
      recent.clear();
      settled = overlay(first, [...sinceFirst.values()]);
    }
    const before = overlay(settled, [...recent.values()]);
    const branch = commit.merge ? branchMergedBy(commit.message) : undefined;
    const intent = once(() => Promise.resolve(intentOf(branch, commits)));
    const base = { name, commit: parent };
    const comparison = comparisonOf({ base, head: commit.id, before, label: 'this change', intent }, changes);
    shared ??= asAdopted(policy, await readSharedFiles(repository, { ...base, files: before }, policy));
    generated ??= once(() => generatedOf(repository, before, everyPath));
    const options = { rules: changeRules, policy, shared, occasion: { generated, landedBy: commit.id } };
    judging.push(async () => {
      const { findings } = (await judgeChange(repository, comparison, options)).report;
      return { commit: commit.id, subject: subjectOf(commit.message), findings };
    });

    const entries = changes.flatMap((change) => [change.before ?? [], change.after ?? []]).flat();
    for (const { before: old } of changes) if (old) recent.set(old.path, { before: old });
    for (const { after } of changes) if (after) recent.set(after.path, { after });
    if (entries.some((entry) => entry.path.endsWith('.gitattributes'))) generated = undefined;
    if (entries.some(canAlter(shared))) shared = undefined;
  }
  return Promise.all(judging.map((judge) => judge()));
}

/** Whether a file can change which links, imports and workflows are shared. */
const canAlter =
  (shared: SharedFiles) =>
  ({ path: file, kind }: Entry): boolean =>
    kind === 'link' || file.startsWith(WORKFLOWS) || shared.readAs(file).length > 0;

/** The question is what the policy would have done, so the days before the tool was adopted get no leave. */
const asAdopted = (policy: Policy, { onBase }: SharedFiles): SharedFiles => ({
  ...sharedFiles(policy, { ...onBase, adopted: true }),
  adoptedIn: () => true,
});
