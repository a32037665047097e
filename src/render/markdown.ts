import { countOf, type DecisionReport, type Report, type Severity } from '../core/report.ts';
import { listOf, plural } from '../core/text.ts';
import { shortAgendaOf, batchTitle, summaryOf, keyOf } from './agenda.ts';
import { checklistFor } from './checklist.ts';
import { RIVALS_HEAD, collisionsMarkdown, rivalRow, type ReportWithCollisions } from './collisions-markdown.ts';
import { code, text } from './escape.ts';
import { movedInitiatives } from './findings.ts';
import { foldGroups, totalOf, untoldStep } from './fold.ts';
import { findingItem, stepCell, place, proposalLink, tableHead, tableRow, type Linker } from './markdown-parts.ts';

export interface MarkdownOptions {
  link?: Linker;
  /** The most characters that it may have. What does not fit is counted. */
  limit?: number;
  /** Says where to find what did not fit. */
  rest?: string;
}

interface Part {
  title: string;
  /** Stands above the items, as a table's head does. */
  head?: string;
  items: string[];
  /** It is folded away once it has more items than this. */
  openUpTo: number;
  /** Where room is short, the part with the lower number gets it. */
  rank: number;
}

/** What a part needs besides its items: its title, its folding and the line that counts the rest. */
const PART_OVERHEAD = 500;

function assemble(
  top: readonly string[],
  all: readonly Part[],
  { limit = Infinity, rest = '' }: MarkdownOptions,
): string {
  const parts = all.filter(({ items }) => items.length > 0);
  let room = limit - top.join('\n\n').length - parts.length * PART_OVERHEAD;
  const shown = new Map<Part, string[]>();
  for (const part of parts.toSorted((a, b) => a.rank - b.rank)) {
    // A tenth is kept back, so that a flood of one kind does not hide all of the others.
    const floor = Number.isFinite(room) ? room / 10 : 0;
    const fitting: string[] = [];
    for (const item of part.items) {
      if (room - item.length - 1 < floor) break;
      room -= item.length + 1;
      fitting.push(item);
    }
    shown.set(part, fitting);
  }
  const blocks = parts.map((part) => {
    const { title, head, items, openUpTo } = part;
    const fitting = shown.get(part) ?? [];
    const left = items.length - fitting.length;
    const list = fitting.length > 0 ? [[...(head ? [head] : []), ...fitting].join('\n')] : [];
    const body = [...list, ...(left > 0 ? [`… and ${left} more. ${rest}`.trim()] : [])].join('\n\n');
    return items.length > openUpTo
      ? `<details><summary><b>${title}</b></summary>\n\n${body}\n\n</details>`
      : `#### ${title}\n\n${body}`;
  });
  return [...top, ...blocks].join('\n\n');
}

/** The first few errors are always in view, and the others are folded below them. */
function findingParts(report: Report, link?: Linker): Record<Severity, Part[]> {
  const folded = foldGroups(report).map(({ finding }) => finding);
  const items = (severity: Severity): string[] =>
    folded.filter((finding) => finding.severity === severity).map((finding) => findingItem(finding, link));
  const [errors, warnings, notices] = [items('error'), items('warning'), items('notice')];
  return {
    error: [
      { title: 'Errors', items: errors.slice(0, 10), openUpTo: Infinity, rank: 0 },
      { title: plural(errors.length - 10, 'more error'), items: errors.slice(10), openUpTo: 0, rank: 2 },
    ],
    warning: [{ title: `Warnings (${countOf(report, 'warning')})`, items: warnings, openUpTo: 5, rank: 4 }],
    notice: [{ title: `Notices (${countOf(report, 'notice')})`, items: notices, openUpTo: 0, rank: 6 }],
  };
}

function decisionRow(decision: DecisionReport, link?: Linker): string {
  const { what, approved, counted, ignored, needed } = decision;
  const others = ignored.slice(0, 5).map(({ login, reason }) => `${code(login)}: ${text(reason)}`);
  return tableRow([
    `${approved ? '✅' : '⏳'} ${text(what)}<br><sub>${place(decision, link)}</sub>`,
    listOf(counted.map(code), { most: 8 }) || 'nobody',
    others.join('<br>'),
    needed ? text(needed) : '',
  ]);
}

function stagePart(report: Report, link?: Linker): Part {
  const moved = report.change ? movedInitiatives(report) : report.initiatives;
  const items = moved.map((one) =>
    tableRow([
      proposalLink({ slug: one.slug, path: one.path, file: one.path }, link),
      `${report.change ? `${one.previousStage ?? 'new'} → ` : ''}**${one.stage}**`,
      stepCell(report.change ? untoldStep(one, report) : one.step),
    ]),
  );
  return {
    title: `${report.change ? 'Stage changes' : 'Stages'} (${items.length})`,
    head: tableHead(['Initiative', 'Stage', 'Next']),
    items,
    openUpTo: report.change ? 8 : report.proposals.length > 0 ? 0 : Infinity,
    rank: 3,
  };
}

function groupPart({ groups }: Report, link?: Linker): Part {
  const items = groups.map(({ id, kind, proposals }) =>
    tableRow([
      code(id),
      kind === 'conflict' ? '**conflict**' : kind,
      listOf(
        proposals
          .slice(0, 6)
          .map((member) => `${proposalLink(member, link)} (${member.recommendation})`)
          .concat(proposals.length > 6 ? [`${proposals.length - 6} more`] : []),
        { most: 7 },
      ),
    ]),
  );
  return {
    title: `Shared targets (${items.length})`,
    head: tableHead(['Target', 'Kind', 'Proposals']),
    items,
    openUpTo: 8,
    rank: 5,
  };
}

