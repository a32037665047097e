import fs from 'node:fs';
import path from 'node:path';
import manifest from '../../package.json' with { type: 'json' };
import { explainRule } from '../check/commands/explain.ts';
import { unique } from '../core/collections.ts';
import type { Report } from '../core/report.ts';
import { quietly, textOfFile } from '../git/disk.ts';
import type { TeamRule } from '../policy/rules/team-rule.ts';
import { pageOf } from '../render/rule-page.ts';
import { renderSarif } from '../render/sarif.ts';

const MOST_BYTES = 16 * 1024 * 1024;

export function sarifOf(report: Report, root: string, teamRules: readonly TeamRule[]): string {
  const rules = unique(report.findings.map(({ rule }) => rule)).map((id) => explainRule(id, teamRules, pageOf));
  return renderSarif(report, { name: manifest.name, version: manifest.version, rules }, (file) => {
    const location = path.resolve(root, file);
    // A link is not followed, since a change could point one at a device or a secret.
    const stats = quietly(() => fs.lstatSync(location));
    return stats?.isFile() && stats.size <= MOST_BYTES ? textOfFile(location) : undefined;
  });
}
