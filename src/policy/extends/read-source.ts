import { parsePolicyTexts } from '../parse.ts';
import { withKnownRules, type KnownRules } from '../parsed.ts';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { CannotRun } from '../../core/errors.ts';
import { MAX_BYTES } from '../../core/limits.ts';
import { attempt, type Problem } from '../../core/problem.ts';
import { decode } from '../../git/contents.ts';
import { Git, GitFailure } from '../../git/git.ts';
import { describeObjects, readObjects } from '../../git/objects.ts';
import { askRemote } from '../../git/remote.ts';
import { POLICY_PATH } from '../policy.ts';
import { copyOf, sameCopy } from './copy.ts';
import { sourceIn, sourceName, urlOf, type PolicySource } from './source.ts';

const TIME_LIMIT_MS = 120_000;
/** A hook's variables would point git back at the user's clone. */
const APART = ['DIR', 'WORK_TREE', 'INDEX_FILE', 'OBJECT_DIRECTORY', 'ALTERNATE_OBJECT_DIRECTORIES'];

export interface Access {
  /** GitHub's address, for a source that is given as OWNER/REPO. */
  server: string;
}

/** Fetches a policy into a repository of its own, so that nothing of the source stays in the clone. */
async function fetchPolicy(source: PolicySource, { server }: Access): Promise<{ commit: string; text: string }> {
  const scratch = fs.mkdtempSync(path.join(os.tmpdir(), 'governance-extends-'));
  const url = urlOf(source, server);
  const git = new Git(scratch, {
    ...Object.fromEntries(APART.map((name) => [`GIT_${name}`, undefined])),
    GIT_TERMINAL_PROMPT: '0',
  });
  try {
    await git.text(['init', '--quiet', '--template=']);
    const options = ['--quiet', '--depth=1', '--no-tags', '--no-recurse-submodules', '--no-auto-gc'];
    await askRemote(git, ['fetch', ...options, '--', url, source.ref], { timeout: TIME_LIMIT_MS }).catch(
      (error: unknown) => {
        if (!(error instanceof GitFailure)) throw error;
        throw new CannotRun(
          `${sourceName(source)} could not be fetched. ${error.message.split('\n')[0] ?? ''}`,
          `Check "extends" in ${POLICY_PATH}, and that git may read that repository from here. A commit needs its full id.`,
        );
      },
    );
    const [commit, file] = await describeObjects(git, ['FETCH_HEAD^{commit}', `FETCH_HEAD:${source.path}`]);
    if (!commit || file?.type !== 'blob')
      throw new CannotRun(
        `${source.repository}@${source.ref} has no file ${source.path}.`,
        'Give "extends" the "path" of its policy.',
      );
    if (file.size > MAX_BYTES)
      throw new CannotRun(`${sourceName(source)} is larger than the limit of 1 MiB.`, 'Extend a smaller policy.');
    const { value: text, problem } = decode((await readObjects(git, [file.id]))[0] as Buffer);
    if (problem) throw notValid(source, [problem]);
    return { commit: commit.id, text };
  } finally {
    fs.rmSync(scratch, { recursive: true, force: true });
  }
}

const notValid = (source: PolicySource, problems: readonly Problem[]): CannotRun =>
  new CannotRun(
    [
      `${sourceName(source)} cannot be extended.`,
      ...problems.slice(0, 10).map(({ message, fix }) => `${message} ${fix}`),
    ].join('\n'),
    'Repair it, and run "governance init --update" again.',
  );

/**
 * The text that a policy's pinned copy should have, or undefined if `current` is up to date or none is needed. It writes
 * nothing, and throws `CannotRun` if the source is out of reach or the policy would be broken by it.
 */
export async function newerCopy(
  policy: string,
  current: string | undefined,
  access: Access,
  rules: KnownRules,
): Promise<string | undefined> {
  const { value: source } = sourceIn(policy);
  if (!source) return undefined;
  const { commit, text } = await fetchPolicy(source, access);
  const { value: copy, problem } = attempt(() => copyOf(source, commit, text));
  if (problem) throw notValid(source, [{ ...problem, message: `Line ${problem.line}: ${problem.message}` }]);
  if (current !== undefined && sameCopy(current, copy)) return undefined;
  const { problems = [] } = withKnownRules(await parsePolicyTexts(policy, copy), rules);
  if (problems.length > 0) throw notValid(source, problems);
  return copy;
}
