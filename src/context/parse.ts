import { splitFrontmatter } from '../markdown/frontmatter.ts';
import { entriesOf, itemsOf, textOf } from '../markdown/yaml-node.ts';
import { parseYaml } from '../markdown/yaml.ts';
import type { ConventionText } from './convention.ts';

const SCOPE_KEY = /^["']?(paths?|globs?|apply[-_]?to|always[-_]?apply)["']?\s*:/i;
const BARE_VALUE = /^([\w"'-]+\s*:\s*|\s*-\s+)([^\s[|>#].*)/;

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
    const [, lead, rest] = BARE_VALUE.exec(spaced) ?? [];
    const value = rest?.split(/\s#/, 1)[0]?.trimEnd();
    if (value === undefined) return spaced.replace(/(?=[*!])(?<=[[,]\s*)[^\s,\]"']{1,1000}(?=\s*[,\]])/g, '"$&"');
    return /^(null|~)$/.test(value) ? '' : `${lead?.trimEnd() ?? ''} ${JSON.stringify(value)}`;
  });
  return lines.join('\n');
}

/** Commas part globs, except inside braces. */
const splitGlobs = (text: string): string[] =>
  (text.match(/(?:\{[^{}\n]*\}|[^,\n])+/g) ?? [])
    .map((glob) => glob.trim().replace(/^["'“‘]|["'”’]$/g, ''))
    .filter(Boolean);

export function parseConvention(text: string): ConventionText {
  const { yaml, body } = splitFrontmatter(text);
  const entries = entriesOf(yaml && parseYaml(scopeYaml(yaml.source), yaml.line));
  const values = (always: boolean): string[] =>
    entries
      .filter(({ key }) => /^always/i.test(key) === always)
      .flatMap(({ value }) => itemsOf(value).flatMap((item) => splitGlobs(textOf(item) ?? '')));
  return { globs: values(false), always: values(true).some((value) => /^(true|yes)$/i.test(value)), text: body.trim() };
}
