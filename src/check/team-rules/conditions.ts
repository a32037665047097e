import { labelMatches, picks } from '../../policy/rules/globs.ts';
import { matches } from '../../policy/rules/patterns.ts';
import {
  type Clause,
  type Condition,
  type FileKey,
  type Key,
  type Pattern,
  type Tests,
} from '../../policy/rules/team-rule.ts';
import type { PullFacts, RuleFacts } from './facts.ts';
import { NO, all, any, filesOf, joined, waiting, yes, type Outcome, type Truth, type Wait } from './outcome.ts';
import { testAuthor } from './test-author.ts';
import { testFiles } from './test-files.ts';
import { does, notCounted } from './words.ts';

export interface Context {
  facts: RuleFacts;
  /** Holding lets the change through, as under `unless` and `require`. */
  grants: boolean;
  /** The files that the rule has picked so far. */
  picked?: string[];
}

export interface ConditionOutcome extends Outcome {
  /** Each map that holds, with its own evidence. */
  held: (Outcome & { clause: Clause })[];
  /** The files that an approval must have seen. Absent for the whole change. */
  scope?: string[];
}

type Test<K extends Key> = (value: Tests[K], context: Context, clause: Clause) => Outcome;

/** While files may yet come, what they could bring about or undo is not known. */
const onFiles =
  (key: FileKey) =>
  (_: unknown, { facts }: Context, clause: Clause): Outcome => {
    const outcome = testFiles(key, clause, facts);
    return facts.unfinished && outcome.holds === (key === 'only') ? waiting('more-work') : outcome;
  };

const onMatch = (matched: Truth, found: () => string): Outcome =>
  matched === undefined ? waiting('engine') : matched ? yes(found()) : NO;

const onPull = ({ pull }: RuleFacts, test: (pull: PullFacts) => Outcome): Outcome =>
  pull === undefined ? waiting('pull-request') : pull ? test(pull) : NO;

const onText =
  (key: 'title' | 'body'): Test<typeof key> =>
  (patterns, { facts }) =>
    onPull(facts, (pull) =>
      onMatch(matches(patterns, pull[key].replaceAll('\r\n', '\n').trim(), facts.engine), () =>
        does([{ [key]: patterns }]),
      ),
    );

function onCommits(every: boolean, patterns: Pattern[], { commits, unfinished, engine }: RuleFacts): Outcome {
  // The commit being made may be the one that rewords the others.
  if (unfinished || commits?.length === 0) return waiting('more-work');
  if (!commits) return waiting('commits');
  // Git writes the message of a merge, so it is not held to a team's form.
  const judged = every && commits.some(({ merge }) => !merge) ? commits.filter(({ merge }) => !merge) : commits;
  const truths = judged.map(({ message }) => matches(patterns, message, engine));
  const holds = every ? all(truths) : any(truths);
  const telling = judged[truths.indexOf(!every)]?.id.slice(0, 7) ?? '';
  if (every && holds === false) return { holds, shortfalls: [`The message of commit ${telling} does not match.`] };
  return onMatch(holds, () =>
    every ? does([{ every_commit: patterns }]) : `${does([{ any_commit: patterns }])} (${telling})`,
  );
}

