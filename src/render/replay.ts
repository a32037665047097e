import { OUTCOMES, type Replay, type ReplayOutcome, type ReplayedRule } from '../core/replay.ts';
import { clip, listOf, plural } from '../core/text.ts';
import { POLICY_PATH } from '../policy/policy.ts';
import { paragraphs, styleOf, type Style, type TerminalOptions } from './style.ts';

const WORDS: Record<ReplayOutcome, string> = {
  stopped: 'stopped',
  sentToReviewer: 'sent to a reviewer',
  reported: 'reported',
  undecided: 'undecided',
};

function ruleLines(replayed: ReplayedRule, style: Style): string[] {
  const { rule, severity, examples } = replayed;
  const outcomes = OUTCOMES.filter((outcome) => replayed[outcome] > 0);
  const counts = outcomes.map((outcome) => `${replayed[outcome]} ${WORDS[outcome]}`).join(', ');
  return [
    `${style.bold(rule)} (${severity}): ${counts}`,
    ...examples.flatMap(({ commit, subject, outcome, message, ...place }, index) => {
      const where = place.line && place.path !== POLICY_PATH ? `${style.place(place)}: ` : '';
      const title = `  ${style.cyan(commit.slice(0, 7))} ${outcomes.length > 1 ? `${WORDS[outcome]}: ` : ''}${style.plain(clip(subject, 80))}`;
      const isRepeat = where === '' && message === examples[index - 1]?.message;
      return isRepeat ? title : [title, style.dim(`          ${where}${style.plain(clip(message, 240))}`)];
    }),
  ];
}

export function renderReplay(
  { base, policy, changes, stopped, sentToReviewer, rules, notes }: Replay,
  options: TerminalOptions,
): string {
  const style = styleOf(options);
  if (changes === 0) return style.plain([`${base} has no change to replay.`, ...notes].join(' '));
  const quiet = rules.filter(({ own, examples }) => own && examples.length === 0).map(({ rule }) => rule);
  const cut = rules.some(({ count, undecided, examples }) => count + undecided > examples.length);
  return paragraphs([
    [
      style.plain(
        `Under ${policy}, of the last ${plural(changes, 'change')} on ${base}, ${stopped} would have been stopped and ${sentToReviewer} more sent to a reviewer.`,
      ),
    ],
    ...rules.filter(({ examples }) => examples.length > 0).map((rule) => ruleLines(rule, style)),
    quiet.length > 0 ? [`Never fired: ${listOf(quiet, { most: 100 })}.`] : [],
    [
      ...notes,
      ...(cut ? ['The examples are the newest. "--format json" lists every commit that a rule fired on.'] : []),
    ].map(style.dim),
  ]);
}
