import { groupBy } from '../core/collections.ts';
import { parentsOf, within } from '../core/paths.ts';
import {
  countOf,
  SEVERITIES,
  type Actor,
  type Finding,
  type InitiativeReport,
  type NextStep,
  type Report,
} from '../core/report.ts';
import { plural } from '../core/text.ts';

/**
 * A group gives each of its proposals a finding, and they all say much the same. This keeps one for each group:
 * the weightiest, and of those one in an initiative that the report is about.
 */
export function foldGroups({
  findings,
  initiatives,
}: Pick<Report, 'findings' | 'initiatives'>): { finding: Finding; folded: Finding[] }[] {
  const own = new Set(initiatives.map(({ path }) => path));
  const isOwn = ({ path, source }: Finding): boolean => !source && parentsOf(path).some((parent) => own.has(parent));
  return [...groupBy(findings, (finding) => finding.group ?? finding).values()].map((all) => {
    const first = all[0] as Finding;
    const finding = all.find((one) => one.severity === first.severity && isOwn(one)) ?? first;
    return { finding, folded: all.filter((one) => one !== finding) };
  });
}

/** "1 error, 2 warnings", or "no findings". */
export function totalOf(report: Report): string {
  const counts = SEVERITIES.flatMap((severity) =>
    countOf(report, severity) > 0 ? plural(countOf(report, severity), severity) : [],
  );
  return counts.join(', ') || 'no findings';
}

export const whoActs = (actor: Actor): string => (actor === 'human' ? 'a person' : 'an agent');

/** Whether a step is not the one that its stage leads a reader to expect, and so needs its reason. */
export const isDetour = ({ action }: NextStep): boolean =>
  ['decline', 'close', 'refresh', 'repair', 'resolve', 'wait'].includes(action);

/** The step to show beside a check's findings. One that only mends what a finding reports would say that twice. */
export function untoldStep({ path, step }: InitiativeReport, { findings }: Report): NextStep | null {
  const isTold = (): boolean =>
    findings.some((one) => one.severity !== 'notice' && !one.source && within(one.path, path));
  return step && isDetour(step) && isTold() ? null : step;
}
