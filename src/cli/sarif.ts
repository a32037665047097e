import manifest from '../../package.json' with { type: 'json' };
import { explainRule } from '../check/commands/explain.ts';
import { unique } from '../core/collections.ts';
import type { Report } from '../core/report.ts';
import type { TeamRule } from '../policy/rules/team-rule.ts';
import { pageOf } from '../render/rule-page.ts';
import { renderSarif } from '../render/sarif.ts';

export function sarifOf(report: Report, teamRules: readonly TeamRule[]): string {
  const rules = unique(report.findings.map(({ rule }) => rule)).map((id) => explainRule(id, teamRules, pageOf));
  return renderSarif(report, { name: manifest.name, version: manifest.version, rules });
}
