import { CannotRun } from '../core/errors.ts';
import type { Problem, PlacedProblem } from '../core/problem.ts';
import type { Entry, Snapshot } from '../core/snapshot.ts';
import { describeObjects } from '../git/objects.ts';
import { readParsed, type Parser } from '../git/parsed-files.ts';
import type { Repository } from '../git/repository.ts';
import { resolveRevisions, type Base } from '../git/revisions.ts';
import { withKnownRules, type ParsedPolicy, type KnownRules } from './parsed.ts';
import { DEFAULT_POLICY, MISNAMED_POLICY_PATH, POLICY_PATH, type Policy } from './policy.ts';

const POLICY: Parser<ParsedPolicy> = {
  kind: 'policy',
  load: async () => (await import('./parse.ts')).parsePolicy,
};

/** The policy in a file, or the defaults where there is no file. */
export async function readPolicy(
  repository: Repository,
  entry: Entry | undefined,
  rules?: KnownRules,
): Promise<ParsedPolicy> {
  const [parsed] = await readPolicies(repository, entry ? [entry] : []);
  return parsed && rules ? withKnownRules(parsed, rules) : (parsed ?? { policy: DEFAULT_POLICY });
}

export async function readPolicies(repository: Repository, entries: readonly Entry[]): Promise<ParsedPolicy[]> {
  const policyOf = await readParsed(repository, POLICY, entries);
  return entries.map(policyOf).map(({ value, problem }) => (problem ? { problems: [problem] } : value));
}

/** What is wrong with the policy's files, as far as `asked` takes them in. */
export async function readPolicyProblems(
  repository: Repository,
  files: Pick<Snapshot, 'entry'>,
  rules: KnownRules,
  asked: (path: string) => boolean = () => true,
): Promise<PlacedProblem[]> {
  const [entry, misnamed] = [POLICY_PATH, MISNAMED_POLICY_PATH].map((path) => files.entry(path));
  const { problems, doubts = [] } = await readPolicy(repository, asked(POLICY_PATH) ? entry : undefined, rules);
  const found = (problems ?? doubts).map((problem) => ({ ...problem, path: POLICY_PATH }));
  if (!misnamed || !asked(misnamed.path)) return found;
  // Beside the real one, a file that is no policy of ours is another tool's.
  if (entry && (await readPolicy(repository, misnamed)).problems) return found;
  const fix = entry
    ? `Move its settings into ${POLICY_PATH}, and delete it.`
    : `Run, from the repository's root: git mv ${misnamed.path} ${POLICY_PATH}`;
  return [
    ...found,
    {
      path: misnamed.path,
      line: 1,
      message: `The policy is read only from ${POLICY_PATH}, so this file does nothing.`,
      fix,
    },
  ];
}

export class BrokenPolicy extends CannotRun {
  /** `base` names the branch that holds it, unless it is the file at hand. */
  constructor(problems: readonly Problem[], base?: string) {
    const places = problems.slice(0, 10).map(({ line, message, fix }) => `${POLICY_PATH}:${line}: ${message} ${fix}`);
    super(
      [`The policy${base ? ` on ${base}` : ''} is not valid.`, ...places].join('\n'),
      base
        ? `Repair ${POLICY_PATH}. A change that does so is judged by the last valid version.`
        : `Repair ${POLICY_PATH}.`,
    );
  }
}

export function requirePolicy({ policy, problems }: ParsedPolicy, base?: string): Policy {
  if (problems) throw new BrokenPolicy(problems, base);
  return policy;
}

async function policyEntries(repository: Repository, commits: readonly string[]): Promise<(Entry | undefined)[]> {
  const objects = await describeObjects(
    repository.git,
    commits.map((commit) => `${commit}:${POLICY_PATH}`),
  );
  return objects.map((object) => object && { path: POLICY_PATH, id: object.id, kind: 'file' });
}

/** The policy that limits work in this clone: the base's, so that nobody loosens their own rules. */
export async function readBasePolicy(repository: Repository, base?: Base, rules?: KnownRules): Promise<Policy> {
  const { name, commit } = base ?? (await resolveRevisions(repository)).base;
  const [entry] = await policyEntries(repository, [commit]);
  return requirePolicy(await readPolicy(repository, entry, rules), name);
}

/** The newest valid policy in the history of a base whose own is broken. */
export async function lastValidPolicy(repository: Repository, base: Base, rules?: KnownRules): Promise<Policy> {
  const log = await repository.git.text(['rev-list', '--first-parent', base.commit, '--', POLICY_PATH]);
  for (const entry of await policyEntries(repository, log.split('\n').filter(Boolean))) {
    const { policy } = await readPolicy(repository, entry, rules);
    if (policy) return policy;
  }
  if (!repository.shallow) return DEFAULT_POLICY;
  throw new ShallowHistory(
    `The policy on ${base.name} is not valid, and this shallow clone does not reach its last valid version.`,
    'Run "git fetch --unshallow".',
  );
}

/** The answer lies in commits that this clone has not fetched. */
export class ShallowHistory extends CannotRun {}
