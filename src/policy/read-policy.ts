import { present } from '../core/collections.ts';
import { CannotRun } from '../core/errors.ts';
import { digest } from '../core/hash.ts';
import type { Problem, PlacedProblem } from '../core/problem.ts';
import type { Entry, Snapshot } from '../core/snapshot.ts';
import { describeObjects } from '../git/objects.ts';
import { readTexts } from '../git/parsed-files.ts';
import type { Repository } from '../git/repository.ts';
import { resolveRevisions, type Base } from '../git/revisions.ts';
import { ON_DISK } from '../git/trees.ts';
import { statOf } from '../git/writes.ts';
import { withKnownRules, type ParsedPolicy, type KnownRules } from './parsed.ts';
import { COPY_PATH, DEFAULT_POLICY, MISNAMED_POLICY_PATH, POLICY_PATH, type Policy } from './policy.ts';

/** A policy, with the pinned copy that stands beside it. */
export type PolicyFile = Entry & { copy?: Entry };

export function policyIn(files: Pick<Snapshot, 'entry'>, path = POLICY_PATH): PolicyFile | undefined {
  const entry = files.entry(path);
  return entry && { ...entry, copy: files.entry(COPY_PATH) };
}

/** The files of the working tree, for work that has no need of git's listing. */
export const filesOnDisk = ({ root }: Repository): Pick<Snapshot, 'entry'> => ({
  entry: (path) => statOf(root, path) && { path, id: ON_DISK + path, kind: 'file' },
});

/** The policy in a file, or the defaults where there is no file. */
export async function readPolicy(
  repository: Repository,
  file: PolicyFile | undefined,
  rules?: KnownRules,
): Promise<ParsedPolicy> {
  const [parsed] = await readPolicies(repository, file ? [file] : []);
  return parsed && rules ? withKnownRules(parsed, rules) : (parsed ?? { policy: DEFAULT_POLICY });
}

export async function readPolicies(repository: Repository, files: readonly PolicyFile[]): Promise<ParsedPolicy[]> {
  const { cache } = repository;
  const partsOf = (file: PolicyFile): Entry[] => [file, file.copy].filter(present);
  const keyOf = (file: PolicyFile): string =>
    partsOf(file)
      .map(({ kind, id }) => kind + id)
      .join();
  const unread = files.filter((file) => !cache.get('policy', keyOf(file)));
  const textOf = await readTexts(repository, unread.flatMap(partsOf));
  const policies: ParsedPolicy[] = [];
  for (const file of files) {
    // A file on disk has no blob id, and is known by its text.
    const key = keyOf(file).includes(ON_DISK) ? digest(JSON.stringify(partsOf(file).map(textOf))) : keyOf(file);
    if (!cache.get('policy', key)) {
      const { value: text, problem } = textOf(file);
      const copy = file.copy && (textOf(file.copy).value ?? '');
      const { parsePolicyTexts } = await import('./parse.ts');
      cache.set('policy', key, problem ? { problems: [problem] } : await parsePolicyTexts(text, copy));
    }
    policies.push(cache.get('policy', key) as ParsedPolicy);
  }
  return policies;
}

/** What is wrong with the policy's files, as far as `asked` takes them in. */
export async function readPolicyProblems(
  repository: Repository,
  files: Pick<Snapshot, 'entry'>,
  rules: KnownRules,
  asked: (path: string) => boolean = () => true,
): Promise<PlacedProblem[]> {
  const [entry, misnamed] = [POLICY_PATH, MISNAMED_POLICY_PATH].map((path) => policyIn(files, path));
  const isAsked = asked(POLICY_PATH) || asked(COPY_PATH);
  const { problems, doubts = [] } = await readPolicy(repository, isAsked ? entry : undefined, rules);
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

export async function policiesAt(
  repository: Repository,
  commits: readonly string[],
): Promise<(PolicyFile | undefined)[]> {
  const objects = await describeObjects(
    repository.git,
    commits.flatMap((commit) => [`${commit}:${POLICY_PATH}`, `${commit}:${COPY_PATH}`]),
  );
  return commits.map((_, index) =>
    policyIn({
      entry(path) {
        const object = objects[index * 2 + Number(path === COPY_PATH)];
        return object && { path, id: object.id, kind: 'file' };
      },
    }),
  );
}

/** The policy that limits work in this clone: the base's, so that nobody loosens their own rules. */
export async function readBasePolicy(repository: Repository, base?: Base, rules?: KnownRules): Promise<Policy> {
  const { name, commit } = base ?? (await resolveRevisions(repository)).base;
  const [entry] = await policiesAt(repository, [commit]);
  return requirePolicy(await readPolicy(repository, entry, rules), name);
}

/** The newest valid policy in the history of a base whose own is broken. */
export async function lastValidPolicy(repository: Repository, base: Base, rules?: KnownRules): Promise<Policy> {
  const log = await repository.git.text(['rev-list', '--first-parent', base.commit, '--', POLICY_PATH, COPY_PATH]);
  for (const entry of await policiesAt(repository, log.split('\n').filter(Boolean))) {
    const { policy } = await readPolicy(repository, entry, rules);
    if (policy) return policy;
  }
  // A clone can be cut in other histories than this one, as a reused runner's stays after every fetch.
  const first = await repository.git.text(['rev-list', '--first-parent', '--max-parents=0', base.commit]);
  if (!repository.cutOff().has(first.trim())) return DEFAULT_POLICY;
  throw new ShallowHistory(
    `The policy on ${base.name} is not valid, and this shallow clone does not reach its last valid version.`,
    'Run "git fetch --unshallow".',
  );
}

/** The answer lies in commits that this clone has not fetched. */
export class ShallowHistory extends CannotRun {}
