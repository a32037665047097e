import { groupBy } from '../core/collections.ts';
import type { Finding } from '../core/report.ts';
import type { Snapshot } from '../core/snapshot.ts';
import { clip } from '../core/text.ts';
import type { Comparison } from '../git/comparison.ts';
import { readTexts } from '../git/parsed-files.ts';
import type { Repository } from '../git/repository.ts';

/** No output shows more findings in full than this. */
const MOST_EXCERPTS = 200;

export function quote(finding: Finding, lines: readonly string[]): void {
  const text = lines[(finding.line ?? 0) - 1]?.trimEnd();
  if (text && text !== '---') finding.excerpt = clip(text, 200);
}

/** Gives the first findings the text of their line. */
export async function addExcerpts(
  repository: Repository,
  snapshot: Snapshot,
  findings: readonly Finding[],
): Promise<void> {
  const placement = findings.filter(({ line, source }) => line !== undefined && !source).slice(0, MOST_EXCERPTS);
  const files = [...groupBy(placement, ({ path }) => path)].flatMap(([path, own]) => {
    const entry = snapshot.entry(path);
    return entry ? { entry, own } : [];
  });
  const textOf = await readTexts(
    repository,
    files.map(({ entry }) => entry),
  );
  for (const { entry, own } of files) {
    const lines = textOf(entry).value?.split('\n') ?? [];
    for (const finding of own) quote(finding, lines);
  }
}

/** Findings are made on the merged text, while editors and review comments count the lines of the head's. */
export async function moveToHeadLines(
  repository: Repository,
  { own, after }: Comparison,
  findings: readonly Finding[],
): Promise<void> {
  const placement = groupBy(
    findings.filter(({ line, source }) => line !== undefined && !source),
    ({ path }) => path,
  );
  const files = own.flatMap(({ after: head }) => {
    const merged = head && placement.has(head.path) ? after.entry(head.path) : undefined;
    return head && merged && merged.id !== head.id ? { head, merged } : [];
  });
  const textOf = await readTexts(
    repository,
    files.flatMap(({ head, merged }) => [head, merged]),
  );
  for (const { head, merged } of files) {
    const [from = [], to = []] = [merged, head].map((entry) => textOf(entry).value?.split('\n'));
    for (const finding of placement.get(head.path) ?? [])
      finding.line = sameLineIn(to, from, (finding.line ?? 1) - 1) + 1;
  }
}

/** The index in `to` of the line that reads like `from[index]`, with most neighbours alike. Failing that, `index`. */
function sameLineIn(to: readonly string[], from: readonly string[], index: number): number {
  const likeness = (at: number): number =>
    [-2, -1, 1, 2].filter((offset) => to[at + offset] === from[index + offset]).length;
  const candidates = to.flatMap((line, at) => (line === from[index] ? at : []));
  return candidates.sort((a, b) => likeness(b) - likeness(a) || Math.abs(a - index) - Math.abs(b - index))[0] ?? index;
}
