import { digest } from '../../core/hash.ts';
import type { DecisionReport, Location } from '../../core/report.ts';
import { listOf, plural } from '../../core/text.ts';
import { POLICY_PATH } from '../../policy/policy.ts';
import { hasAny, keysOf, type Clause, type TeamRule } from '../../policy/rules/team-rule.ts';
import type { Draft } from '../rule.ts';
import type { RuleFacts } from './facts.ts';
import { joined, type Outcome } from './outcome.ts';
import { eitherOf, stepToAvoid, stepsToMeet } from './remedies.ts';
import { openOutcomes, type Verdict } from './verdicts.ts';
import { approvalText, does, needs } from './words.ts';

/** Findings for one map's lines, and related files for one finding. */
const MOST_PLACES = 20;

/** A finding stands on the first line or file that was found, or else on the rule itself. */
function placeOf(rule: TeamRule, { hits = [], files = [] }: Outcome): Location & { related: Location[] } {
  const places = hits.length > 0 ? hits.map(({ path, line }) => ({ path, line })) : files.map((path) => ({ path }));
  const [first = { path: POLICY_PATH, line: rule.line }, ...others] = places;
  return { ...first, related: others.slice(0, MOST_PLACES) };
}

const foundIn = ({ found = [] }: Outcome): string => listOf(found, { most: Infinity });

const sentences = (...parts: (string | undefined | false)[]): string => parts.filter(Boolean).join(' ');

/** The findings of a verdict, in the rule's own words where it has them. */
export function draftsOf(verdict: Verdict, facts: RuleFacts): Draft[] {
  const { fires, part, subject } = verdict;
  if (fires === false) return [];
  const { obstacles = [] } = joined(undefined, openOutcomes(verdict));
  const drafts =
    fires === undefined && obstacles.length > 0
      ? obstacles.slice(0, MOST_PLACES).map((obstacle) => obstacleDraft(verdict.rule, obstacle))
      : fires === undefined
        ? openDrafts(verdict, facts)
        : part === 'require'
          ? [missingDraft(verdict, facts)]
          : subject.held.flatMap((held) => forbiddenDrafts(verdict, held, facts));
  // Two maps can find one line or file.
  const distinct = new Map(drafts.map((draft) => [`${draft.path}:${draft.line ?? 0}`, draft]));
  const waitsFor = obstacles.length > 0 && fires === undefined ? undefined : awaitedBy(verdict);
  return [...distinct.values()].map((draft) => ({ ...draft, always: true, waitsFor }));
}

function awaitedBy({ fires, part, when, subject, unless }: Verdict): Draft['waitsFor'] {
  const applies = (when?.holds ?? !when) && (part === 'require' || subject.holds);
  const ways = [...(part === 'require' ? (subject.missing ?? []) : []), ...(unless?.missing ?? [])];
  if (applies && ways.some((clause) => keysOf(clause).join() === 'approval')) return 'approval';
  return fires === undefined ? 'pull-request' : undefined;
}

const obstacleDraft = (rule: TeamRule, { path, message, fix }: NonNullable<Outcome['obstacles']>[number]): Draft => ({
  ...(path === undefined ? { path: POLICY_PATH, line: rule.line } : { path }),
  key: 'unreadable',
  message: `This rule cannot be judged. ${message}`,
  fix,
});

/** The evidence that lies in the files at hand. Undefined if it all lies in earlier work, which has been told before. */
function atHand(outcome: Outcome, { unfinished }: RuleFacts): Outcome | undefined {
  if (!unfinished || !outcome.files) return outcome;
  const files = outcome.files.filter((path) => unfinished.has(path));
  return files.length > 0
    ? { ...outcome, files, hits: outcome.hits?.filter(({ path }) => unfinished.has(path)) }
    : undefined;
}

