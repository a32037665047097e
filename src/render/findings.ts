import { posix } from 'node:path';
import { SEVERITIES, type Finding, type InitiativeReport, type Proof, type Report } from '../core/report.ts';
import { clip, plural } from '../core/text.ts';
import { inOneLine } from '../proposals/next-step.ts';
import { foldGroups, isDetour, totalOf, untoldStep, whoActs } from './fold.ts';
import { quotedProof } from './proof.ts';
import { paragraphs, someOf, styleOf, widthOf, type Style, type TerminalOptions } from './style.ts';

const MOST = { error: 100, warning: 40, notice: 10 };

function proofLines(proof: Proof, style: Style): string[] {
  const paint = (line: string): string =>
    (line.startsWith('+') ? style.green : line.startsWith('-') ? style.error : style.plain)(line);
  return [
    `  ${style.bold(proof.slug)} ${style.dim(style.place(proof))}`,
    ...proof.lines.map((line) => `    ${paint(line)}`),
  ];
}

function findingLines(finding: Finding, style: Style, folded = 0): string[] {
  const { severity, rule, message, fix, line, excerpt, related, inherited } = finding;
  const proof = quotedProof(finding);
  const others = proof.length > 0 ? related.slice(1) : related.filter((other) => other.line !== undefined);
  const notes = [
    rule,
    ...(inherited ? ['an error that the base has too'] : []),
    ...(folded > 0 ? [`and ${folded} more in its group`] : []),
  ];
  return [
    `${style.bold(style.place(finding))}  ${style[severity](severity)}  ${style.dim(notes.join(', '))}`,
    `  ${style.plain(message)}`,
    ...(excerpt && severity !== 'notice' && proof.length === 0
      ? [`  ${style.dim(`${line ?? ''} |`)} ${style.plain(excerpt)}`]
      : []),
    ...proof.flatMap((side) => proofLines(side, style)),
    ...others.slice(0, 3).map((other) => `  ${style.dim('see:')} ${style.place(other)}`),
    ...fix.split('\n').map((step, index) => `  ${index === 0 ? style.green('fix:') : '    '} ${style.plain(step)}`),
  ];
}

/** One block for each finding, errors first, with a count of those past what anybody would read. */
export function findingBlocks(report: Pick<Report, 'findings' | 'initiatives'>, style: Style): string[][] {
  const folded = foldGroups(report);
  return SEVERITIES.flatMap((severity) => {
    const own = folded.filter(({ finding }) => finding.severity === severity);
    const blocks = own
      .slice(0, MOST[severity])
      .map(({ finding, folded: rest }) => findingLines(finding, style, rest.length));
    const rest = own.slice(MOST[severity]).reduce((count, { folded: more }) => count + 1 + more.length, 0);
    return rest > 0
      ? [...blocks, [style.dim(`… and ${plural(rest, `more ${severity}`)}. --format json lists them all.`)]]
      : blocks;
  });
}

export const movedInitiatives = ({ initiatives }: Report): InitiativeReport[] =>
  initiatives.filter(({ stage, previousStage }) => previousStage !== undefined && previousStage !== stage);

function stageLines(report: Report, style: Style): string[] {
  const moved = movedInitiatives(report);
  const width = widthOf(moved.map(({ slug }) => slug));
  const unapproved = new Set(report.decisions.flatMap(({ approved, path }) => (approved ? [] : posix.dirname(path))));
  return someOf(
    moved,
    15,
    (initiative) => {
      const [{ slug, stage, previousStage }, step] = [initiative, untoldStep(initiative, report)];
      return [
        `${style.bold(slug.padEnd(width))}  ${style.dim(`${previousStage ?? 'new'} →`)} ${style.cyan(stage)}${unapproved.has(initiative.path) ? style.dim(', once approved') : ''}`,
        ...(step && isDetour(step) ? [`  ${style.plain(step.why)}`] : []),
        ...(step?.actor ? [`  ${style.dim(`next, ${whoActs(step.actor)}:`)} ${style.plain(inOneLine(step))}`] : []),
      ];
    },
    (count) => style.dim(`… and ${count} more stage changes.`),
  );
}

function verdictLine(report: Report, style: Style): string {
  const { verdict, change } = report;
  const scope = change ? ` (${plural(change.files, 'file')} changed since ${change.base})` : '';
  return `${verdict === 'pass' ? style.green('✓ pass') : style.error('✗ fail')}: ${totalOf(report)}${style.dim(scope)}`;
}

/** The report of `check` and `lint`. `whole` gives the verdict, if `report` is a part of it. */
export function renderCheck(report: Report, options: TerminalOptions, whole = report): string {
  const style = styleOf(options);
  return paragraphs([stageLines(report, style), ...findingBlocks(report, style), [verdictLine(whole, style)]]);
}

/** The report of a hook, which runs often: errors and the change's own warnings in full, and the rest in one line. */
export function renderHook(report: Report, options: TerminalOptions): string {
  const style = styleOf(options);
  const brief = foldGroups(report).filter(({ finding }) => finding.aboutOthers && finding.severity !== 'error');
  const hidden = new Set(brief.flatMap(({ finding, folded }) => [finding, ...folded]));
  const own = { ...report, findings: report.findings.filter((finding) => !hidden.has(finding)) };
  const first = brief[0]?.finding;
  const rest = brief.length > 1 ? `And ${brief.length - 1} more about others' work. ` : '';
  const line =
    first &&
    `${style[first.severity](first.severity)}: ${style.plain(clip(first.message.split(/(?<=\.) (?=[A-Z])/)[0] ?? '', 200))} ${style.dim(`${rest}See "governance check".`)}`;
  const blocks = [stageLines(report, style), ...findingBlocks(own, style)];
  if (line && blocks.flat().length === 0) return line;
  return paragraphs([...blocks, line ? [line] : [], [verdictLine(report, style)]]);
}

/** What a command did, followed by what a check will say about the result. */
export function renderOutcome(
  lines: readonly string[],
  findings: readonly Finding[],
  options: TerminalOptions,
): string {
  const style = styleOf(options);
  return paragraphs([lines.map(style.plain), ...findingBlocks({ findings: [...findings], initiatives: [] }, style)]);
}
