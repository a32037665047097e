import { ensure, present } from '../core/collections.ts';
import type { Finding } from '../core/report.ts';
import type { Entry } from '../core/snapshot.ts';
import type { Comparison } from '../git/comparison.ts';
import { readTexts } from '../git/parsed-files.ts';
import type { Repository } from '../git/repository.ts';
import { ON_DISK } from '../git/trees.ts';
import { byUrgency } from './evaluate.ts';
import { excerptOf, sameLineIn, withExcerpt } from './excerpts.ts';

/** No output shows more findings in full than this. */
const MOST_EXCERPTS = 200;

/**
 * Gives the most urgent findings the text of their line. They were made on the merged text, and are moved to the head's
 * lines, which are those that editors and review comments count.
 */
export async function readExcerpts(
  repository: Repository,
  { own, after }: Comparison,
  findings: readonly Finding[],
): Promise<Finding[]> {
  const onHead = new Map(own.map((change) => [change.after?.path, change.after]));
  const quoted = findings.filter(({ line, source }) => line !== undefined && !source).sort(byUrgency);
  const files = new Map(
    quoted.slice(0, MOST_EXCERPTS).map((one) => [one, [after.entry(one.path), onHead.get(one.path)]]),
  );
  const { cache } = repository;
  const keyOf = (finding: Finding, merged?: Entry, head = merged): string | undefined =>
    merged && head?.id === merged.id && !merged.id.startsWith(ON_DISK) ? `${merged.id}:${finding.line}` : undefined;
  const known = (key?: string): string | undefined => (key && cache.get('lines', key)) as string | undefined;
  const unread = [...files].flatMap(([one, sides]) => (known(keyOf(one, ...sides)) === undefined ? sides : []));
  const textOf = await readTexts(repository, [...new Map(unread.filter(present).map((one) => [one.id, one])).values()]);
  const split = new Map<string, string[]>();
  const linesIn = (entry: Entry): string[] => ensure(split, entry.id, () => textOf(entry).value?.split('\n') ?? []);
  return findings.map((finding) => {
    const [merged, head = merged] = files.get(finding) ?? [];
    if (!merged || !head) return finding;
    const { line = 1 } = finding;
    const key = keyOf(finding, merged, head);
    const excerpt = known(key) ?? excerptOf(linesIn(merged)[line - 1]);
    if (key && known(key) === undefined) cache.set('lines', key, excerpt);
    const moved = head.id === merged.id ? line : sameLineIn(linesIn(head), linesIn(merged), line);
    return { ...withExcerpt(finding, excerpt), line: moved };
  });
}
