import { groupBy } from '../core/collections.ts';
import type { Finding, Location, Report, Severity } from '../core/report.ts';
import { lineHashes } from './line-hash.ts';

export interface SarifTool {
  name: string;
  version: string;
  /** Each rule that the report names, with its page in Markdown. */
  rules: readonly { id: string; severity: Severity; summary: string; help: string }[];
}

const LEVELS: Record<Severity, string> = { error: 'error', warning: 'warning', notice: 'note' };

/** In a SARIF message, braces mark a placeholder and brackets before a parenthesis make a link. */
const messageOf = (text: string): { text: string } => ({
  text: (text.includes('](') ? text.replace(/[\\[\]]/g, '\\$&') : text).replace(/[{}]/g, '$&$&'),
});

function artifactAt(path: string): object {
  const uri = path.split(/[\\/]/).map(encodeURIComponent).join('/');
  // Only `lint` on a file outside any repository gives an absolute path.
  return /^(\/|[a-z]:[\\/])/i.test(path)
    ? { uri: `file:///${uri.replace(/^\//, '').replace(/^(.)%3A/, '$1:')}` }
    : { uri, uriBaseId: '%SRCROOT%' };
}

/** Code scanning needs a line, so a finding about a whole file stands on its first. */
const locationOf = ({ path, line = 1 }: Location): object => ({
  physicalLocation: { artifactLocation: artifactAt(path), region: { startLine: line } },
});

/** A file's text in the working tree, if it is there. */
type TextOf = (path: string) => string | undefined;

/**
 * Code scanning knows an alert by its rule and this hash, and reads no other fingerprint. Its upload action warns of a
 * hash that differs from its own, so ours stands in only where there is no line, or the rule has used that line's.
 */
function alertHashes(findings: readonly Finding[], textOf: TextOf): Map<Finding, string> {
  const hashes = new Map<Finding, string>();
  for (const [path, own] of groupBy(findings, (finding) => finding.path)) {
    const [text, used] = [textOf(path), new Set<string>()];
    const lastLine = own.reduce((last, { line = 1 }) => Math.max(last, line), 1);
    const lines = text === undefined ? [] : lineHashes(text, lastLine);
    for (const finding of own) {
      const { rule, line = 1, fingerprint } = finding;
      hashes.set(finding, (used.has(`${rule} ${line}`) ? undefined : lines[line - 1]) ?? `${fingerprint}:1`);
      used.add(`${rule} ${line}`);
    }
  }
  return hashes;
}

const resultOf = (finding: Finding, ruleIndex: number, primaryLocationLineHash?: string): object => ({
  ruleId: finding.rule,
  ruleIndex,
  level: LEVELS[finding.severity],
  message: messageOf(`${finding.message}\n${finding.fix}`),
  locations: [locationOf(finding)],
  relatedLocations: finding.related.map((related, index) => ({ id: index + 1, ...locationOf(related) })),
  partialFingerprints: { primaryLocationLineHash, 'governance/v1': finding.fingerprint },
  properties: finding.inherited && { inherited: true },
});

/** A report as a SARIF 2.1.0 log. */
export function renderSarif({ findings }: Report, { name, version, rules }: SarifTool, textOf: TextOf): string {
  const hashes = alertHashes(findings, textOf);
  const ids = rules.map(({ id }) => id);
  const descriptors = rules.map(({ id, severity, summary, help }) => ({
    id,
    shortDescription: { text: summary },
    fullDescription: { text: summary },
    help: { text: help, markdown: help },
    defaultConfiguration: { level: LEVELS[severity] },
  }));
  const run = {
    tool: { driver: { name, version, rules: descriptors } },
    results: findings.map((finding) => resultOf(finding, ids.indexOf(finding.rule), hashes.get(finding))),
  };
  const $schema = 'https://json.schemastore.org/sarif-2.1.0.json';
  return JSON.stringify({ $schema, version: '2.1.0', runs: [run] }, null, 2);
}