const TESTS: { [K in Key]: Test<K> } = {
  paths: onFiles('paths'),
  added: onFiles('added'),
  deleted: onFiles('deleted'),
  only: onFiles('only'),
  content: onFiles('content'),
  lines_over: onFiles('lines_over'),
  files_over: onFiles('files_over'),
  by: (names, { facts, grants }) => testAuthor(names, facts, grants),
  branch: (globs, { facts: { branch } }) =>
    branch === undefined ? waiting('branch') : picks(globs, branch) ? yes(`is on the branch ${branch}`) : NO,
  base: (globs, { facts: { base } }) =>
    base === undefined ? waiting('pull-request') : picks(globs, base) ? yes(`goes into ${base}`) : NO,
  any_commit: (patterns, { facts }) => onCommits(false, patterns, facts),
  every_commit: (patterns, { facts }) => onCommits(true, patterns, facts),
  initiative(state, { facts: { initiatives, unfinished } }) {
    if (!initiatives) return waiting('initiatives');
    const named = initiatives.find(({ planned }) => planned || state === 'approved');
    if (named) return yes(`names the ${state} initiative ${named.slug}`);
    if (unfinished) return waiting('more-work');
    return { holds: false, shortfalls: initiatives.map(({ slug }) => `${slug} has no plan on the base.`) };
  },
  title: onText('title'),
  body: onText('body'),
  label: (wanted, { facts }) =>
    onPull(facts, ({ labels }) => {
      const label = labels.find((one) => wanted.some((name) => labelMatches(name, one)));
      return label === undefined ? NO : yes(does([{ label: [label] }]));
    }),
  draft: (wanted, { facts }) => onPull(facts, ({ draft }) => (draft === wanted ? yes(does([{ draft }])) : NO)),
  approval(approval, { facts: { approve, pull }, picked }) {
    const request = { ...approval, files: picked };
    if (!approve) return { ...waiting(pull === undefined ? 'pull-request' : 'approve'), approvals: [request] };
    const answer = approve(request);
    return {
      holds: answer.approved,
      found: answer.approved ? [does([{ approval }])] : [],
      shortfalls: notCounted(answer.ignored),
      approvals: [{ ...request, ...answer }],
    };
  },
};

/** Cheap keys come first, and `approval` comes last because it is about the files that the others picked. */
export const KEYS = Object.keys(TESTS) as Key[];

// eslint-disable-next-line @typescript-eslint/no-unnecessary-type-parameters -- It ties a key to its value's type.
const testKey = <K extends Key>(key: K, clause: Clause, context: Context): Outcome =>
  TESTS[key](clause[key] as Tests[K], context, clause);

const isLater = (wait: Wait): boolean => wait === 'more-work' || wait === 'pull-request';

function testClause(clause: Clause, context: Context): Outcome {
  const { facts, grants } = context;
  const outcomes: Outcome[] = [];
  const missing: Record<string, unknown> = {};
  for (const key of KEYS) {
    if (!(key in clause)) continue;
    const picked = key === 'approval' ? filesOf([...outcomes, { holds: true, files: context.picked }]) : undefined;
    const outcome = testKey(key, clause, key === 'approval' ? { ...context, picked } : context);
    // Unfinished work is stopped only for what it has done already, so nothing is read for what it might do.
    if (!grants && (outcome.holds === false || (facts.unfinished && outcome.waits?.every(isLater) && !outcome.holds)))
      return NO;
    if (!outcome.holds) missing[key] = clause[key];
    outcomes.push(outcome);
  }
  // The globs say where the lines are missing.
  const where = 'content' in missing || 'lines_over' in missing || 'files_over' in missing ? clause : {};
  const holds = all(outcomes.map((outcome) => outcome.holds));
  return { ...joined(holds, outcomes), missing: holds ? [] : [{ ...where, ...missing }] };
}

const NOT_HELD: ConditionOutcome = { ...NO, held: [] };

/** The one evaluator. It says whether a condition holds, what it found, and what is missing or not known yet. */
export function testCondition(condition: Condition, context: Context): ConditionOutcome {
  const tested = condition.map((clause) => testClause(clause, context));
  // Most rules are about other files, and leave here.
  if (tested.every((outcome) => outcome === NO)) return NOT_HELD;
  const outcomes = tested.map((outcome, index) => ({ ...outcome, clause: condition[index] as Clause }));
  const held = outcomes.filter(({ holds }) => holds);
  const open = outcomes.filter(({ holds }) => holds === undefined);
  if (held.length === 0) return { ...joined(open.length > 0 ? undefined : false, outcomes), held };
  const outcome = joined(true, held);
  if (context.grants) return { ...outcome, held };
  // A map that is still open may pick more files, so it is still to be read, and narrows no approval until then.
  const { waits, unread } = joined(undefined, open);
  const narrow = open.length === 0 && held.every(({ files }) => files);
  return { ...outcome, waits, unread, held, scope: narrow ? outcome.files : undefined };
}
