import fs from 'node:fs';
import path from 'node:path';
import { rules } from '../../../rules/index.ts';
import { CannotRun } from '../../core/errors.ts';
import { nearest } from '../../core/nearest.ts';
import type { Severity } from '../../core/report.ts';
import { packageRoot } from '../../git/package-root.ts';
import { NoRepository, withRepository } from '../../git/repository.ts';
import type { TeamRule } from '../../policy/rules/team-rule.ts';
import { engineRules } from '../team-rules/engine-rules.ts';
import { readTeamRules } from '../team-rules/read-rules.ts';

export interface RuleHelp {
  id: string;
  severity: Severity;
  summary: string;
}

/** The team's own rules in the repository around a directory, if there is one. */
export const teamRulesAround = (directory: string): Promise<TeamRule[]> =>
  withRepository(directory, readTeamRules).catch((error: unknown) => {
    if (!(error instanceof NoRepository)) throw error;
    return [];
  });

export const isBuiltIn = (name: string): boolean => rules.some(({ id }) => id === name.toLowerCase());

export const listRules = (teamRules: readonly TeamRule[]): RuleHelp[] =>
  [...rules, ...engineRules(teamRules)].map(({ id, severity, summary }) => ({ id, severity, summary }));

/** A rule with its page, in Markdown. `pageOf` writes the page of a team's own. */
export function explainRule(
  name: string,
  teamRules: readonly TeamRule[],
  pageOf: (rule: TeamRule) => string,
): RuleHelp & { help: string } {
  const own = teamRules.find(({ id }) => id === name.toLowerCase());
  if (own?.severity === 'off')
    throw new CannotRun(`The policy switches "${own.id}" off.`, 'Give it another severity to use it.');
  const known = listRules(own ? [own] : teamRules);
  const rule = known.find(({ id }) => id === name.toLowerCase());
  if (!rule) {
    const ids = known.map(({ id }) => id);
    throw new CannotRun(
      `There is no rule "${name}".`,
      `The nearest is "${nearest(name, ids) ?? ''}". "governance explain" lists them all.`,
    );
  }
  const page = path.join(packageRoot(), 'rules', rule.id, 'README.md');
  return { ...rule, help: own ? pageOf(own) : fs.readFileSync(page, 'utf8') };
}
