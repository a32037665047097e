import { nearest } from '../core/nearest.ts';
import type { Problem } from '../core/problem.ts';
import type { Policy } from './policy.ts';

/** A key under `rules`. */
interface RuleKey {
  id: string;
  line: number;
  /** It has a rule of the team's own, and not just a severity. */
  own: boolean;
}

/** Doubts are places that may not do what they seem to. They stop a change to the file, and never the policy's use. */
export type ParsedPolicy = { ruleKeys?: RuleKey[] } & (
  | { policy: Policy; doubts?: Problem[]; problems?: undefined }
  | { policy?: undefined; doubts?: undefined; problems: Problem[] }
);

/** The rules that the engine will run. Work that runs none, such as a claim, leaves the policy's rule ids unchecked. */
export type KnownRules = readonly { id: string }[];

/** Refuses a policy that sets the severity of a rule which does not exist, or gives its own a built-in one's id. */
export function withKnownRules(parsed: ParsedPolicy, rules: KnownRules): ParsedPolicy {
  const { ruleKeys = [] } = parsed;
  const builtIn = rules.map(({ id }) => id);
  const ids = [...builtIn, ...ruleKeys.flatMap(({ id, own }) => (own ? id : []))];
  const found = ruleKeys.flatMap(({ id, line, own }) => {
    if (own !== builtIn.includes(id)) return [];
    if (!own)
      return { line, message: `Unknown rule "${id}".`, fix: `The nearest known rule is "${nearest(id, ids) ?? ''}".` };
    const fix = `To set its severity, write "${id}: warning". Give a rule of your own another id, such as "our-${id}".`;
    return { line, message: `"${id}" is a built-in rule.`, fix };
  });
  const others = parsed.problems?.filter((problem) => found.every(({ line }) => line !== problem.line)) ?? [];
  return found.length > 0 ? { problems: [...found, ...others] } : parsed;
}
