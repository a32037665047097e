import { CannotRun } from '../../core/errors.ts';
import type { Repository } from '../../git/repository.ts';
import type { Base } from '../../git/revisions.ts';
import type { Policy } from '../../policy/policy.ts';
import { filesOnDisk, policyIn, readBasePolicy, readPolicy } from '../../policy/read-policy.ts';
import type { TeamRule } from '../../policy/rules/team-rule.ts';
import { rulesAt, type RuleAtPath } from './describe.ts';
import { readScopes } from './read-scopes.ts';
import { outsideInitiatives, scopeText, trespassesOf } from './scopes.ts';

/** The rules that judge work here, which are the base's, and then those that only the working tree has so far. */
export async function readTeamRules(repository: Repository): Promise<TeamRule[]> {
  const [onBase, { policy }] = await Promise.all([
    readBasePolicy(repository).catch((error: unknown): Policy | undefined => {
      if (!(error instanceof CannotRun)) throw error;
      return undefined;
    }),
    readPolicy(repository, policyIn(filesOnDisk(repository))),
  ]);
  const inForce = onBase?.teamRules ?? [];
  return [...inForce, ...(policy?.teamRules.filter((rule) => inForce.every(({ id }) => id !== rule.id)) ?? [])];
}

/** Tells the rules that apply to a path, given with the files under it. `agent` is the name of who asks. */
export async function readRulesAt(
  repository: Repository,
  base: Base,
  policy: Policy,
  agent = '',
): Promise<(files: readonly string[]) => RuleAtPath[]> {
  const severity = policy.rules['outside-authority'] ?? 'error';
  const [rules, onBase] = await Promise.all([
    readTeamRules(repository),
    agent === '' ? undefined : repository.snapshot(base.commit),
  ]);
  const given = onBase && (await readScopes(repository, onBase, policy));
  return (files) => {
    const [trespass] = trespassesOf(given?.scopes ?? [], [agent.trim()], outsideInitiatives(files, policy, onBase));
    if (trespass?.files.length !== files.length || severity === 'off') return rulesAt(rules, files);
    const sentence = `${policy.document} gives ${trespass.scope.name} ${scopeText(trespass.scope)}.`;
    return [{ id: 'outside-authority', severity, sentence, everywhere: false }, ...rulesAt(rules, files)];
  };
}
