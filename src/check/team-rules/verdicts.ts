import type { FileChange } from '../../core/snapshot.ts';
import { isOn, type TeamRule } from '../../policy/rules/team-rule.ts';
import { testCondition, type ConditionOutcome } from './conditions.ts';
import type { Need, RuleFacts } from './facts.ts';
import { all, filesOf, not, type Outcome, type Truth, type Wait } from './outcome.ts';

/** What a rule's `forbid` or `require` came to, on a change that its `when` does not rule out. */
export interface Verdict {
  rule: TeamRule;
  part: 'forbid' | 'require';
  fires: Truth;
  when?: ConditionOutcome;
  /** The outcome of `part`. */
  subject: ConditionOutcome;
  /** Not tested where the change is in order anyway. */
  unless?: ConditionOutcome;
}

/** Judges a rule on what is known. Unfinished work is held only to `forbid`. */
export function judgeRule(rule: TeamRule, facts: RuleFacts): Verdict[] {
  if (!isOn(rule) || (facts.unfinished && !rule.forbid) || facts.changes.length === 0) return [];
  const when = rule.when && testCondition(rule.when, { facts, grants: false });
  if (when?.holds === false) return [];
  const parts = (['forbid', 'require'] as const).filter(
    (part) => rule[part] && (part === 'forbid' || !facts.unfinished),
  );
  return parts.flatMap((part) => {
    const subject = testCondition(rule[part] ?? [], { facts, grants: part === 'require', picked: when?.scope });
    if (part === 'forbid' && subject.holds === false) return [];
    const broken = part === 'forbid' ? subject.holds : not(subject.holds);
    const picked = filesOf([when, subject].map((outcome) => ({ holds: true, files: outcome?.scope })));
    const unless =
      broken === false ? undefined : rule.unless && testCondition(rule.unless, { facts, grants: true, picked });
    const fires = all([when ? when.holds : true, broken, unless ? not(unless.holds) : true]);
    return { rule, part, fires, when, subject, unless };
  });
}

/** The outcomes that a verdict still hangs on, in the order in which their facts are worth reading. */
export const openOutcomes = ({ fires, when, subject, unless }: Verdict): Outcome[] =>
  fires === false ? [] : [when, subject, unless].flatMap((outcome) => (outcome?.waits?.length ? outcome : []));

/** These cost requests to GitHub. */
const isRemote = (need: Need): boolean => need === 'approve' || need === 'teams';

/**
 * What to read next, leaving out what was `tried`. Each verdict asks for one step, since that may settle it.
 * `unread` holds the files for `diffs`.
 */
export function needsOf(
  verdicts: readonly Verdict[],
  tried: ReadonlySet<Need>,
): { needs: Set<Need>; unread: FileChange[] } {
  const isNeed = (wait: Wait): wait is Need =>
    wait === 'diffs' || (wait !== 'pull-request' && wait !== 'more-work' && wait !== 'unreadable' && !tried.has(wait));
  const steps = verdicts.flatMap((verdict) => {
    const open = openOutcomes(verdict).map(({ waits = [], unread = [] }) => ({ needs: waits.filter(isNeed), unread }));
    const local = open.map(({ needs, unread }) => ({ needs: needs.filter((need) => !isRemote(need)), unread }));
    return [...local, ...open].find(({ needs }) => needs.length > 0) ?? [];
  });
  return { needs: new Set(steps.flatMap(({ needs }) => needs)), unread: steps.flatMap(({ unread }) => unread) };
}
