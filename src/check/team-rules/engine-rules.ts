import type { DecisionReport } from '../../core/report.ts';
import { isOn, type TeamRule } from '../../policy/rules/team-rule.ts';
import type { Draft, Rule } from '../rule.ts';
import { summaryOf } from './describe.ts';
import type { Trespass } from './scopes.ts';
import type { Straying } from './straying.ts';

/** What a team's own rules, and the limits on its agents and initiatives, make of a change. */
export interface TeamFacts {
  /** By rule. */
  drafts: ReadonlyMap<string, Draft[]>;
  /** The approvals that they ask for, to go among the report's. */
  decisions: DecisionReport[];
  /** Those that no person's approval waives. */
  trespasses: Trespass[];
  /** Set if an agent's limits cannot be told, because the base's document cannot be read. */
  unknownLimits?: Draft;
  straying?: Straying;
}

/** A team's rules as the engine runs them. */
export const engineRules = (rules: readonly TeamRule[] = []): Rule[] =>
  rules.filter(isOn).map((rule) => ({
    id: rule.id,
    severity: rule.severity,
    // Only `explain` and SARIF ask for it.
    get summary() {
      return summaryOf(rule);
    },
    judgesChange: true,
    check: ({ team }) => team?.drafts.get(rule.id) ?? [],
  }));
