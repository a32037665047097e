import { nearest } from '../core/nearest.ts';
import type { Problem } from '../core/problem.ts';
import type { Policy } from './policy.ts';

/** Doubts are places that may not do what they seem to. They stop a change to the file, and never the policy's use. */
export type ParsedPolicy =
  | { policy: Policy; ruleKeys?: { id: string; line: number }[]; doubts?: Problem[]; problems?: undefined }
  | { policy?: undefined; ruleKeys?: undefined; doubts?: undefined; problems: Problem[] };

/** The rules that the engine will run. Work that runs none, such as a claim, leaves the policy's rule ids unchecked. */
export type KnownRules = readonly { id: string }[];

/** Refuses a policy that sets the severity of a rule which does not exist. */
export function withKnownRules(parsed: ParsedPolicy, rules: KnownRules): ParsedPolicy {
  const ids = rules.map(({ id }) => id);
  const problems = (parsed.ruleKeys ?? [])
    .filter(({ id }) => !ids.includes(id))
    .map(({ id, line }) => ({
      line,
      message: `Unknown rule "${id}".`,
      fix: `The nearest known rule is "${nearest(id, ids) ?? ''}".`,
    }));
  return problems.length > 0 ? { problems } : parsed;
}
