import { AGENTS, type AgentName } from '../../agents/index.ts';
import { callsGuard } from '../../agents/launcher.ts';
import { lastGuardRun, meterProblems } from '../../agents/store/runs.ts';
import { hasBudget } from '../../coordination/budget.ts';
import { plural } from '../../core/text.ts';
import { fromRoot, realLocation } from '../../git/location.ts';
import type { Repository } from '../../git/repository.ts';
import { unguardedTools } from '../agent-hooks.ts';
import { failing, ok, unknown, type Outcome } from '../layer.ts';
import { isOutdated } from '../read-agents.ts';
import { textAt } from '../read-files.ts';
import { readMachine } from '../read-machine.ts';
import type { Setup } from '../read-setup.ts';

const UPDATE = 'Run: governance init --update';

function ago(time: Date): string {
  const minutes = Math.floor((Date.now() - time.getTime()) / 60_000);
  if (minutes < 1) return 'less than a minute ago';
  if (minutes < 120) return `${plural(minutes, 'minute')} ago`;
  return `${minutes < 2880 ? plural(Math.floor(minutes / 60), 'hour') : plural(Math.floor(minutes / 1440), 'day')} ago`;
}

/** For an agent whose settings have the guard, and no switch against it. `directory` is where `doctor` was started. */
export function guardState(repository: Repository, name: AgentName, directory: string): Outcome[] {
  const { root, stateDirectory } = repository;
  const agent = AGENTS[name];
  const { title, settings, fromSubfolder, install, events } = agent;
  const outdated = isOutdated(root, name);
  const { home, setting } = readMachine(agent, repository);
  const hasUserHook = Object.keys(events).some((event) => callsGuard(setting(`${home}/settings.json`, 'hooks', event)));
  const needsRoot = (fromSubfolder === 'nothing' || (outdated && fromSubfolder !== 'found')) && !hasUserHook;
  if (needsRoot && fromRoot(root, realLocation(directory)) !== '') {
    const fix = fromSubfolder === 'nothing' ? `Start it in ${root}.` : UPDATE;
    return [failing(`Started in this subfolder, ${title} reads no ${settings}, and has no guard.`, fix)];
  }
  const last = lastGuardRun(stateDirectory, name);
  const run = last ? `It last ran ${ago(last)}.` : 'It has not run in this clone yet.';
  const message = `${settings} calls it${needsRoot ? `, if ${title} starts at the root` : ''}. ${run}`;
  if (outdated)
    return [
      unknown(
        `${message}\nIts hooks are of an older version, and see neither every call nor a session's start and end.`,
        UPDATE,
      ),
    ];
  if ('entry' in install && unguardedTools(textAt(root, settings) ?? '', agent, ['any_other_tool']).length > 0)
    return [
      unknown(
        `${message}\nIt sees only some tools, so the others pass a spent budget.`,
        'Take the "matcher" out of its hook.',
      ),
    ];
  // Flags, and trust that is kept elsewhere, show only in that it never runs.
  return [last ? ok(message) : unknown(message, agent.note ?? `Have ${title} use a tool here, then run this again.`)];
}

export function meterState({ stateDirectory }: Repository, { policy, agents }: Setup): Outcome[] {
  if (!hasBudget(policy) || agents.length === 0) return [];
  const { max_cost, max_tokens } = policy.budget;
  const outcomes = agents.flatMap((name) => {
    const { title, usage } = AGENTS[name];
    if (!usage)
      return unknown(
        `${title} has no usage records that are known, so it is not metered.`,
        'Record its spending with: governance spend',
      );
    return meterProblems(stateDirectory, name).flatMap(({ kind, message, fix }) => {
      if (kind !== 'no-price') return failing(`${title}: ${message}`, fix);
      if (max_cost === undefined) return [];
      return max_tokens === undefined
        ? failing(`${title}: ${message}`, fix)
        : unknown(`${title}: ${message}`, 'max_tokens still holds. Update governance-reviewer.');
    });
  });
  return outcomes.length > 0 ? outcomes : [ok("The hooks count each agent's usage records against the budget.")];
}
