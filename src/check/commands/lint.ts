import fs from 'node:fs';
import path from 'node:path';
import { rules } from '../../../rules/index.ts';
import { CannotRun } from '../../core/errors.ts';
import type { Parsed } from '../../core/problem.ts';
import type { Report } from '../../core/report.ts';
import { normalize } from '../../core/text.ts';
import { documentFacts, DOCUMENT } from '../../document/read-document.ts';
import { Cache } from '../../git/cache.ts';
import { readText } from '../../git/contents.ts';
import { fromRoot } from '../../git/location.ts';
import { parseCached } from '../../git/parsed-files.ts';
import { NoRepository, Repository } from '../../git/repository.ts';
import { DEFAULT_POLICY, type Policy } from '../../policy/policy.ts';
import { filesOnDisk, policyIn, readPolicy, requirePolicy } from '../../policy/read-policy.ts';
import { evaluate } from '../evaluate.ts';
import { excerptOf, withExcerpt } from '../excerpts.ts';
import { noFacts } from '../facts.ts';
import { buildReport } from '../report.ts';

interface Linting {
  /** What findings call the file. */
  name: string;
  policy?: Policy;
  /** Whether a file that the document refers to exists. */
  exists?: (file: string) => boolean;
  cache?: Cache;
}

/** Runs the document rules on a text. */
export async function lintText(
  raw: Parsed<string>,
  { name, policy = DEFAULT_POLICY, exists = () => true, cache = new Cache() }: Linting,
): Promise<Report> {
  const text = raw.problem ? raw : { value: normalize(raw.value) };
  const parsed = await parseCached(cache, DOCUMENT, text);
  const facts = {
    ...noFacts(policy),
    ...documentFacts(name, parsed, policy.namesDocument && name === policy.document, exists),
  };
  const lines = text.value?.split('\n') ?? [];
  return buildReport(
    facts,
    evaluate(facts, rules).map((finding) => withExcerpt(finding, excerptOf(lines[(finding.line ?? 0) - 1]))),
  );
}

/** Lints one file, in or out of a repository. The default is the repository's document. */
export async function lint(directory: string, file?: string): Promise<{ report: Report; root: string }> {
  const repository = await Repository.open(directory).catch((error: unknown) => {
    if (!(error instanceof NoRepository)) throw error;
  });
  const root = repository?.root ?? fs.realpathSync(directory);
  const policy = repository
    ? requirePolicy(await readPolicy(repository, policyIn(filesOnDisk(repository)), rules))
    : DEFAULT_POLICY;
  const location = file === undefined ? path.join(root, policy.document) : path.resolve(directory, file);
  if (!fs.statSync(location, { throwIfNoEntry: false })?.isFile()) {
    throw new CannotRun(
      `There is no file ${location}.`,
      'Name the file to lint, or create a starter with "governance init".',
    );
  }
  const relative = fromRoot(root, path.join(fs.realpathSync(path.dirname(location)), path.basename(location)));
  const inside = relative !== undefined;
  const exists = (name: string): boolean =>
    name !== '' && fs.existsSync(path.join(inside ? root : path.dirname(location), name));
  // A file that the user names is theirs to read, link or not.
  const text = readText(file === undefined ? location : fs.realpathSync(location));
  const report = await lintText(text, {
    name: relative ?? file ?? location,
    policy,
    exists,
    cache: repository?.cache,
  });
  repository?.cache.save();
  return { report, root: inside ? root : directory };
}
