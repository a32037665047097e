import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import * as core from '@actions/core';
import { SEVERITIES, countOf, type Report } from '../core/report.ts';
import { clip, printable } from '../core/text.ts';
import { foldGroups } from '../render/fold.ts';

/** GitHub shows this many annotations of each severity for a step. */
const MOST_ANNOTATIONS = 10;

/** A job summary holds 1 MiB, and a character can take three bytes. */
export const SUMMARY_LIMIT = 330_000;

/** Lines with no control characters, which the runner will not take for a command: `::` first, or `##[` anywhere. */
export const inert = (text: string): string =>
  text
    .split('\n')
    .map((line) =>
      printable(line)
        .replace(/^(\s*):(?=:)/, '$1: ')
        .replaceAll('##[', '## ['),
    )
    .join('\n');

export function noteDenied(what: string, permission: string): void {
  core.info(
    `Did not ${what}: that needs "${permission}". A fork's run never has it, and leaves this to governance-forks.yml.`,
  );
}

export function annotate(report: Report): void {
  const folded = foldGroups(report);
  const findings = [...folded.map(({ finding }) => finding), ...folded.flatMap((one) => one.folded)];
  for (const severity of SEVERITIES) {
    for (const { rule, message, fix, path: file, line, source } of findings
      .filter((finding) => finding.severity === severity)
      .slice(0, MOST_ANNOTATIONS)) {
      core[severity](clip(inert(`${printable(message)}\nFix: ${fix}`), 4000), {
        title: inert(rule),
        ...(source ? {} : { file: inert(file), startLine: line }),
      });
    }
  }
}

export async function writeSummary(markdown: string): Promise<void> {
  if (process.env.GITHUB_STEP_SUMMARY) await core.summary.addRaw(markdown, true).write();
}

export function setOutputs(report: Report): void {
  const file = path.join(
    fs.mkdtempSync(path.join(process.env.RUNNER_TEMP ?? os.tmpdir(), 'governance-')),
    'report.json',
  );
  fs.writeFileSync(file, JSON.stringify(report, null, 2));
  core.setOutput('verdict', report.verdict);
  core.setOutput('errors', countOf(report, 'error'));
  core.setOutput('warnings', countOf(report, 'warning'));
  core.setOutput('report-path', file);
}
