import fs from 'node:fs';
import path from 'node:path';
import type { Report } from '../core/report.ts';
import { withSlashes } from '../git/location.ts';
import type { Repository } from '../git/repository.ts';
import type { TeamRule } from '../policy/rules/team-rule.ts';
import type { TerminalOptions } from '../render/style.ts';
import type { Call, Outcome } from './command.ts';
import { startProgress } from './progress.ts';

export function terminalFor(call: Call<unknown>, root: string): TerminalOptions {
  const folder = withSlashes(path.relative(fs.realpathSync(root), fs.realpathSync(call.directory)));
  return { colour: call.colour, folder };
}

export async function inRepository<T>(
  call: Call<unknown>,
  work: (repository: Repository, terminal: () => TerminalOptions) => Promise<T>,
): Promise<T> {
  const { withRepository } = await import('../git/repository.ts');
  const progress = startProgress();
  try {
    return await withRepository(call.directory, (repository) => {
      repository.progress = progress.update;
      return work(repository, () => terminalFor(call, repository.root));
    });
  } finally {
    progress.stop();
  }
}

/** A report in the format that the user chose. An error finding is exit 1. */
export function reportOutcome(
  report: Report,
  format: string,
  asText: () => Promise<string>,
  { root = '.', teamRules = [] }: { root?: string; teamRules?: readonly TeamRule[] } = {},
): Outcome {
  const text = async (): Promise<string> => {
    if (format === 'markdown') return (await import('../render/markdown.ts')).renderMarkdown(report);
    if (format === 'sarif') return (await import('./sarif.ts')).sarifOf(report, root, teamRules);
    return asText();
  };
  return { json: report, text, exitCode: report.verdict === 'fail' ? 1 : 0 };
}
