import type { Snapshot } from '../../core/snapshot.ts';
import { sameActor } from '../../agents/marks.ts';
import { within } from '../../core/paths.ts';
import { listOf } from '../../core/text.ts';
import type { AgentScope } from '../../document/parse-scopes.ts';
import type { Policy } from '../../policy/policy.ts';
import { picks } from '../../policy/rules/globs.ts';
import { isInInitiative } from '../../proposals/discover.ts';
import type { Draft } from '../rule.ts';
import { globsText, quoted } from './words.ts';

/** Related files for one finding. */
export const MOST_FILES = 20;

/** Files that an agent changes outside its `paths`. */
export interface Trespass {
  scope: AgentScope;
  files: string[];
  /** Sentences on approvals that do not count. */
  shortfalls?: string[];
}

/** The files that lie outside the initiatives, where anybody may propose and keep the record of their work. */
export const outsideInitiatives = (paths: readonly string[], { initiatives }: Policy, base?: Snapshot): string[] =>
  paths.filter((path) => !within(path, initiatives) && !(base && isInInitiative(base, path, initiatives)));

/** `names` are the account and `GOVERNANCE_AGENT`. Agents that share a login may together change what any of them may. */
export function trespassesOf(
  scopes: readonly AgentScope[],
  names: readonly string[],
  touched: readonly string[],
): Trespass[] {
  const found = names.flatMap((name): Trespass[] => {
    const keyed = scopes.filter((scope) => sameActor(scope.name, name));
    const own = keyed.length > 0 ? keyed : scopes.filter((scope) => scope.names.some((one) => sameActor(one, name)));
    const [scope] = own;
    const files = scope ? touched.filter((path) => !own.some(({ paths }) => picks(paths, path))) : [];
    return scope && files.length > 0 ? [{ scope, files }] : [];
  });
  return [...new Map(found.map((trespass) => [trespass.scope, trespass])).values()];
}

export const scopeText = ({ paths }: AgentScope): string =>
  paths.length > 0 ? `only ${globsText(paths, quoted)}` : 'no files';

export function trespassDraft({ scope, files, shortfalls = [] }: Trespass, { document }: Policy): Draft {
  const [path = '', ...others] = files;
  return {
    path,
    key: scope.name,
    always: true,
    related: [...others.slice(0, MOST_FILES).map((file) => ({ path: file })), { path: document, line: scope.line }],
    message: [
      `${scope.name} changes ${listOf(files)}, and ${document} gives it ${scopeText(scope)}.`,
      ...shortfalls,
    ].join(' '),
    fix: `Leave ${files.length > 1 ? 'those files to their' : 'that file to its'} owner, or have a person approve the pull request.`,
  };
}
