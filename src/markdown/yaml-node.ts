import { groupBy } from '../core/collections.ts';
import { fold } from '../core/text.ts';

interface Placed {
  line: number;
  /** Offset into the YAML source. Negative for a value that was left empty. */
  start: number;
}

export interface YamlScalar extends Placed {
  kind: 'scalar';
  /** As typed, so `0.10`, `no` and `2024` stay text. */
  text: string | null;
  end: number;
  comment?: string;
}

export interface YamlEntry extends Placed {
  key: string;
  value: YamlNode;
}

export type YamlNode =
  YamlScalar | (Placed & { kind: 'list'; items: YamlNode[] }) | (Placed & { kind: 'map'; entries: YamlEntry[] });

export const entriesOf = (node: YamlNode | undefined): YamlEntry[] => (node?.kind === 'map' ? node.entries : []);

const indexes = new WeakMap<YamlNode, Map<string, YamlEntry[]>>();

/** The entry of a map under `key`, in any letter case and with `-` or `_`. */
export function entryOf(node: YamlNode | undefined, key: string): YamlEntry | undefined {
  if (node?.kind !== 'map') return undefined;
  const index = indexes.get(node) ?? groupBy(node.entries, (entry) => fold(entry.key));
  indexes.set(node, index);
  const alike = index.get(fold(key));
  return alike?.find((entry) => entry.key === key) ?? alike?.[0];
}

/** A scalar's text, unless it is empty or null. */
export const textOf = (node: YamlNode | undefined): string | undefined =>
  (node?.kind === 'scalar' && node.text?.trim()) || undefined;

/** The items of a list, where one value counts as a list of one and empty values are left out. */
export const itemsOf = (node: YamlNode | undefined): YamlNode[] =>
  (node?.kind === 'list' ? node.items : node ? [node] : []).filter((item) => item.kind !== 'scalar' || textOf(item));

/** Plain data with every scalar as text. A key with no value is left out. */
export function dataOf(node: YamlNode): unknown {
  if (node.kind === 'scalar') return node.text;
  if (node.kind === 'list') return itemsOf(node).map(dataOf);
  return Object.fromEntries(
    node.entries.map(({ key, value }) => [key, dataOf(value)]).filter(([, data]) => data !== null),
  );
}

/** The line of the deepest node on a path of keys and list positions. */
export function lineAt(node: YamlNode, path: readonly string[]): number {
  let [current, line] = [node, node.line];
  for (const step of path) {
    const item = current.kind === 'list' ? itemsOf(current)[Number(step)] : undefined;
    const found = item ? { line: item.line, value: item } : entryOf(current, step);
    if (!found) break;
    [current, line] = [found.value, found.line];
  }
  return line;
}