function rivalPart({ collisions: report }: ReportWithCollisions): Part {
  const items = report?.collisions.map((collision) => rivalRow(collision, report)) ?? [];
  return { title: `Collisions (${items.length})`, head: RIVALS_HEAD, items, openUpTo: 10, rank: 3 };
}

/** Silence would be taken to mean that nothing collides. */
const uncomparedNote = ({ collisions }: ReportWithCollisions): string[] =>
  collisions?.notices.length ? ['ℹ️ The search for collisions was not complete. The notices say why.'] : [];

/** All collisions of a queue, or only what fits of them. Their notices are among the findings. */
function queueCollisions(
  { collisions }: ReportWithCollisions,
  { limit = Infinity, rest = '' }: MarkdownOptions,
): string[] {
  if (!collisions?.changes.length) return [];
  const whole = collisionsMarkdown(collisions, { notices: false });
  const short = (): string => collisionsMarkdown(collisions, { notices: false, lines: false });
  return [whole.length <= limit / 2 ? whole : `${clipLines(short(), limit / 2)}\n\n${rest}`];
}

const clipLines = (markdown: string, most: number): string =>
  markdown.length > most ? markdown.slice(0, markdown.lastIndexOf('\n', most)) : markdown;

function nextStep(report: Report): string[] {
  const errors = report.findings.filter(({ severity }) => severity === 'error');
  const faults = errors.filter(({ waitsFor }) => waitsFor !== 'approval');
  const needed = report.decisions.find(({ approved }) => !approved)?.needed;
  if (faults.length > 0)
    return [
      `**Next:** fix ${faults.length > 1 ? `the ${faults.length} errors` : 'the error'} below${errors.length > faults.length ? ', then get an approval' : ''}.`,
    ];
  if (errors.length > 0) return [`**Next:** this waits for ${text(needed ?? 'an approval')}.`];
  return [
    countOf(report, 'warning') > 0
      ? '**Next:** read the warnings. They do not block the merge.'
      : 'Nothing here blocks the merge.',
  ];
}

function checklistPart({ change, document }: Report): Part {
  const checklist =
    change?.touchesDocument && document?.adopted && document.maturity ? checklistFor(document.maturity) : undefined;
  return { title: 'Checklist for its maturity stage', items: checklist ? [checklist] : [], openUpTo: 0, rank: 7 };
}

function queueParts(report: Report, link?: Linker): Part[] {
  const byKey = new Map(report.proposals.map((proposal) => [keyOf(proposal), proposal]));
  const steps = shortAgendaOf(report).map(
    ({ title, detail, command }, index) =>
      `${index + 1}. **${text(title)}**: ${command ? code(command) : text(detail)}`,
  );
  const queued = report.queue.flatMap((batch) =>
    batch.proposals.flatMap((reference) =>
      byKey.has(keyOf(reference)) ? { batch: batchTitle(batch), key: keyOf(reference) } : [],
    ),
  );
  const inQueue = new Set(queued.map(({ key }) => key));
  const others = report.proposals
    .filter((proposal) => !inQueue.has(keyOf(proposal)))
    .map((proposal) => ({ batch: proposal.source ? 'Not merged yet' : 'Under way', key: keyOf(proposal) }));
  const rows = [...queued, ...others].flatMap(({ batch, key }) => {
    const proposal = byKey.get(key);
    return proposal
      ? tableRow([
          text(batch),
          proposalLink(proposal, link),
          // Work that is under way is past the point of approval.
          (proposal.recommendation === 'approve' && !proposal.undecided && !proposal.source
            ? ''
            : `**${proposal.recommendation}**. `) + text(proposal.reason),
        ])
      : [];
  });
  return [
    { title: 'What to do', items: steps, openUpTo: Infinity, rank: 0 },
    {
      title: `Queue (${rows.length})`,
      head: tableHead(['Batch', 'Proposal', 'Recommendation']),
      items: rows,
      openUpTo: 60,
      rank: 1,
    },
  ];
}

/** A report as GitHub Markdown: the verdict and the next step first, and long lists folded. */
export function renderMarkdown(report: ReportWithCollisions, options: MarkdownOptions = {}): string {
  const { link } = options;
  const { error, warning, notice } = findingParts(report, link);
  const title = `### ${report.verdict === 'pass' ? '✅ Governance passes' : '❌ Governance fails'}: ${totalOf(report)}`;
  if (!report.change) {
    const top = report.proposals.length > 0 ? [title, summaryOf(report)] : [title];
    const collisions = queueCollisions(report, options);
    const queue = assemble(
      top,
      [...queueParts(report, link), ...error, groupPart(report, link), ...warning, ...notice, stagePart(report, link)],
      { ...options, limit: (options.limit ?? Infinity) - (collisions[0]?.length ?? 0) },
    );
    return [queue, ...collisions].join('\n\n');
  }
  const head = tableHead(['This change…', 'Counted', 'Not counted', 'Still needed']);
  const approvals = {
    title: `Approvals (${report.decisions.length})`,
    head,
    items: report.decisions.map((decision) => decisionRow(decision, link)),
    openUpTo: 8,
    rank: 1,
  };
  return assemble(
    [title, ...nextStep(report), ...uncomparedNote(report)],
    [
      ...error,
      approvals,
      rivalPart(report),
      ...warning,
      stagePart(report, link),
      groupPart(report, link),
      ...notice,
      checklistPart(report),
    ],
    options,
  );
}