function forbiddenDrafts(
  { rule, when, unless }: Verdict,
  held: Outcome & { clause: Clause },
  facts: RuleFacts,
): Draft[] {
  const whole = joined(true, when ? [when, held] : [held]);
  const own = held.files && atHand(held, facts);
  const evidence = own ?? atHand(whole, facts);
  if (!evidence) return [];
  const escapes = unless?.missing ?? [];
  const forbids = `which the policy forbids${escapes.length > 0 ? ` unless it ${does(escapes)}` : ''}`;
  const message = sentences(
    rule.message ?? `This change ${foundIn(whole)}, ${forbids}.`,
    ...(unless?.shortfalls ?? []),
  );
  const fix = rule.fix ?? eitherOf([stepToAvoid(held.clause, own ?? held), ...stepsToMeet(escapes, facts.roles)]);
  const hits = own?.hits ?? [];
  if (hits.length === 0) return [{ ...placeOf(rule, evidence), key: 'forbid', message, fix }];
  const more = hits.length - MOST_PLACES;
  return hits.slice(0, MOST_PLACES).map(({ path, line, text }, index) => ({
    path,
    line,
    key: digest(text.trim()),
    message: sentences(
      message,
      more > 0 && index === MOST_PLACES - 1 && `The same goes for ${plural(more, 'more line')}.`,
    ),
    fix,
  }));
}

function missingDraft({ rule, when, subject, unless }: Verdict, { roles, pull }: RuleFacts): Draft {
  const ways = joined(false, unless ? [subject, unless] : [subject]);
  const { missing = [], shortfalls = [] } = ways;
  const pushed = pull === null && missing.some((clause) => hasAny(clause, ['title', 'body', 'label', 'draft']));
  return {
    ...placeOf(rule, when ?? { holds: true }),
    key: 'require',
    message: sentences(
      rule.message ?? `This change ${when ? `${foundIn(when)}, so it ` : ''}needs ${needs(missing)}.`,
      ...new Set(shortfalls),
      pushed && 'It was pushed with no pull request.',
    ),
    fix: rule.fix ?? eitherOf(stepsToMeet(missing, roles)),
  };
}

/** A notice of what is to come. On GitHub nothing more will, so there it has the rule's full weight. */
function openDrafts({ rule, part, when, subject, unless }: Verdict, facts: RuleFacts): Draft[] {
  const restricting = [when, part === 'forbid' ? subject : undefined].filter((outcome) => outcome !== undefined);
  const evidence = atHand(
    joined(
      true,
      restricting.filter(({ holds }) => holds),
    ),
    facts,
  );
  if (!evidence) return [];
  const doubts = restricting.flatMap(({ holds, missing = [] }) => (holds ? [] : does(missing)));
  const ways = [...(part === 'require' ? (subject.missing ?? []) : []), ...(unless?.missing ?? [])];
  const found = foundIn(evidence);
  const place = {
    ...placeOf(rule, evidence),
    key: part,
    atMost: facts.pull === undefined ? ('notice' as const) : undefined,
  };
  const [known, also] = found ? [`This change ${found}. `, 'it also'] : ['', 'this change'];
  const doubt = doubts.join(' and ');
  if (ways.length === 0) {
    const steps = (subject.holds ? subject.held.map(({ clause }) => clause) : (subject.missing ?? [])).map((clause) =>
      stepToAvoid(clause, subject),
    );
    const message = `${found ? `${known}It` : 'This change'} will need a pull request to tell whether it ${found && 'also '}${doubt}, which the policy forbids.`;
    return [{ ...place, message, fix: rule.fix ?? `If so, ${[...new Set(steps)].join(', or ')}.` }];
  }
  const message = doubt
    ? `${known}If ${also} ${doubt}, it will need ${needs(ways)}.`
    : `This change ${found && `${found}, so it `}will need ${needs(ways)}.`;
  return [{ ...place, message, fix: rule.fix ?? eitherOf(stepsToMeet(ways, facts.roles)) }];
}

/** The approvals that let a change through, or that would. */
export function decisionsOf({ rule, part, fires, when, subject, unless }: Verdict): DecisionReport[] {
  const [required, forbidden] = part === 'require' ? [subject] : [undefined, subject];
  if ((when && !when.holds) || (forbidden && !forbidden.holds)) return [];
  const granting = [required, unless].flatMap((outcome) =>
    outcome && (fires !== false || outcome.holds) ? outcome : [],
  );
  const evidence = joined(
    true,
    [when, forbidden].filter((outcome) => outcome !== undefined),
  );
  const { path, line } = placeOf(rule, evidence);
  const found = foundIn(evidence);
  return granting
    .flatMap(({ approvals = [] }) => approvals)
    .map((approval) => ({
      path,
      line,
      what: `${found && `${found}, and `}falls under the rule ${rule.id}`,
      approved: approval.approved ?? false,
      counted: approval.counted ?? [],
      ignored: approval.ignored ?? [],
      needed:
        approval.needed === undefined ? approvalText(approval).replace(/^an approval from /, '') : approval.needed,
    }));
}
