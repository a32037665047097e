import { groupBy } from '../core/collections.ts';
import type { GroupReport, InitiativeReport, ProposalReport, Report } from '../core/report.ts';
import { listOf } from '../core/text.ts';
import { nameOf } from '../proposals/proposal.ts';
import { shortAgendaOf, batchTitle, summaryOf, keyOf } from './agenda.ts';
import { findingBlocks } from './findings.ts';
import { totalOf } from './fold.ts';
import { quotedProof } from './proof.ts';
import { paragraphs, someOf, styleOf, widthOf, type Style, type TerminalOptions } from './style.ts';

const MOST_ROWS = 25;
const MOST_BATCHES = 12;

const more =
  (style: Style) =>
  (count: number): string =>
    style.dim(`  … and ${count} more`);

function agendaLines(report: Report, style: Style): string[] {
  const steps = shortAgendaOf(report).flatMap(({ title, detail, command }, index) => [
    `  ${index + 1}. ${style.bold(title)}`,
    `     ${command ? style.cyan(command) : style.plain(detail)}`,
  ]);
  return steps.length > 0 ? [style.bold('What to do'), ...steps] : [];
}

function groupLines(title: string, groups: readonly GroupReport[], style: Style): string[] {
  const row = ({ id, kind, proposals }: GroupReport): string[] => {
    const byOperation = groupBy(
      proposals.filter((member) => member.kind === kind),
      ({ op }) => op,
    );
    const sides = [...byOperation]
      .sort()
      .map(
        ([op, members]) =>
          `${byOperation.size > 1 || op !== 'modify' ? `${op}: ` : ''}${listOf(members.map(nameOf), { most: 4 })}`,
      );
    return [`  ${style.plain(id)}`, `    ${style.dim(sides.join('; '))}`];
  };
  return groups.length > 0
    ? [style.bold(`${title} (${groups.length})`), ...someOf(groups, MOST_ROWS, row, more(style))]
    : [];
}

function adviceLines(title: string, proposals: readonly ProposalReport[], style: Style): string[] {
  const width = widthOf(proposals.map(nameOf));
  const row = (proposal: ProposalReport): string =>
    `  ${style[proposal.recommendation](proposal.recommendation.padEnd(7))}  ${style.plain(nameOf(proposal).padEnd(width))}  ${style.dim(proposal.reason)}`;
  return proposals.length > 0
    ? [style.bold(`${title} (${proposals.length})`), ...someOf(proposals, MOST_ROWS, row, more(style))]
    : [];
}

function inFlightLines({ initiatives }: Report, style: Style): string[] {
  const own = initiatives.filter(({ stage }) => stage === 'in-flight');
  // Where the work is numbered, the newest is the likeliest to be moving.
  const ordered = /^\d/.test(own[0]?.slug ?? '') ? own.toReversed() : own;
  const width = widthOf(own.map(({ slug }) => slug));
  const row = ({ slug, evidence }: InitiativeReport): string =>
    `  ${style.plain(slug.padEnd(width))}  ${style.dim(evidence.at(-1) ?? '')}`;
  const rest = (count: number): string => style.dim(`  … and ${count} more: governance status --stage in-flight`);
  return own.length > 0 ? [style.bold(`In flight (${own.length})`), ...someOf(ordered, MOST_BATCHES, row, rest)] : [];
}

function queueBlocks({ queue, proposals }: Report, style: Style): string[][] {
  const byKey = new Map(proposals.map((proposal) => [keyOf(proposal), proposal]));
  // A batch of one needs no heading of its own.
  const titled = groupBy(queue, (batch) => batchTitle(batch.proposals.length > 1 ? batch : { ...batch, target: null }));
  const blocks = [...titled].map(([title, batches]) =>
    adviceLines(
      title,
      batches.flatMap((batch) => batch.proposals.flatMap((reference) => byKey.get(keyOf(reference)) ?? [])),
      style,
    ),
  );
  // The last two are what is left of the evolutionary proposals, and the structural ones.
  const hidden = blocks.length - MOST_BATCHES;
  return hidden > 1
    ? blocks.toSpliced(MOST_BATCHES - 2, hidden, [
        style.dim(`… and ${hidden} more batches. --format json lists them all.`),
      ])
    : blocks;
}

/** The integration review, for the person who must decide: what to do first, and then the detail. */
export function renderReview(report: Report, options: TerminalOptions): string {
  const style = styleOf(options);
  const { groups, proposals, findings } = report;
  const ofKind = (kind: GroupReport['kind']): GroupReport[] => groups.filter((group) => group.kind === kind);
  const decided = proposals.filter(({ undecided }) => !undecided);
  // The lists above say the rest.
  const shown = findings.filter(
    (finding) =>
      finding.severity === 'error' ||
      ['proposal-stale', 'cannot-archive', 'incomplete-review'].includes(finding.rule) ||
      quotedProof(finding).length > 0,
  );
  return paragraphs([
    [style.bold(summaryOf(report))],
    agendaLines(report, style),
    ...queueBlocks(report, style),
    inFlightLines(report, style),
    adviceLines(
      'Under way, but not ready to land',
      decided.filter(({ source, recommendation }) => !source && recommendation !== 'approve'),
      style,
    ),
    adviceLines(
      'In other branches',
      decided.filter(({ source }) => source),
      style,
    ),
    groupLines('Conflicts', ofKind('conflict'), style),
    groupLines('Overlaps', ofKind('overlap'), style),
    ...findingBlocks({ ...report, findings: shown }, style),
    findings.length > 0
      ? [`In all: ${totalOf(report)}. ${style.dim('"governance check --all" shows each with its fix.')}`]
      : [],
  ]);
}

/** Some proposals with their recommendations, groups and findings, and nothing about the others. */
export function renderProposals(report: Report, options: TerminalOptions): string {
  const style = styleOf(options);
  return paragraphs([
    adviceLines('Proposals', report.proposals, style),
    groupLines(
      'Conflicts',
      report.groups.filter(({ kind }) => kind === 'conflict'),
      style,
    ),
    groupLines(
      'Overlaps',
      report.groups.filter(({ kind }) => kind === 'overlap'),
      style,
    ),
    ...findingBlocks(report, style),
  ]);
}
