import { repoPath } from '../core/paths.ts';
import type { Parsed, PlacedProblem } from '../core/problem.ts';
import type { Comparison } from '../git/comparison.ts';
import { readOneParsed, type Parser } from '../git/parsed-files.ts';
import type { Repository } from '../git/repository.ts';
import type { Policy } from '../policy/policy.ts';
import type { GovernanceDocument, DocumentFacts } from './document.ts';

interface DocumentPart {
  document?: DocumentFacts;
  unreadable: PlacedProblem[];
}

/** `adopted` says that the format is in force whatever the file holds. `exists` is asked about its report file. */
export function documentFacts(
  path: string,
  parsed: Parsed<GovernanceDocument> | undefined,
  adopted: boolean,
  exists: (path: string) => boolean,
): DocumentPart {
  const content = parsed?.value;
  const report = content?.snapshot.report?.name;
  const beside = path.replace(/[^/]*$/, '');
  const hasReport =
    report !== undefined &&
    (/^https?:/.test(report) || [report, beside + report].some((name) => exists(repoPath(name) ?? '')));
  return {
    document: {
      path,
      exists: parsed !== undefined,
      adopted: adopted || (content?.inFormat ?? false),
      content,
      hasReport,
    },
    unreadable: parsed?.problem ? [{ ...parsed.problem, path }] : [],
  };
}

export async function readDocument(
  repository: Repository,
  { before, after }: Comparison,
  policy: Policy,
): Promise<DocumentPart> {
  const [old, now] = [before.entry(policy.document), after.entry(policy.document)];
  const parsed = now && (await readOneParsed(repository, DOCUMENT, now));
  const left =
    !parsed?.value?.inFormat &&
    old &&
    old.id !== now?.id &&
    (await readOneParsed(repository, DOCUMENT, old)).value?.inFormat;
  const adopted = policy.namesDocument || Boolean(left);
  // A link to somebody else's governance page is an ordinary file that we have no business with.
  if (now && now.kind !== 'file' && !adopted) return { unreadable: [] };
  return documentFacts(now?.path ?? policy.document, parsed, adopted, (path) => after.entry(path) !== undefined);
}

export const DOCUMENT: Parser<GovernanceDocument> = {
  kind: 'documents',
  load: async () => (await import('./parse.ts')).parseDocument,
};
