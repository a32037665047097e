import { CannotRun } from '../core/errors.ts';
import type { Base } from '../git/revisions.ts';
import { pullsFrom, type ListedPull, type Pull } from './github/pulls.ts';
import type { Run } from './run.ts';
import { forksOf } from './shown.ts';

/** One branch of a native stack. */
export interface StackLayer {
  name: string;
  pull?: Pull;
  /** The tips of its base and of its own branch. */
  base: string;
  head: string;
  /** The part of it that the top layer is built on, which is behind its tip until the stack is rebased. */
  held: { head: string; forks: [string, ...string[]] };
}

/** The open pull request from one of a stack's branches. The list may be old, and does not tell a fork's branch from ours. */
async function layerFrom(
  { github, openPulls, readings }: Run,
  branch: string,
  stackBase: string,
): Promise<Pull | undefined> {
  const isLayer = (pull: ListedPull): boolean => pull.stackBase === stackBase && pull.head.branch === branch;
  const [listed, ...others] = (await openPulls.known()).pulls.filter(isLayer);
  const likely = listed && others.length === 0 ? await readings.pull(listed.number) : undefined;
  if (likely?.open && isLayer(likely)) return likely;
  const candidates = await pullsFrom(github, branch);
  const lower = candidates.find(isLayer) ?? candidates[0];
  return lower && readings.pull(lower.number);
}

/** A pull request and the layers below it, down to the stack's base. */
export async function layersOf(run: Run, top: Pull, stackBase: Base): Promise<StackLayer[]> {
  const { origin } = run;
  await origin.complete();
  const layers: StackLayer[] = [];
  let pull: Pull | undefined = top;
  let [name, head, heldHead] = [`#${top.number}`, top.head.commit, top.head.commit];
  for (;;) {
    const branch: string = pull?.base ?? stackBase.name;
    const isBottom = branch === stackBase.name;
    const [base = ''] = isBottom ? [stackBase.commit] : await origin.fetch({ branches: [branch] });
    const [fork, ...more] = await forksOf(run, heldHead, [base]);
    if (fork === undefined || layers.some((layer) => layer.name === name))
      throw new CannotRun(`${name} does not lead down to ${stackBase.name}.`, 'Rebase the stack, and push it.');
    layers.push({ name, pull, base, head, held: { head: heldHead, forks: [fork, ...more] } });
    if (isBottom) return layers;

    pull = await layerFrom(run, branch, stackBase.name);
    [name, head, heldHead] = [pull ? `#${pull.number}` : `a pull request from ${branch}`, base, fork];
  }
}

/** A pull request, and those that can be reached from it by steps to a neighbour in the same native stack. */
function reach(
  start: ListedPull,
  pulls: readonly ListedPull[],
  isNext: (from: ListedPull, to: ListedPull) => boolean,
): ListedPull[] {
  const stacked = pulls.filter(({ stackBase }) => stackBase !== undefined && stackBase === start.stackBase);
  const reached = new Map([[start.number, start]]);
  for (const from of reached.values())
    for (const next of stacked) if (isNext(from, next) && !reached.has(next.number)) reached.set(next.number, next);
  return [...reached.values()];
}

const carries = (lower: ListedPull, upper: ListedPull): boolean => upper.base === lower.head.branch;

/** A pull request, and the other layers of its native stack. */
export const stackOf = (pull: ListedPull, pulls: readonly ListedPull[]): ListedPull[] =>
  reach(pull, pulls, (from, to) => carries(from, to) || carries(to, from));

/** The layers above a pull request. Their verdicts rest on its commits and reviews, and its events do not run them. */
export async function layersAbove({ openPulls }: Run, pull: ListedPull): Promise<ListedPull[]> {
  return pull.stackBase === undefined ? [] : reach(pull, (await openPulls.known()).pulls, carries).slice(1);
}
