import type { Finding, GroupReport, Location, NextStep, ProposalReference, Severity } from '../core/report.ts';
import { plural } from '../core/text.ts';
import { code, fence, text } from './escape.ts';
import { isDetour, whoActs } from './fold.ts';
import { quotedProof } from './proof.ts';

/** Gives the address of a place in a file, where there is a site to link to. */
export type Linker = (location: Location) => string | undefined;

export const ICONS: Record<Severity, string> = { error: '❌', warning: '⚠️', notice: 'ℹ️' };

export const linked = (label: string, url?: string): string => (url ? `[${label}](${url})` : label);

/** "#12" is left bare, for GitHub to link. */
const from = ({ source }: Pick<Location, 'source'>): string =>
  source ? ` (${source.pullRequest ? `#${source.pullRequest}` : code(source.label)})` : '';

export const place = (location: Location, link?: Linker): string =>
  linked(code(location.path + (location.line ? `:${location.line}` : '')), link?.(location)) + from(location);

export const proposalLink = (proposal: ProposalReference & { file: string; line?: number }, link?: Linker): string =>
  linked(code(proposal.slug), link?.({ path: proposal.file, line: proposal.line, source: proposal.source })) +
  from(proposal);

/** A sentence whose closing command, if it has one, is set as code. */
export function advice(sentence: string, pulls: readonly number[] = []): string {
  return sentence
    .split('\n')
    .map((line) => {
      const [, words = line, command] = /^(.*?: )(governance [a-z].*)$/.exec(line) ?? [];
      return text(words, undefined, pulls) + (command ? code(command) : '');
    })
    .join('<br>');
}

/** A next step as a cell of a table. */
export function stepCell(step: NextStep | null): string {
  if (!step) return '';
  const command = step.command ? ` ${code(step.command)}` : '';
  const turn = step.actor ? [`For ${whoActs(step.actor)}: ${text(step.what)}${command}`] : [];
  return [...(isDetour(step) ? [text(step.why)] : []), ...turn].join('<br>');
}

const pullsOf = ({ source, related, proof = [] }: Finding): number[] =>
  [source, ...[...related, ...proof].map((location) => location.source)].flatMap((one) => one?.pullRequest ?? []);

/** A finding's message and its fix, in which only the pull requests that it is about are links. */
export const messageText = (finding: Finding): string => text(finding.message, undefined, pullsOf(finding));
export const fixText = (finding: Finding): string => `**Fix:** ${advice(finding.fix, pullsOf(finding))}`;

function proofLines(finding: Finding, link?: Linker): string[] {
  return quotedProof(finding).flatMap((side) => [
    '',
    `${code(side.slug)} at ${place(side, link)}`,
    ...fence(side.lines, 'diff'),
  ]);
}

export const ruleNote = ({ rule, inherited }: Finding): string =>
  `${code(rule)}${inherited ? ', an error that the base has too' : ''}`;

/** A finding as an item of a list. */
export function findingItem(finding: Finding, link?: Linker): string {
  const lines = [
    `${messageText(finding)}<br>`,
    `${fixText(finding)}<br>`,
    `<sub>${place(finding, link)} · ${ruleNote(finding)}</sub>`,
    ...proofLines(finding, link),
  ];
  return `- ${ICONS[finding.severity]} ${lines.join('\n  ').replace(/ +$/gm, '')}`;
}

/** A finding as a comment on its own line. */
export const findingComment = (finding: Finding): string =>
  `${ICONS[finding.severity]} ${messageText(finding)}\n\n${fixText(finding)}\n\n<sub>${ruleNote(finding)}</sub>`;

const MOST_MEMBERS = 10;

export const tableRow = (cells: readonly string[]): string => `| ${cells.join(' | ')} |`;
export const tableHead = (cells: readonly string[]): string => `${tableRow(cells)}\n|${' --- |'.repeat(cells.length)}`;

/** A group as one comment: its weightiest finding, the proof, and where each proposal stands. */
export function groupComment(group: GroupReport, finding: Finding, link?: Linker): string {
  const members = group.proposals.filter(({ kind }) => kind !== 'compatible');
  const rows = members
    .slice(0, MOST_MEMBERS)
    .map((member) =>
      tableRow([proposalLink(member, link), member.op, `**${member.recommendation}**. ${text(member.reason)}`]),
    );
  return [
    `${ICONS[finding.severity]} **${group.kind === 'conflict' ? 'Conflict' : 'Overlap'} on ${code(group.id)}**`,
    [messageText(finding), ...proofLines(finding, link)].join('\n'),
    [tableHead(['Proposal', 'Change', 'Recommendation']), ...rows].join('\n'),
    ...(members.length > rows.length ? [`And ${plural(members.length - rows.length, 'more proposal')}.`] : []),
    fixText(finding),
    `<sub>${ruleNote(finding)}</sub>`,
  ].join('\n\n');
}
