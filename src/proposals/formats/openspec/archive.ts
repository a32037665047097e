// A dry run of `openspec archive` (1.13) for whole changes.
import { groupBy } from '../../../core/collections.ts';
import { lastSegment } from '../../../core/paths.ts';
import type { PlacedProblem } from '../../../core/problem.ts';
import { barrierAt, type Entry } from '../../../core/snapshot.ts';
import { listOf, shellWord } from '../../../core/text.ts';
import { nameOf, targetName, type Proposal, type Target } from '../../proposal.ts';
import type { DryRun, ReadFiles } from '../format.ts';
import { DELTA, SETTINGS, SPEC, nameIn, nestedIn, schemaOf, settingsOf, specFilesOf, specPathOf } from './files.ts';
import { merge } from './merge.ts';
import { sectionOf, type Delta, type Spec } from './model.ts';
import type { Settings } from './settings.ts';
import { quoted } from './validate.ts';

type Lookup<T> = (entry: Entry | undefined, unreadable?: PlacedProblem[]) => T | undefined;

interface Project {
  deltaOf: Lookup<Delta>;
  specOf: Lookup<Spec>;
  settingsIn: Lookup<Settings>;
  /** The open changes that add a requirement, by its target's name. */
  adders: ReadonlyMap<string, { proposal: Proposal; target: Target }[]>;
}

const markdownOf = (change: Proposal): Entry[] => specFilesOf(change).filter(({ path }) => /\.md$/i.test(path));

export async function dryRun(
  read: ReadFiles,
  changes: readonly Proposal[],
  open: readonly Proposal[],
): Promise<DryRun[]> {
  const specs = changes.flatMap((one) => one.declaredIn.map((delta) => one.around.entry(specPathOf(one, delta))));
  const additions = open.flatMap((proposal) =>
    proposal.targets.flatMap((target) => (target.op === 'create' ? { proposal, target } : [])),
  );
  const project: Project = {
    deltaOf: await read(DELTA, changes.flatMap(markdownOf)),
    specOf: await read(SPEC, specs),
    settingsIn: await read(SETTINGS, changes.map(settingsOf)),
    adders: groupBy(additions, ({ target }) => targetName(target)),
  };
  return changes.map((change) => runOne(change, project));
}

function runOne(change: Proposal, project: Project): DryRun {
  const run: DryRun = { refusals: [], steps: new Map(), waitsOn: [], done: change.declaredIn.length > 0 };
  const settings = project.settingsIn(settingsOf(change));
  const unknown = settings?.schema !== 'spec-driven' && !schemaOf(change, settings?.schema);
  const invalid =
    settings?.invalid ??
    (unknown ? `names the schema ${quoted(settings?.schema ?? '')}, which is not in openspec/schemas` : undefined);
  for (const { message, ...refusal } of layoutFaults(change, project, settings && { ...settings, invalid }))
    run.refusals.push({ ...refusal, why: message });
  for (const entry of change.declaredIn)
    mergeInto(run, change, entry, project, settings?.retireCapabilities !== undefined && !invalid);
  return run;
}

