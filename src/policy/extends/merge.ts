import { entriesOf, type YamlEntry, type YamlNode } from '../../markdown/yaml-node.ts';

const ADD_UP = ['shared', 'agents'];

const isEmpty = (node: YamlNode): boolean => node.kind === 'scalar' && node.text === null;

/**
 * The repository's policy laid over the one that it extends. `shared` and `agents` add up, with the repository's last,
 * so that its `!glob` has the last word. Maps merge by key, and elsewhere the repository's value wins.
 */
export function mergePolicies(inherited: YamlNode, own: YamlNode, keys: readonly string[] = []): YamlNode {
  if (isEmpty(own)) return inherited;
  if (inherited.kind === 'list' && own.kind === 'list' && ADD_UP.includes(keys.join('.')))
    return { ...own, items: [...inherited.items, ...own.items] };
  if (inherited.kind !== 'map' || own.kind !== 'map') return own;
  const nameOf = ({ key }: YamlEntry): string => (keys.join() === 'roles' ? key.toLowerCase() : key);
  const entries = new Map(inherited.entries.map((entry) => [nameOf(entry), entry]));
  for (const entry of own.entries) {
    const under = entries.get(nameOf(entry))?.value;
    entries.set(
      nameOf(entry),
      under ? { ...entry, value: mergePolicies(under, entry.value, [...keys, entry.key]) } : entry,
    );
  }
  return { ...own, entries: [...entries.values()] };
}

/** The same YAML with every part on one line, so that a mistake in it is shown on the line of `extends`. */
export function onLine(node: YamlNode, line: number): YamlNode {
  if (node.kind === 'scalar') return { ...node, line };
  if (node.kind === 'list') return { ...node, line, items: node.items.map((item) => onLine(item, line)) };
  return {
    ...node,
    line,
    entries: entriesOf(node).map((entry) => ({ ...entry, line, value: onLine(entry.value, line) })),
  };
}
