import { CannotRun } from '../core/errors.ts';
import { globMatcher } from '../core/glob.ts';
import { Unreadable } from '../core/problem.ts';
import { splitFrontmatter } from '../markdown/frontmatter.ts';
import { entriesOf, itemsOf, textOf, type YamlNode } from '../markdown/yaml-node.ts';
import { parseYaml } from '../markdown/yaml.ts';
import type { ConventionText } from './convention.ts';
import { globsIn } from './globs.ts';

const SCOPE_KEY = /^["']?(paths?|globs?|apply[-_]?to|always[-_]?apply|inclusion|fileMatchPattern)["']?\s*:/i;
const BARE_VALUE = /^([\w"'-]+\s*:\s*|\s*-\s+)([^\s[|>#].*)/;
/** A list on one line. YAML would take the braces of an unquoted glob in it for a map. */
const LIST_VALUE = /^([\w"'-]+\s*:\s*)\[(.*)\](?:\s+#.*|\s*)$/;

/**
 * Cursor writes `globs: *.ts,*.tsx` and free-text descriptions, neither of which is YAML. So only the keys that scope
 * the file are kept, each on its own line, and their values are quoted.
 */
function scopeYaml(source: string): string {
  let kept = false;
  const lines = source.split('\n').map((line) => {
    if (/^[^\s#\]-]/.test(line)) kept = SCOPE_KEY.test(line);
    if (!kept) return '';
    const spaced = line.replaceAll('\t', '  ');
    const [, lead, rest] = LIST_VALUE.exec(spaced) ?? BARE_VALUE.exec(spaced) ?? [];
    const value = rest?.split(/\s#/, 1)[0]?.trimEnd();
    if (value === undefined) return spaced.replace(/(?=[*!])(?<=[[,]\s*)[^\s,\]"']{1,1000}(?=\s*[,\]])/g, '"$&"');
    return /^(null|~)$/.test(value) ? '' : `${lead?.trimEnd() ?? ''} ${JSON.stringify(value)}`;
  });
  return lines.join('\n');
}

/** The matcher refuses a glob that would take too long, and that should cost only its own file. */
function refuseSlow(glob: string, line: number): string {
  try {
    globMatcher(glob)(glob);
    return glob;
  } catch (error) {
    throw error instanceof CannotRun ? new Unreadable({ line, message: error.message, fix: error.fix }) : error;
  }
}

export function parseConvention(text: string): ConventionText {
  const { yaml, body } = splitFrontmatter(text);
  const entries = entriesOf(yaml && parseYaml(scopeYaml(yaml.source), yaml.line));
  const items = (pattern: RegExp): YamlNode[] =>
    entries.filter(({ key }) => pattern.test(key)).flatMap(({ value }) => itemsOf(value));
  const says = (key: RegExp, word: RegExp): boolean =>
    items(key).some((item) => word.test(textOf(item)?.replace(/["']/g, '') ?? ''));
  const globs = items(/^(?!always|inclusion)/i).flatMap((item) =>
    globsIn(textOf(item) ?? '', item.line).map((glob) => refuseSlow(glob, item.line)),
  );
  return {
    globs,
    always: says(/^always/i, /^(true|yes)$/i),
    onRequest: says(/^inclusion/i, /^(manual|auto)$/i),
    text: body.trim(),
  };
}
