import { nearest } from '../core/nearest.ts';
import { repoPath } from '../core/paths.ts';
import { attempt, type Problem } from '../core/problem.ts';
import { plainSpaces } from '../core/text.ts';
import { validate } from '../markdown/schema.ts';
import { validatePolicy } from '../markdown/validators.js';
import { entriesOf, entryOf, lineAt, type YamlNode } from '../markdown/yaml-node.ts';
import { parseYaml } from '../markdown/yaml.ts';
import type { Reading } from './lists.ts';
import { asMeant } from './meaning.ts';
import type { ParsedPolicy } from './parsed.ts';
import { DEFAULT_POLICY, sameName, type Governance, type Policy } from './policy.ts';

type PolicyFile = Partial<Omit<Policy, keyof Governance | 'namesDocument'>> & {
  governance?: { [Block in keyof Governance]?: Partial<Governance[Block]> };
};

export function parsePolicy(text: string): ParsedPolicy {
  const { value: typed, problem } = attempt(() => parseYaml(text));
  if (problem) return { problems: [problem] };
  if (!typed) return { policy: DEFAULT_POLICY };
  const reading: Reading = { source: plainSpaces(text), doubts: [] };
  const root = asMeant(typed, reading);
  const { data, problems } = validate(root, validatePolicy);
  if (problems.length > 0) return { problems };
  const policy = withDefaults(data as PolicyFile);
  problems.push(...senseProblems(data as PolicyFile, root));
  if (problems.length > 0) return { problems };
  const ruleKeys = entriesOf(entryOf(root, 'rules')?.value).map(({ key, line }) => ({ id: key, line }));
  return { policy, ruleKeys, doubts: [...reading.doubts, ...unheldRoles(policy, root)] };
}

function withDefaults({ governance = {}, document, initiatives, shared = [], ...rest }: PolicyFile): Policy {
  const defaults = DEFAULT_POLICY;
  return {
    ...defaults,
    ...rest,
    document: repoPath(document ?? '') || defaults.document,
    namesDocument: document !== undefined,
    initiatives: repoPath(initiatives ?? '') || defaults.initiatives,
    shared: shared.map((glob) => (glob.startsWith('!') ? '!' : '') + (sharedPath(glob) ?? '')).map(withGlobstar),
    approval: { ...defaults.approval, ...governance.approval },
    quorum: { ...defaults.quorum, ...governance.quorum },
    budget: { ...defaults.budget, ...governance.budget },
    heartbeat: { ...defaults.heartbeat, ...governance.heartbeat },
    escalation: { ...defaults.escalation, ...governance.escalation },
  };
}

const sharedPath = (glob: string): string | undefined => repoPath(glob.replace(/^!/, ''));

/** In a workflow's path filter, `docs/**.md` matches at any depth. */
const withGlobstar = (glob: string): string => glob.replace(/(^!?|\/)\*\*(?=\.[^/]*$)/, '$1**/*');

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
    if (path === undefined || sharedPath(path)) continue;
    const message = `"${path}" is not a path inside the repository.`;
    yield { line: lineAt(root, keys), message, fix: "Write it from the repository's root, such as docs/guides." };
  }
}
