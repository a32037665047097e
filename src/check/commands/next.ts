import type { Coordinator } from '../../coordination/commands/coordinator.ts';
import type { Taken } from '../../coordination/commands/tasks.ts';
import { literal, taskOf } from '../../coordination/resource.ts';
import { hasStore } from '../../coordination/store/presence.ts';
import type { Task } from '../../coordination/tasks.ts';
import { parseTtl } from '../../coordination/time.ts';
import { CannotRun } from '../../core/errors.ts';
import type { InitiativeReport } from '../../core/report.ts';
import { listOf, shellWord } from '../../core/text.ts';
import type { NextWork } from '../../core/work.ts';
import type { Repository } from '../../git/repository.ts';
import { readCatalog } from '../../proposals/read-initiatives.ts';
import { turnsOf, workFor, writtenBy } from '../../proposals/work.ts';
import { readStandings } from '../read-standings.ts';
import { initiativesOf } from '../report.ts';
import { openView, seeOtherWork, type View } from './views.ts';

export interface NextOptions {
  /** Takes `task:<slug>` for the caller. */
  claim?: boolean;
  ttl?: string;
}

/** The most useful work that is free for an agent. `coordinator` is called only where there is a store, or must be one. */
export async function nextWork(
  repository: Repository,
  coordinator: () => Promise<Coordinator>,
  { claim = false, ttl }: NextOptions = {},
): Promise<NextWork> {
  if (ttl !== undefined && !claim)
    throw new CannotRun('Only a claim has a time to live.', 'Ask for the claim too (--claim).');
  const lease = ttl === undefined ? undefined : parseTtl(ttl);
  const view = await openView(repository);
  const root = view.policy.initiatives;
  const catalog = await readCatalog(repository, view.comparison.after, root);
  const own = initiativesOf(await readStandings(repository, view.comparison, catalog));
  const { initiatives, gaps } = await seeOtherWork(repository, view, own);
  const turns = turnsOf(initiatives, catalog);
  const taken = async (): Promise<Taken> => {
    const tasks = turns.map((turn): Task => ({
      slug: turn.slug,
      action: turn.step.action,
      resource: taskOf(turn.slug),
      paths: writtenBy(turn, catalog).map((path) => literal(path, () => undefined)),
    }));
    const { takeTask } = await import('../../coordination/commands/tasks.ts');
    return takeTask(await coordinator(), tasks, { claim, ttl: lease });
  };
  const live = hasStore(repository.stateDirectory) || (claim && turns.length > 0) ? await taken() : undefined;
  const turn = live ? turns.find(({ slug }) => slug === live.chosen?.slug) : turns[0];
  const updates = turn ? [] : await workAfterUpdating(repository, view, own);
  return {
    next: turn ? { ...workFor(turn, catalog, root), claim: live?.claim } : null,
    passedOver: [
      ...(live?.passedOver ?? []),
      ...initiatives.flatMap(({ slug, step, heldBack }) => (heldBack && step ? { slug, why: step.why } : [])),
    ],
    waiting: {
      person: initiatives.filter(({ actor }) => actor === 'human').length,
      initiative: initiatives.filter(({ step }) => step?.action === 'wait').length,
    },
    notices: [...(live?.notices ?? []), ...gaps.map(({ message, fix }) => `${message} ${fix}`), ...updates],
  };
}

/** Names the steps for an agent that only the default branch has, so that a loop does not end on them in silence. */
async function workAfterUpdating(
  repository: Repository,
  { comparison, policy }: View,
  here: readonly InitiativeReport[],
): Promise<string[]> {
  const { readUpdated } = await import('../read-behind.ts');
  const steps = new Map(here.map(({ path, actor, step }) => [path, actor === 'agent' && step?.action]));
  const updated = await readUpdated(repository, { head: comparison.head, root: policy.initiatives }, []);
  return updated.flatMap(({ base, initiatives }) => {
    const fresh = initiatives.filter(({ path, actor, step }) => actor === 'agent' && steps.get(path) !== step?.action);
    const slugs = listOf(fresh.map(({ slug }) => slug));
    return fresh.length > 0
      ? `This worktree is behind ${base.name}, which has a new step for an agent in ${slugs}. Run: git merge ${shellWord(base.name)}`
      : [];
  });
}
