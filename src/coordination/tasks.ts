// Which task an agent is given, among those that are an agent's turn.
import { groupBy } from '../core/collections.ts';
import { overlapping } from './overlap.ts';
import type { Resource } from './resource.ts';
import type { Claim } from './state.ts';
import { HOUR } from './time.ts';

/** One step of an initiative. */
export interface Task {
  slug: string;
  action: string;
  /** `task:<slug>`. */
  resource: Resource;
  /** What the step writes to. */
  paths: Resource[];
}

/** A task that was given to an agent. */
export interface Handout {
  /** The key of its resource. */
  key: string;
  action: string;
  agent: string;
  at: number;
}

/** A step that does not get done is given up, so that a loop ends even if its agent releases every claim. */
export const MOST_TRIES = 3;
/** Tries count from zero again once nothing has been handed out for this long. */
export const REST = 6 * HOUR;

/** The handouts since the last rest, newest first. `all` are newest first too. */
export function sinceLastRest(all: readonly Handout[], now: number): Handout[] {
  const end = all.findIndex(({ at }, index) => (all[index - 1]?.at ?? now) - at >= REST);
  return all.slice(0, end < 0 ? undefined : end);
}

export interface Choice {
  chosen?: Task;
  passedOver: { slug: string; why: string }[];
}

/** Takes the agent's own task if that has reached a new step, and otherwise the first free one of those tried least. */
export function chooseTask(
  tasks: readonly Task[],
  agent: string,
  claims: readonly Claim[],
  handouts: readonly Handout[],
): Choice {
  const given = groupBy(handouts, ({ key }) => key);
  const held = new Map(claims.map((claim) => [claim.key, claim]));
  const wanted = tasks.flatMap((task) => task.paths.map((path) => ({ ...path, task })));
  const others = claims.filter((claim) => claim.agent !== agent);
  const inTheWay = new Map(overlapping(wanted, others).map(([{ task }, claim]) => [task, claim]));
  const judged = tasks.map((task) => {
    const own = given.get(task.resource.key) ?? [];
    const tries = own.filter(({ action }) => action === task.action).length;
    const holder = held.get(task.resource.key)?.agent;
    const movedOn = holder === agent && own[0]?.agent === agent && own[0].action !== task.action;
    const rival = inTheWay.get(task);
    const why =
      (holder !== undefined &&
        !movedOn &&
        (holder === agent ? 'You hold it already, and its step is not done.' : `${holder} has claimed it.`)) ||
      (rival && `${rival.agent} has claimed ${rival.name}, which it changes.`) ||
      (tries >= MOST_TRIES && `It was handed out ${tries} times, and its step is still not done.`);
    return { task, why, rank: movedOn ? -1 : tries };
  });
  return {
    chosen: judged.filter(({ why }) => !why).sort((a, b) => a.rank - b.rank)[0]?.task,
    passedOver: judged.flatMap(({ task, why }) => (why ? { slug: task.slug, why } : [])),
  };
}
