import manifest from '../../../package.json' with { type: 'json' };
import { LAUNCHER } from '../../agents/launcher.ts';
import { lint } from '../../check/commands/lint.ts';
import { readConventions } from '../../context/read-conventions.ts';
import { whyNobodyCanApprove } from '../../coordination/gates.ts';
import { hasStore } from '../../coordination/store/presence.ts';
import { UserError } from '../../core/errors.ts';
import { countOf } from '../../core/report.ts';
import { listOf, plural } from '../../core/text.ts';
import { look } from '../../git/comparison.ts';
import { requireRecentGit } from '../../git/git.ts';
import type { Repository } from '../../git/repository.ts';
import { forkPoint, resolveRevisions } from '../../git/revisions.ts';
import { statOf } from '../../git/writes.ts';
import { POLICY_PATH } from '../../policy/policy.ts';
import { readBasePolicy } from '../../policy/read-policy.ts';
import { readSharedFiles } from '../../policy/read-shared.ts';
import { failing, failingWith, ok, unknown, type Diagnosis, type Layer, type Outcome } from '../layer.ts';
import { guardLayerName } from '../read-agents.ts';
import { textAt } from '../read-files.ts';
import { idleGlobs } from '../read-idle-globs.ts';
import { readSetup, type Setup } from '../read-setup.ts';
import { IMPORT_RULESET, RULESET_PATH } from '../ruleset.ts';
import { guardState, meterState } from './guard-state.ts';
import { runShell } from './shell.ts';
import { tryHooks } from './try-hooks.ts';

type Check = () => Promise<Outcome[]> | Outcome[];

interface DoctorOptions {
  /** Where it was started. */
  directory: string;
  /** Whether it may run the team's own commands in a hook. */
  wholeHooks?: boolean;
}

/** Whether each layer is active in this worktree. It changes nothing. */
export async function doctor(repository: Repository, options: DoctorOptions): Promise<Diagnosis[]> {
  const { directory, wholeHooks = false } = options;
  await requireRecentGit(repository.git);
  const found = await readSetup(repository);
  const deeper: Partial<Record<string, Check>> = {
    policy: () => policyState(repository, found),
    document: () => documentState(repository, found),
    launcher: () => launcherState(repository),
    'git hooks': () => tryHooks(repository, found.hooks, wholeHooks),
    ...Object.fromEntries(
      found.agents.map((name) => [guardLayerName(name), () => guardState(repository, name, directory)]),
    ),
  };
  const checkOf = (layer: Layer): Check => {
    const lacks = lacksOf(layer);
    return lacks.length > 0 ? () => lacks : (deeper[layer.name] ?? (() => [ok(layer.summary)]));
  };
  // A team may keep its branch rules elsewhere, so a missing ruleset is no fault.
  const layers = found.layers.filter(({ name }) => name !== 'ruleset');
  const checks: [string, Check][] = [
    ...layers.map((layer): [string, Check] => [layer.name, checkOf(layer)]),
    [
      'guard',
      () =>
        found.agents.length > 0
          ? []
          : [unknown('No coding agent was found.', 'To guard one, run: governance init --agent <name>')],
    ],
    ['metering', () => meterState(repository, found)],
    ['conventions', () => conventionState(repository)],
    ['base', () => baseState(repository)],
    ['state authority', () => storeState(repository)],
    ['required status', () => requiredStatusState(repository)],
  ];
  const diagnoses: Diagnosis[] = [];
  for (const [name, check] of checks) {
    try {
      diagnoses.push(...(await check()).map((outcome) => ({ name, ...outcome })));
    } catch (error) {
      if (!(error instanceof UserError)) throw error;
      diagnoses.push({ name, ...failingWith(error) });
    }
  }
  return diagnoses;
}

function lacksOf({ steps: all, faults }: Layer): Outcome[] {
  const steps = all.filter(({ optional }) => !optional);
  const files = (existed: boolean): string =>
    listOf(steps.flatMap((one) => (one.kind === 'write' && one.existed === existed && !one.lack ? one.path : [])));
  const lacks = [
    files(false) && `Missing: ${files(false)}.`,
    files(true) && `Not set up yet: ${files(true)}.`,
    ...steps.map(({ lack }) => lack),
  ].filter(Boolean);
  const missing = lacks.length > 0 ? [{ message: lacks.join('\n'), fix: 'Run: governance init' }] : [];
  return [...missing, ...faults].map(failingWith);
}

