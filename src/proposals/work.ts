// The work that is ready for an agent, and what to tell the agent that takes it.
import { groupBy } from '../core/collections.ts';
import type { InitiativeReport, NextStep, StepAction } from '../core/report.ts';
import { compare } from '../core/text.ts';
import type { Work } from '../core/work.ts';
import type { Catalog } from './catalog.ts';
import { placesOf } from './discover.ts';
import { isProposal, targetName } from './proposal.ts';

export type Turn = InitiativeReport & { step: NextStep };

/** What is nearest to landing comes first. */
const URGENCY: StepAction[] = ['apply', 'start', 'plan', 'repair', 'propose', 'research'];
const MOST_TO_READ = 12;

/** An agent's turns, the most useful first: those that the most proposals depend on, then the furthest along, then the newest. */
export function turnsOf(initiatives: readonly InitiativeReport[], catalog: Catalog): Turn[] {
  const needed = groupBy(
    catalog.open.flatMap((proposal) => catalog.dependenciesOf(proposal)),
    ({ on }) => on?.path,
  );
  const dependents = ({ path }: Turn): number => needed.get(path)?.length ?? 0;
  const urgency = ({ step }: Turn): number => URGENCY.indexOf(step.action);
  const newness = ({ lastChanged = '~' }: Turn): string => lastChanged;
  const turns = initiatives
    .filter((one): one is Turn => one.actor === 'agent')
    .sort(
      (a, b) =>
        dependents(b) - dependents(a) ||
        urgency(a) - urgency(b) ||
        compare(newness(b), newness(a)) ||
        compare(a.path, b.path),
    );
  // Two formats can have one slug. They then share a task, so the second has its turn after the first.
  return [...groupBy(turns, ({ slug }) => slug.toLowerCase()).values()].flatMap((same) => same.slice(0, 1));
}

/** The paths that a step writes to, as far as they are known. */
export function writtenBy({ path, step }: Turn, catalog: Catalog): string[] {
  const initiative = catalog.at(path);
  const lands = initiative && isProposal(initiative) && (step.action === 'apply' || step.action === 'start');
  return [path, ...(lands ? initiative.targets.filter(({ wide }) => !wide).map((target) => target.path) : [])];
}

export function workFor({ slug, path, format, stage, step }: Turn, catalog: Catalog, root: string): Work {
  const initiative = catalog.at(path);
  const main = [
    initiative?.files.proposal?.path,
    ...(initiative?.format.describedIn.files ?? []).map((name) => `${path}/${name}`),
    initiative?.files.plan?.path,
  ];
  const rank = (file: string): number =>
    main.includes(file) ? main.indexOf(file) : main.length + file.split('/').length;
  const read = catalog.snapshot
    .list(path)
    .map((entry) => entry.path)
    .filter((file) => /\.md$/i.test(file) && (placesOf(file, root).at(-1)?.path ?? path) === path)
    .sort((a, b) => rank(a) - rank(b))
    .slice(0, MOST_TO_READ);
  const targets = initiative && isProposal(initiative) ? initiative.targets.map(targetName) : [];
  const { action, what, command, why } = step;
  return { slug, path, format, stage, action, what, command, why, read, targets };
}
