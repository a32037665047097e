import manifest from '../../package.json' with { type: 'json' };
import { explainRule } from '../check/commands/explain.ts';
import { unique } from '../core/collections.ts';
import type { Report } from '../core/report.ts';
import { renderSarif } from '../render/sarif.ts';

export function sarifOf(report: Report): string {
  const rules = unique(report.findings.map(({ rule }) => rule)).map(explainRule);
  return renderSarif(report, { name: manifest.name, version: manifest.version, rules });
}
