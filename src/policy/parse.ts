import { CannotRun } from '../core/errors.ts';
import { nearest } from '../core/nearest.ts';
import { repoPath } from '../core/paths.ts';
import { attempt, type Problem } from '../core/problem.ts';
import { plainSpaces } from '../core/text.ts';
import { validate } from '../markdown/schema.ts';
import { validatePolicy } from '../markdown/validators.js';
import { entriesOf, entryOf, lineAt, type YamlNode } from '../markdown/yaml-node.ts';
import { parseYaml } from '../markdown/yaml.ts';
import { composePolicy, type Composing } from './compose.ts';
import { globFromRoot, type Reading } from './lists.ts';
import type { ParsedPolicy } from './parsed.ts';
import { patternOf } from './patterns.ts';
import { DEFAULT_POLICY, sameName, type Governance, type Policy } from './policy.ts';
import { NeedsEngine, loadEngine } from './rules/patterns.ts';

type PolicyFile = Partial<Omit<Policy, keyof Governance | 'namesDocument' | 'setsHeartbeat' | 'teamRules'>> & {
  governance?: { [Block in keyof Governance]?: Partial<Governance[Block]> };
};

export function parsePolicy(text: string, composing: Composing = {}): ParsedPolicy {
  const { value: typed, problem } = attempt(() => parseYaml(text));
  if (problem) return { problems: [problem] };
  if (!typed) return { policy: DEFAULT_POLICY };
  const reading: Reading = { source: plainSpaces(text), doubts: [] };
  const { root, teamRules, inheritedGlobs, problems: mistakes } = composePolicy(typed, reading, composing);
  const own = new Set(teamRules.map(({ id }) => id));
  const ruleKeys = entriesOf(entryOf(root, 'rules')?.value).map(({ key, line }) => ({
    id: key,
    line,
    own: own.has(key),
  }));
  if (mistakes.length > 0) return { problems: mistakes, ruleKeys: ruleKeys.filter((key) => key.own) };
  const { data, problems } = validate(root, validatePolicy);
  if (problems.length > 0) return { problems };
  const policy = { ...withDefaults(data as PolicyFile), teamRules };
  if (inheritedGlobs) policy.inheritedShared = policy.shared.slice(0, inheritedGlobs);
  problems.push(...senseProblems(data as PolicyFile, root));
  if (problems.length > 0) return { problems };
  return { policy, ruleKeys, doubts: [...reading.doubts, ...unheldRoles(policy, root)] };
}

/** Loads the pattern engine only for a policy that needs it. `copy` is the pinned copy's text. */
export async function parsePolicyTexts(text: string, copy?: string): Promise<ParsedPolicy> {
  try {
    return parsePolicy(text, { copy });
  } catch (error) {
    if (!(error instanceof NeedsEngine)) throw error;
    return parsePolicy(text, { copy, compile: await loadEngine() });
  }
}

function withDefaults({ governance = {}, document, initiatives, shared = [], ...rest }: PolicyFile): Policy {
  const defaults = DEFAULT_POLICY;
  return {
    ...defaults,
    ...rest,
    document: repoPath(document ?? '') || defaults.document,
    namesDocument: document !== undefined,
    setsHeartbeat: governance.heartbeat !== undefined,
    initiatives: repoPath(initiatives ?? '') || defaults.initiatives,
    shared: shared.flatMap((glob) => globFromRoot(glob) ?? []),
    approval: { ...defaults.approval, ...governance.approval },
    quorum: { ...defaults.quorum, ...governance.quorum },
    budget: { ...defaults.budget, ...governance.budget },
    heartbeat: { ...defaults.heartbeat, ...governance.heartbeat },
    escalation: { ...defaults.escalation, ...governance.escalation },
  };
}

function* unheldRoles({ approval, roles }: Policy, root: YamlNode): Generator<Problem> {
  const held = Object.keys(roles).filter((role) => roles[role]?.length);
  for (const [index, role] of approval.approvers.entries()) {
    if (held.some((name) => sameName(name, role))) continue;
    const other = nearest(role, held);
    yield {
      line: lineAt(root, ['governance', 'approval', 'approvers', String(index)]),
      message: `"approvers" lists roles, and nobody holds the role "${role}".`,
      fix: `Give it holders under "roles", as in "${role.replace(/^@/, '')}: [<login>]"${other ? `, or name a role that has some, such as "${other}"` : ''}.`,
    };
  }
}

/** What the schema cannot see. */
function* senseProblems(file: PolicyFile, root: YamlNode): Generator<Problem> {
  const paths: [string[], string | undefined][] = [
    [['document'], file.document],
    [['initiatives'], file.initiatives],
    ...(file.shared ?? []).map((glob, index): [string[], string] => [['shared', String(index)], glob]),
  ];
  for (const [keys, path] of paths) {
    if (path === undefined || globFromRoot(path)) continue;
    const message = `"${path}" is not a path inside the repository.`;
    yield { line: lineAt(root, keys), message, fix: "Write it from the repository's root, such as docs/guides." };
  }
  for (const [index, glob] of (file.shared ?? []).entries()) {
    // A glob that is too slow to match would otherwise stop every check once it has landed.
    const pattern = patternOf(globFromRoot(glob) ?? '');
    try {
      pattern.matches(`${pattern.name}-`);
    } catch (error) {
      if (!(error instanceof CannotRun)) throw error;
      yield { line: lineAt(root, ['shared', String(index)]), message: error.message, fix: error.fix };
    }
  }
}
