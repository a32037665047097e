import { ensure, present } from '../core/collections.ts';
import type { Finding } from '../core/report.ts';
import type { Entry } from '../core/snapshot.ts';
import type { Comparison } from '../git/comparison.ts';
import { readTexts } from '../git/parsed-files.ts';
import type { Repository } from '../git/repository.ts';
import { byUrgency } from './evaluate.ts';
import { sameLineIn, withExcerpt } from './excerpts.ts';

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
  const entries = new Map(
    [...files.values()]
      .flat()
      .filter(present)
      .map((entry) => [entry.id, entry]),
  );
  const textOf = await readTexts(repository, [...entries.values()]);
  const split = new Map<string, string[]>();
  const linesIn = (entry: Entry): string[] => ensure(split, entry.id, () => textOf(entry).value?.split('\n') ?? []);
  return findings.map((finding) => {
    const [merged, head = merged] = files.get(finding) ?? [];
    if (!merged || !head) return finding;
    const { line = 1 } = finding;
    const moved = head.id === merged.id ? line : sameLineIn(linesIn(head), linesIn(merged), line);
    return { ...withExcerpt(finding, linesIn(merged)), line: moved };
  });
}