async function policyState(repository: Repository, { policy }: Setup): Promise<Outcome[]> {
  const faults = await idleGlobs(repository, policy);
  const closed = whyNobodyCanApprove(policy);
  return [
    ...(faults.length > 0 ? faults.map(failingWith) : [ok(`${POLICY_PATH} is valid.`)]),
    ...(closed ? [unknown(closed, 'That matters only if agents wait at "governance gate".')] : []),
  ];
}

function requiredStatusState({ root }: Repository): Outcome[] {
  const fix = statOf(root, RULESET_PATH)
    ? `If they do not, import the ruleset. ${IMPORT_RULESET}`
    : 'For a ruleset that does, run: governance init';
  return [unknown(`Whether GitHub's branch rules require the status "governance" cannot be seen from here.`, fix)];
}

async function documentState({ root }: Repository, { policy }: Setup): Promise<Outcome[]> {
  const name = policy.document;
  if (!statOf(root, name)) return [ok(`${name} is here in another letter case, so it is only protected.`)];
  const { report } = await lint(root);
  const errors = countOf(report, 'error');
  if (errors > 0) return [failing(`${name} has ${plural(errors, 'error')}.`, 'Run: governance lint')];
  const state = report.document?.adopted
    ? 'has no error'
    : 'is not in the five-section format, so it is only protected';
  return [ok(`${name} ${state}.`)];
}

async function launcherState({ root }: Repository): Promise<Outcome[]> {
  const { status, stdout, stderr } = await runShell(root, [LAUNCHER, '--version']);
  if (status !== 0 || !/^\d+\.\S+$/.test(stdout.trim())) {
    const reason = textAt(root, LAUNCHER)?.includes('\r') ? 'It has Windows line ends.' : stderr.trim();
    const fix = `Run: governance init${reason.includes('is not installed') ? '' : ' --update'}`;
    return [failing(`${LAUNCHER} does not start the command. ${reason}`.trim(), fix)];
  }
  const other = stdout.trim() === manifest.version ? '' : `, while this command is ${manifest.version}`;
  return [ok(`Hooks start governance-reviewer ${stdout.trim()}${other}.`)];
}

async function conventionState(repository: Repository): Promise<Outcome[]> {
  const { conventions, unreadable } = await readConventions(repository, (await look(repository)).after);
  if (unreadable.length > 0)
    return unreadable.map(({ path: file, line, message, fix }) => failing(`${file}:${line}: ${message}`, fix));
  const scoped = conventions.filter(({ globs }) => globs.length > 0).length;
  if (conventions.length === 0) return [ok('There are none yet.')];
  return [ok(`${plural(conventions.length, 'file')}, ${scoped} of them for certain paths.`)];
}

async function baseState(repository: Repository): Promise<Outcome[]> {
  const revisions = await resolveRevisions(repository);
  const { name } = revisions.base;
  await forkPoint(repository, revisions);
  const policy = await readBasePolicy(repository, revisions.base);
  if ((await readSharedFiles(repository, revisions.base, policy)).onBase.adopted)
    return [ok(`Changes are judged by the policy on ${name}.`)];
  const message = `${POLICY_PATH} is not on the default branch (${name}), so the defaults apply and shared files may be created freely.`;
  return [failing(message, 'Commit what "governance init" wrote, and land it there.')];
}

async function storeState(repository: Repository): Promise<Outcome[]> {
  // A missing SQLite binary is better found now than at the first claim.
  await (await import('../../coordination/store/store.ts')).checkStore(repository);
  if (!hasStore(repository.stateDirectory)) return [ok('Not in use. The first claim starts it.')];
  const { liveState } = await import('../../coordination/commands/admit.ts');
  const { store, stop, claims } = await liveState(repository, await readBasePolicy(repository));
  if (stop) return [failing(`A ${stop.kind} is in force, so new work is refused.`, 'A person runs: governance resume')];
  return [ok(`${store} answers, with ${plural(claims.length, 'claim')}.`)];
}
