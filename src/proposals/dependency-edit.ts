import { attempt } from '../core/problem.ts';
import { escaped, normalize } from '../core/text.ts';
import { parseMetadata } from '../markdown/metadata.ts';
import { entriesOf, entryOf } from '../markdown/yaml-node.ts';
import { parseHeader } from './header.ts';

/** A proposal's text with other names for some dependencies, and no other byte changed. Undefined if that is not safe. */
export function withDependenciesRenamed(text: string, names: ReadonlyMap<string, string>): string | undefined {
  // Parsers know no lone CR, and offsets stay the same.
  const { yaml, metadata } = attempt(() => parseMetadata(text.replace(/\r(?!\n)/g, '\n'))).value ?? {};
  const entry = entryOf(metadata, 'dependencies');
  if (!yaml || !entry) return undefined;
  const start = yaml.offset + entry.start + entry.key.length;
  const end =
    yaml.offset + (entriesOf(metadata).find((other) => other.start > entry.start)?.start ?? yaml.source.length);
  const name = new RegExp(`(?<=[\\s[,"'])(${[...names.keys()].map(escaped).join('|')})(?=[\\s\\]},:"'])`, 'g');
  const result =
    text.slice(0, start) + text.slice(start, end).replace(name, (old) => names.get(old) ?? old) + text.slice(end);

  const namesIn = (version: string): string[] | undefined =>
    attempt(() => parseHeader(normalize(version))).value?.dependencies.map((one) => one.name);
  const wanted = namesIn(text)?.map((old) => names.get(old) ?? old);
  return wanted && namesIn(result)?.join('\n') === wanted.join('\n') ? result : undefined;
}
