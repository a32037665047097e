import { once } from '../core/collections.ts';
import { digest } from '../core/hash.ts';
import { SEVERITIES, type Finding, type Severity } from '../core/report.ts';
import { compare } from '../core/text.ts';
import { ownersOf, placesOf } from '../proposals/discover.ts';
import type { Facts } from './facts.ts';
import type { Rule } from './rule.ts';

export const weight = (severity: Severity): number => SEVERITIES.indexOf(severity);

export interface Scope {
  /** If given, a finding counts only where one of its files is among these. */
  touched?: ReadonlySet<string>;
  /** What files are called now, so that a fault keeps its fingerprint through a move. */
  renamed?: ReadonlyMap<string, string>;
}

/** Runs the rules at the severities that the policy gives them. */
export function evaluate(facts: Facts, rules: readonly Rule[], { touched, renamed }: Scope = {}): Finding[] {
  const findings: Finding[] = [];
  const seen = new Map<string, number>();
  const ownInitiatives = once(() => ownersOf(touched ?? [], facts.policy.initiatives));
  for (const rule of rules) {
    const configured = facts.policy.rules[rule.id] ?? rule.severity;
    if (configured === 'off') continue;
    for (const { key, atMost = 'error', always, related = [], ...draft } of rule.check(facts)) {
      const involved = !draft.source && [draft, ...related].some(({ path, source }) => !source && touched?.has(path));
      if (touched && !always && !involved) continue;
      const identity = [
        rule.id,
        renamed?.get(draft.path) ?? draft.path,
        draft.source?.label,
        key ?? draft.message,
      ].join('\0');
      const repeat = seen.get(identity) ?? 0;
      seen.set(identity, repeat + 1);
      const severity = weight(atMost) > weight(configured) ? atMost : configured;
      const owner = touched && placesOf(draft.path, facts.policy.initiatives).at(-1)?.path;
      if (touched && (draft.source ?? (owner && !ownInitiatives().has(owner)))) draft.aboutOthers = true;
      findings.push({ rule: rule.id, severity, ...draft, related, fingerprint: digest(`${identity}\0${repeat}`) });
    }
  }
  return findings;
}

/** Shows as a warning each error that the base has too, so that nobody must clean up before they can contribute. */
export function excuseInherited(findings: readonly Finding[], onBase: readonly Finding[]): Finding[] {
  const known = new Set(onBase.filter(({ severity }) => severity === 'error').map(({ fingerprint }) => fingerprint));
  return findings.map((finding) =>
    finding.severity === 'error' && known.has(finding.fingerprint)
      ? { ...finding, severity: 'warning', inherited: true }
      : finding,
  );
}

export const byUrgency = (a: Finding, b: Finding): number =>
  weight(a.severity) - weight(b.severity) || compare(a.path, b.path) || (a.line ?? 0) - (b.line ?? 0);