function mergeInto(run: DryRun, change: Proposal, entry: Entry, project: Project, mayRetire: boolean): void {
  const path = specPathOf(change, entry);
  const unreadable: PlacedProblem[] = [];
  const [delta, spec] = [project.deltaOf(entry), project.specOf(change.around.entry(path), unreadable)];
  const barrier = barrierAt(change.around, path);
  if (!delta || barrier || unreadable[0]) {
    const [why, fix] = barrier
      ? [`${barrier.path} is a ${barrier.kind}, which is never followed`, 'Check it with "openspec validate".']
      : [`${delta ? path : entry.path} cannot be read`, unreadable.map((one) => `${one.message} ${one.fix}`).join()];
    // A delta that cannot be read has a finding of its own.
    run.refusals.push({ path: entry.path, line: 1, why, fix, kind: delta ? 'unknown' : 'told' });
    run.done = false;
    return;
  }
  const { refusals, done } = merge(delta, spec, mayRetire);
  const targets = new Map(change.targets.filter(({ file }) => file === entry.path).map((one) => [one.line, one]));
  const hashes = new Map(spec?.requirements.map(({ name, sectionHash }) => [sectionOf(name), sectionHash]));
  /** The other changes that add what a line needs, or whose addition was copied into the spec ahead of archiving. */
  const addersOf = (line: number): Proposal[] => {
    const target = targets.get(line);
    const current = hashes.get(target?.section ?? '');
    return (target?.mustExist ? (project.adders.get(targetName(target)) ?? []) : [])
      .filter(
        (adder) => adder.proposal.path !== change.path && (current ?? adder.target.result) === adder.target.result,
      )
      .map(({ proposal }) => proposal);
  };
  for (const [line, target] of targets) if (done.has(line)) run.steps.set(target, 'done');
  // OpenSpec itself knows no order: it would take these steps now, and the addition would then undo them or be refused.
  for (const [line, { op }] of targets) if (op === 'delete' || !done.has(line)) run.waitsOn.push(...addersOf(line));
  run.done &&=
    done.size === delta.added.length + delta.modified.length + delta.removed.length + 2 * delta.renamed.length;

  for (const { line, message, fix, missing, specLine } of refusals) {
    const [target, adders] = [targets.get(line), missing ? addersOf(line) : []];
    const place = { path: entry.path, line, related: spec && { path, line: specLine } };
    const isStale = missing && target && adders.length === 0;
    if (target) run.steps.set(target, isStale ? 'missing' : 'refused');
    if (adders.length === 0) run.refusals.push({ ...place, why: message, fix, kind: isStale ? 'told' : undefined });
    else {
      const first = listOf(adders.map(nameOf), { joiner: 'or' });
      run.refusals.push({
        ...place,
        why: `${message} until ${first} adds it`,
        fix: `Archive ${first} first.`,
        kind: 'waits',
      });
    }
  }
}

/** What OpenSpec refuses before it looks at any spec. */
function* layoutFaults(change: Proposal, { deltaOf }: Project, settings?: Settings): Iterable<PlacedProblem> {
  for (const [folder, files] of groupBy(nestedIn(change), (one) => one.folder)) {
    const { entry } = files.find((one) => one.entry.path.endsWith('/proposal.md')) ?? files[0] ?? {};
    const [from, to] = [`${change.path}/${folder}`, `${change.path}-${folder.replaceAll('/', '-')}`];
    const message = `it is a folder around the change ${folder}, and a change must lie directly in openspec/changes`;
    yield { path: entry?.path ?? from, line: 1, message, fix: `Run: git mv ${shellWord(from)} ${shellWord(to)}` };
  }
  const deltas = new Set(change.declaredIn);
  for (const entry of markdownOf(change).filter((one) => !deltas.has(one))) {
    const line = nameIn(change, entry) === 'specs/spec.md' ? 1 : deltaOf(entry)?.operationLine;
    const message = 'a delta is read only from specs/<capability>/spec.md, so this file would be lost';
    if (line) yield { path: entry.path, line, message, fix: `Move it to ${change.path}/specs/<capability>/spec.md.` };
  }
  const path = `${change.path}/.openspec.yaml`;
  const line = settings?.skipSpecs?.line;
  if (line && settings.invalid) {
    const fix = 'Write "schema: spec-driven" and "skip_specs: true" in it, or take skip_specs out.';
    yield { path, line, message: `this file sets skip_specs, but ${settings.invalid}`, fix };
  } else if (line && specFilesOf(change).length > 0) {
    yield {
      path,
      line,
      message: 'it sets skip_specs, and has files under specs/',
      fix: 'Take out the one or the other.',
    };
  }
  const name = lastSegment(change.path);
  const archived = `${change.path.slice(0, -name.length)}archive/${name}`;
  if (/^\d{4}-\d\d-\d\d-/.test(name) && change.around.isDirectory(archived))
    yield { path: change.file, line: 1, message: `${archived} exists already`, fix: 'Delete this copy, or rename it.' };
}
