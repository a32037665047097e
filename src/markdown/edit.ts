import { Unreadable, attempt } from '../core/problem.ts';
import { parseMetadata } from './metadata.ts';
import { dataOf, entriesOf, entryOf, textOf, type YamlNode } from './yaml-node.ts';

export const lineEndOf = (text: string): string => /\r?\n/.exec(text)?.[0] ?? (text.includes('\r') ? '\r' : '\n');

/** Lone CR line ends become LF, which is what parsers know. Offsets stay the same. */
const withLineFeeds = (text: string): string => text.replace(/\r(?!\n)/g, '\n');

/** Text as a YAML scalar that every parser reads back as that text. */
export const yamlText = (text: string): string =>
  /^[\p{L}.][\p{L}\p{N}_./#-]*( [\p{L}\p{N}_./-]+)*$/u.test(text) &&
  !/^(true|false|null|yes|no|on|off|y|n|\.(inf|nan|\d.*))$/i.test(text)
    ? text
    : JSON.stringify(text).replaceAll('\u00A0', '\\u00A0');

/**
 * Sets one frontmatter value, at the top level or one level down, and changes no other byte:
 * comments, key order, quotes and line ends all stay.
 */
export function setValue(text: string, keys: [string] | [string, string], value: string): string {
  const eol = lineEndOf(text);
  const { yaml, metadata } = parseMetadata(withLineFeeds(text));
  if (!yaml) return setValue(text.replace(/^\uFEFF?/, `$&---${eol}---${eol}`), keys, value);
  const { start, end, inserted } = editFor(yaml.source, metadata, keys, value, eol);
  const result = text.slice(0, yaml.offset + start) + inserted + text.slice(yaml.offset + end);

  // Anchors and unusual layouts could make the edit mean something else, so it is read back.
  const written = attempt(() => parseMetadata(withLineFeeds(result))).value?.metadata;
  const rest = (root?: YamlNode): string =>
    JSON.stringify(
      root?.kind === 'map'
        ? root.entries
            .filter((entry) => entry !== entryOf(root, keys[0]))
            .map((entry) => [entry.key, dataOf(entry.value)])
        : [],
    );
  if (
    written &&
    rest(written) === rest(metadata) &&
    textOf(keys.reduce<YamlNode | undefined>((node, key) => entryOf(node, key)?.value, written)) === value.trim()
  )
    return result;
  throw new Unreadable({
    line: entryOf(metadata, keys[0])?.line ?? yaml.line,
    message: `"${keys[0]}" is written in a form that cannot be edited safely.`,
    fix: `Write it as a plain "key: value" line${keys.length > 1 ? ' for each target, or take it out' : ''}.`,
  });
}

interface Splice {
  start: number;
  end: number;
  inserted: string;
}

function editFor(
  source: string,
  root: YamlNode | undefined,
  [key, inner]: [string, string?],
  value: string,
  eol: string,
): Splice {
  const splice = (start: number, end: number, inserted: string): Splice => ({ start, end, inserted });
  const lineStart = (offset: number): number => source.lastIndexOf('\n', offset - 1) + 1;
  const lineEnd = (offset: number): number => source.indexOf('\n', offset) + 1;
  const indentAt = (offset: number): string => /^ */.exec(source.slice(lineStart(offset)))?.[0] ?? '';
  const pair = `${yamlText(inner ?? key)}: ${yamlText(value)}`;

  const outer = entryOf(root, key);
  if (!outer) {
    if (root && source[root.start] === '{')
      return splice(root.start + 1, root.start + 1, inner ? ` ${key}: { ${pair} },` : ` ${pair},`);
    const indent = root ? indentAt(root.start) : '';
    return splice(source.length, source.length, `${indent}${inner ? `${key}:${eol}${indent}  ` : ''}${pair}${eol}`);
  }
  const map = outer.value;
  const entry = inner === undefined ? outer : entriesOf(map).find((one) => one.key.normalize('NFC') === inner);
  if (entry?.value.kind === 'scalar') {
    const { start, end } = entry.value;
    const colon = source.indexOf(':', entry.start + entry.key.length) + 1;
    if (start < 0) return splice(colon, colon, ` ${yamlText(value)}`);
    const quoted = /["']/.test(source[start - 1] ?? '');
    return quoted && /^[\w -]+$/.test(value)
      ? splice(start, end, value)
      : splice(start - Number(quoted), end + Number(quoted), yamlText(value));
  }
  if (map.kind === 'map' && source[map.start] === '{')
    return splice(map.start + 1, map.start + 1, ` ${pair}${map.entries.length > 0 ? ',' : ' '}`);
  const last = map.kind === 'map' ? map.entries.at(-1) : undefined;
  const end = lineEnd((last ?? outer).start);
  return splice(end, end, `${last ? indentAt(last.start) : `${indentAt(outer.start)}  `}${pair}${eol}`);
}
