import { isTask, taskOf } from '../coordination/resource.ts';
import { groupBy } from '../core/collections.ts';
import type { LiveClaim } from '../core/live.ts';
import {
  STAGES,
  isClosed,
  type Actor,
  type InitiativeReport,
  type NextStep,
  type Option,
  type Report,
  type Stage,
} from '../core/report.ts';
import { plural, printable } from '../core/text.ts';
import { asSentence } from '../proposals/lifecycle.ts';
import { findingBlocks } from './findings.ts';
import { whoActs } from './fold.ts';
import { paragraphs, someOf, styleOf, widthOf, type Style, type TerminalOptions } from './style.ts';

/** A step, its reason, and its command on a line of its own. */
function stepLines(step: NextStep, style: Style): string[] {
  const option = (label: string, { what, command }: Option): string[] => [
    `  ${style.dim(label)} ${style.plain(what)}`,
    ...(command ? [`    ${style.cyan(command)}`] : []),
  ];
  return [
    `  ${style.dim('why:')} ${style.plain(step.why)}`,
    ...option(step.actor ? `next, ${whoActs(step.actor)}:` : 'next:', step),
    ...(step.alternative ? option('or:', step.alternative) : []),
  ];
}

function detail({ slug, path, stage, step, evidence }: InitiativeReport, style: Style): string[] {
  const [why = '', ...next] = step ? stepLines(step, style) : [];
  return [
    `${style.bold(slug)}  ${style.cyan(stage)}  ${style.dim(style.place({ path }))}`,
    ...evidence.map((reason) => `  - ${style.plain(reason)}`),
    ...(step && step.why !== asSentence(evidence) ? [why] : []),
    ...next,
  ];
}

const turnOf = ({ step }: InitiativeReport): string =>
  step?.actor
    ? `${step.actor === 'human' ? 'person' : 'agent'}: ${step.action}`
    : step?.action === 'wait'
      ? 'waits'
      : '';

/** Every initiative by stage. `narrowed` says that the user asked for these, so that none is left out. */
export function renderStatus(report: Report, options: TerminalOptions, narrowed = false): string {
  const style = styleOf(options);
  const { initiatives } = report;
  const [only, second] = initiatives;
  if (!only)
    return narrowed
      ? 'No initiative matches.'
      : 'There are no initiatives yet. Start one with: governance new <slug> --target <path>';
  if (!second) return paragraphs([detail(only, style), ...findingBlocks(report, style)]);

  const byStage = groupBy(initiatives, ({ stage }) => stage);
  const blocks = STAGES.flatMap((stage) => {
    const own = byStage.get(stage) ?? [];
    if (own.length === 0) return [];
    const title = `${style.bold(stage)} ${style.dim(`(${own.length})`)}`;
    // Where a format has no archive, what is finished stays at its last stage, and needs nobody.
    const closed = (isClosed(stage) || own.every(({ step }) => !step)) && !narrowed;
    if (closed) return [[`${title}  ${style.dim(`governance status --stage ${stage}`)}`]];
    const [width, turnWidth] = [widthOf(own.map(({ slug }) => slug)), widthOf(own.map(turnOf))];
    const row = (one: InitiativeReport): string => {
      const turn = turnWidth > 0 ? `${style.cyan(turnOf(one).padEnd(turnWidth))}  ` : '';
      return `  ${style.plain(one.slug.padEnd(width))}  ${turn}${style.dim(one.step?.why ?? asSentence(one.evidence))}`;
    };
    const rows = someOf(
      own.toSorted((a, b) => Number(!a.actor) - Number(!b.actor)),
      narrowed ? Infinity : 40,
      row,
      (count) => style.dim(`  … and ${count} more: governance status --stage ${stage}`),
    );
    return [[title, ...rows]];
  });
  const waiting = (actor: Actor): number => initiatives.filter((initiative) => initiative.actor === actor).length;
  const total = `${plural(initiatives.length, 'initiative')}: ${waiting('human')} for a person, ${waiting('agent')} for an agent.`;
  return paragraphs([
    ...blocks,
    ...findingBlocks(report, style),
    [`${total} ${style.dim('"governance status <slug>" gives the next step.')}`],
  ]);
}

/** Who holds the tasks of the initiatives that are shown. `leftOut` says that the claimed ones are not shown at all. */
export function taskClaimLines({ initiatives }: Report, claims: readonly LiveClaim[], leftOut: boolean): string[] {
  const holders = new Map(
    claims.flatMap(({ resource, agent }) => (isTask(resource) ? [[resource.toLowerCase(), agent]] : [])),
  );
  if (holders.size === 0) return [];
  if (leftOut) return ['Those that are claimed are left out: governance claims'];
  return initiatives.flatMap(({ slug }) => {
    const holder = holders.get(taskOf(slug).key);
    return holder === undefined ? [] : printable(`${holder} has claimed ${slug}.`);
  });
}

/** A page of initiatives, each with its next step, under the count of all at each stage. */
export function renderInitiatives(
  report: Report,
  stages: Partial<Record<Stage, number>>,
  options: TerminalOptions,
): string {
  const style = styleOf(options);
  const counts = STAGES.flatMap((stage) => (stages[stage] ? `${stages[stage]} ${stage}` : []));
  const rows = report.initiatives.map(({ slug, stage, actor, next, step }) =>
    style.plain(
      `${slug} (${stage}): ${next ? `for ${whoActs(actor)}. ${next}` : (step?.why ?? 'Nothing is left to do.')}`,
    ),
  );
  return paragraphs([[`${counts.join(', ')}.`], rows, ...findingBlocks(report, style)]);
}
