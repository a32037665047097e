import type { Severity } from '../../core/report.ts';
import { picks } from '../../policy/rules/globs.ts';
import { GLOB_KEYS, hasAny, isOn, type Clause, type TeamRule } from '../../policy/rules/team-rule.ts';
import { does, needs, quoted, type Quote } from './words.ts';

/** A rule in one sentence. */
export function summaryOf({ severity, when, unless, forbid, require }: TeamRule, quote: Quote = quoted): string {
  const outcome = severity === 'error' ? 'refused' : 'reported';
  const demands = [require && `needs ${needs(require, quote)}`, forbid && `is ${outcome} if it ${does(forbid, quote)}`];
  const subject = when ? `A change that ${does(when, quote)}` : 'A change';
  return `${subject} ${demands.filter(Boolean).join(', and ')}${unless ? `, unless it ${does(unless, quote)}` : ''}.`;
}

/** Undefined for a map that picks no particular files. */
function picksPath(clause: Clause, files: readonly string[]): boolean | undefined {
  const picksAny = (globs: readonly string[] = []): boolean => files.some((file) => picks(globs, file));
  if (clause.only && !picksAny(clause.only)) return false;
  return hasAny(clause, GLOB_KEYS) ? GLOB_KEYS.some((key) => picksAny(clause[key])) : undefined;
}

export interface RuleAtPath {
  id: string;
  severity: Severity;
  sentence: string;
  /** It names no files, and so applies anywhere. */
  everywhere: boolean;
}

/** The rules that a change to some files can set off. Those that name one come first. */
export function rulesAt(rules: readonly TeamRule[], files: readonly string[]): RuleAtPath[] {
  const found = rules.filter(isOn).flatMap((rule) => {
    const [when, forbid] = [rule.when, rule.forbid].map((condition) =>
      condition?.map((clause) => picksPath(clause, files)),
    );
    const named = [when, forbid].some((picked) => picked?.includes(true));
    const open = (picked?: (boolean | undefined)[]): boolean => picked?.includes(undefined) ?? true;
    const everywhere = !named && open(when) && (rule.require !== undefined || open(forbid));
    return named || everywhere ? { id: rule.id, severity: rule.severity, sentence: summaryOf(rule), everywhere } : [];
  });
  return found.sort((a, b) => Number(a.everywhere) - Number(b.everywhere));
}
