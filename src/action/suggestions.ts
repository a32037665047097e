import { digest } from '../core/hash.ts';
import { attempt } from '../core/problem.ts';
import type { Report } from '../core/report.ts';
import { linesOf } from '../core/text.ts';
import type { Comparison } from '../git/comparison.ts';
import { readTexts } from '../git/parsed-files.ts';
import type { Repository } from '../git/repository.ts';
import { setValue } from '../markdown/edit.ts';
import { isProposalFile } from '../proposals/discover.ts';
import type { Item } from './placement.ts';

/** A comment that offers each proposal's approval as a suggestion, where that is the next step and the change shows its text. */
export async function approvalOffers(repository: Repository, report: Report, { own }: Comparison): Promise<Item[]> {
  const ready = new Set(report.initiatives.filter(({ step }) => step?.action === 'approve').map(({ path }) => path));
  const onHead = new Map(own.flatMap(({ after }) => (after ? [[after.path, after] as const] : [])));
  const pending = report.proposals.filter(
    ({ path, file, status, recommendation, source }) =>
      status === 'pending' && recommendation === 'approve' && !source && ready.has(path) && onHead.has(file),
  );
  // A structural proposal is approved in a pull request of its own.
  const isAlone = pending.length === 1 && !report.decisions.some(({ path }) => isProposalFile(path));
  const offered = pending.filter(({ risk }) => risk !== 'structural' || isAlone);
  const entries = offered.flatMap(({ file }) => onHead.get(file) ?? []);
  const textOf = await readTexts(repository, entries);
  return entries.flatMap((entry): Item | [] => {
    const text = textOf(entry).value ?? '';
    const [old, now] = [linesOf(text), linesOf(attempt(() => setValue(text, ['status'], 'approved')).value ?? text)];
    const index = now.findIndex((line, at) => line !== old[at]);
    const line = now[index];
    if (line === undefined || now.length !== old.length || line.includes('```')) return [];
    return {
      key: `approve_${digest(entry.path)}`,
      body: [
        'Nothing stands in the way of this proposal. To approve it, commit this suggestion and **then** approve the pull request.',
        `\`\`\`suggestion\n${line}\n\`\`\``,
        'An approval of the pull request alone leaves it pending.',
      ].join('\n\n'),
      places: [{ path: entry.path, line: index + 1 }],
    };
  });
}
