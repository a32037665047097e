import type { RuleAtPath } from '../check/team-rules/describe.ts';
import type { Context, PathContext, ProposalOnPath } from '../context/context.ts';
import { listOf, plural } from '../core/text.ts';
import { whoActs } from './fold.ts';
import { paragraphs, someOf, styleOf, type Style, type TerminalOptions } from './style.ts';

const MOST_PROPOSALS = 8;

/** The heading above has the path, so its sections go by their own names. */
const shortTarget = (target: string, path: string): string =>
  target.startsWith(`${path}#`) ? `"${target.slice(path.length + 1)}"` : target;

function proposalLines(path: string, proposals: readonly ProposalOnPath[], style: Style): string[] {
  const around = proposals.filter(({ namesFile }) => !namesFile).map(({ slug }) => slug);
  return [
    ...someOf(
      proposals.filter(({ namesFile }) => namesFile),
      MOST_PROPOSALS,
      ({ slug, status, formatName, targets, file }) =>
        `  Open proposal ${style.bold(slug)} (${status ?? formatName}) targets ${style.plain(listOf(targets.map((target) => shortTarget(target, path))))}: ${style.place({ path: file })}`,
      (count) => `  … and ${plural(count, 'more open proposal')}.`,
    ),
    ...(around.length > 0 ? [`  Open proposals on a folder around it: ${style.plain(listOf(around))}.`] : []),
  ];
}

const MOST_NEIGHBOURS = 5;

const neighbourLines = (path: string, changing: NonNullable<PathContext['changing']>, style: Style): string[] =>
  someOf(
    changing,
    MOST_NEIGHBOURS,
    ({ name, worktree, files }) =>
      `  Also changed by ${style.bold(name)}${style.plain((worktree ? `, in ${worktree}` : '') + (files.join() === path ? '' : `: ${listOf(files)}`))}`,
    (count) => `  … and by ${count} more. "governance collisions" shows which of them collide.`,
  );

const ruleLines = (rules: readonly RuleAtPath[]): string[] =>
  rules.map(({ id, severity, sentence }) => `  Rule ${id} (${severity}): ${sentence}`);

function pathLines(context: PathContext, style: Style): string[] {
  const { path, shared, reason, conventions, rules = [], initiative, proposals, changing = [] } = context;
  const lines = [
    shared ? '  Shared: it changes only through a proposal (edit it, then run: governance propose <slug>).' : '',
    reason ? `  ${reason}` : '',
    ...ruleLines(rules.filter(({ everywhere }) => !everywhere)),
    initiative ? `  Initiative ${initiative.slug} is at ${initiative.stage}.` : '',
    initiative?.next ? `  Next, ${whoActs(initiative.actor)}: ${initiative.next}` : '',
    conventions.length > 0 ? `  Conventions: ${conventions.join(', ')}` : '',
  ];
  const all = [
    ...lines.filter(Boolean).map(style.plain),
    ...proposalLines(path, proposals, style),
    ...neighbourLines(path, changing, style),
  ];
  return [
    style.bold(style.place({ path })),
    ...(all.length > 0 ? all : [style.dim('  No convention, initiative or open proposal names it.')]),
  ];
}

export function renderContext(
  { paths, conventions, everywhere, unreadable, leftOut = [] }: Context,
  options: TerminalOptions,
): string {
  const style = styleOf(options);
  const anywhere = paths.flatMap(({ rules = [] }) => rules.filter((rule) => rule.everywhere));
  const general = [...new Map(anywhere.map((rule) => [rule.id, rule])).values()];
  return paragraphs([
    ...paths.map((path) => pathLines(path, style)),
    general.length > 0 ? [style.bold('Every change'), ...ruleLines(general).map(style.plain)] : [],
    ...conventions.map(({ file, text }) => [
      style.cyan(`--- ${style.place({ path: file })}`),
      ...text.split('\n').map(style.plain),
    ]),
    everywhere.length > 0 ? [style.dim(`For every path: ${listOf(everywhere, { most: 20 })}`)] : [],
    leftOut.length > 0
      ? [style.dim('Not every worktree and branch could be looked at. "governance collisions" says why.')]
      : [],
    unreadable.map(
      ({ message, fix, ...place }) =>
        `${style.warning('Not read:')} ${style.place(place)}: ${style.plain(`${message} ${fix}`)}`,
    ),
  ]);
}
