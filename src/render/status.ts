import { groupBy } from '../core/collections.ts';
import { STAGES, isClosed, type Actor, type InitiativeReport, type Report } from '../core/report.ts';
import { plural } from '../core/text.ts';
import { findingBlocks } from './findings.ts';
import { whoActs } from './fold.ts';
import { paragraphs, someOf, styleOf, widthOf, type Style, type TerminalOptions } from './style.ts';

function detail({ slug, path, stage, actor, next, evidence }: InitiativeReport, style: Style): string[] {
  return [
    `${style.bold(slug)}  ${style.cyan(stage)}  ${style.dim(style.place({ path }))}`,
    ...evidence.map((reason) => `  - ${style.plain(reason)}`),
    ...(next ? [`  ${style.dim(`next, ${whoActs(actor)}:`)} ${style.plain(next)}`] : []),
  ];
}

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
    const actor = own.find((one) => one.actor)?.actor;
    const title = `${style.bold(stage)} ${style.dim(`(${own.length})`)}${actor ? style.cyan(`  next: ${whoActs(actor)}`) : ''}`;
    // Where a format has no archive, what is finished stays at its last stage, and needs nobody.
    const closed = (isClosed(stage) || (stage === 'ready-to-integrate' && !actor)) && !narrowed;
    if (closed) return [[`${title}  ${style.dim(`governance status --stage ${stage}`)}`]];
    const width = widthOf(own.map(({ slug }) => slug));
    const row = ({ slug, evidence }: InitiativeReport): string =>
      `  ${style.plain(slug.padEnd(width))}  ${style.dim(evidence.join('; '))}`;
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
    [`${total} ${style.dim('"governance status <slug>" gives the next action.')}`],
  ]);
}
