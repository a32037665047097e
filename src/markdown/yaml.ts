import {
  CORE_SCHEMA,
  EVENT_ID,
  SCALAR_STYLE,
  YAMLException,
  constructFromEvents,
  getScalarValue,
  mergeTag,
  parseEvents,
  type Event,
  type ScalarEvent,
} from 'js-yaml';
import { MAX_ALIASES, MAX_NESTING, MAX_YAML_VALUES } from '../core/limits.ts';
import { Unreadable } from '../core/problem.ts';
import { clip, plainSpaces } from '../core/text.ts';
import type { YamlEntry, YamlNode, YamlScalar } from './yaml-node.ts';

const schema = CORE_SCHEMA.withTags(mergeTag);

const FIXES: [RegExp, string][] = [
  [/maxAliases/, `Use at most ${MAX_ALIASES} aliases, which is the limit.`],
  [/maxDepth|nesting/, `Nest at most ${MAX_NESTING} levels deep, which is the limit.`],
  [/alias|tag/, 'Put quotes around a value that starts with * or !.'],
  [/tab/, 'Indent with spaces, not tabs.'],
  [/duplicate/, 'Keep one of the two keys.'],
];

/**
 * Parses YAML into nodes that know their place, with every scalar as it was typed.
 * `firstLine` is the line of the file on which it starts. An empty document gives undefined.
 */
export function parseYaml(typed: string, firstLine = 1): YamlNode | undefined {
  const source = plainSpaces(typed);
  try {
    const events = parseEvents(source, { maxDepth: MAX_NESTING });
    const documents = constructFromEvents(events, { source, schema, maxAliases: MAX_ALIASES });
    if (documents.filter((document) => document !== null).length > 1) {
      const message = 'The YAML holds more than one document.';
      throw new Unreadable({ line: firstLine, message, fix: 'Remove the --- line between them.' });
    }
    return buildNodes(events, source, firstLine).find((node) => node.kind !== 'scalar' || node.text !== null);
  } catch (error) {
    if (!(error instanceof YAMLException)) throw error;
    const lastLine = source.trimEnd().split('\n').length - 1;
    throw new Unreadable({
      line: firstLine + Math.min(error.mark?.line ?? 0, lastLine),
      message: `The YAML does not parse: ${clip(error.reason, 200)}.`,
      fix:
        (/^\s*```/.test(source) ? 'Take out the ``` lines around it.' : undefined) ??
        FIXES.find(([pattern]) => pattern.test(error.reason))?.[1] ??
        'Check the indentation and brackets here, and put quotes around a value that holds ": " or starts with a symbol.',
    });
  }
}

function buildNodes(events: Event[], source: string, firstLine: number): YamlNode[] {
  const anchors = new Map<string, { node: YamlNode; size: number }>();
  let [next, size, lineEnd, line] = [0, 0, source.indexOf('\n'), firstLine];

  /** Events come in source order, so the line count only moves forward. */
  const lineAt = (position: number): number => {
    for (; lineEnd >= 0 && lineEnd < position; lineEnd = source.indexOf('\n', lineEnd + 1)) line++;
    return line;
  };

  const children = (): YamlNode[] => {
    const nodes: YamlNode[] = [];
    for (let event = events[next++]; event && event.type !== EVENT_ID.POP; event = events[next++]) {
      if (event.type === EVENT_ID.DOCUMENT) nodes.push(...children());
      else nodes.push(node(event));
    }
    return nodes;
  };

  const node = (event: Extract<Event, { anchorStart: number }>): YamlNode => {
    const anchor = event.anchorStart < 0 ? undefined : source.slice(event.anchorStart, event.anchorEnd);
    if (event.type === EVENT_ID.ALIAS) {
      const target = anchors.get(anchor ?? '');
      size += target?.size ?? Infinity;
      if (target && size <= MAX_YAML_VALUES) return target.node;
      const message = `The YAML's aliases expand past the limit of ${MAX_YAML_VALUES} values.`;
      throw new Unreadable({ line: lineAt(event.anchorStart), message, fix: 'Write the values out without aliases.' });
    }
    const sizeBefore = size++;
    let built: YamlNode;
    if (event.type === EVENT_ID.SCALAR) built = scalar(event, source, lineAt(event.valueStart));
    else {
      const place = { line: lineAt(event.start), start: event.start };
      const items = children();
      built =
        event.type === EVENT_ID.SEQUENCE
          ? { kind: 'list', ...place, items }
          : { kind: 'map', ...place, entries: pairUp(items) };
    }
    if (anchor) anchors.set(anchor, { node: built, size: size - sizeBefore });
    return built;
  };

  return children();
}

const TRAILING_COMMENT = /["']?(?:[ \t]*[,\]])?[ \t]+#(.*)/y;

function scalar(event: ScalarEvent, source: string, line: number): YamlScalar {
  const { valueStart: start, valueEnd: end } = event;
  const text = getScalarValue(source, event);
  const isNull = event.style === SCALAR_STYLE.PLAIN && /^(|~|null|Null|NULL)$/.test(text);
  TRAILING_COMMENT.lastIndex = end;
  const comment = start < 0 ? undefined : TRAILING_COMMENT.exec(source)?.[1]?.trim();
  return { kind: 'scalar', line, start, end, text: isNull ? null : text, comment };
}

function pairUp(items: YamlNode[]): YamlEntry[] {
  const own: YamlEntry[] = [];
  const merged: YamlEntry[] = [];
  for (let index = 0; index < items.length; index += 2) {
    const [key, value] = [items[index], items[index + 1]];
    if (key?.kind !== 'scalar' || !value) continue;
    if (key.text !== '<<') own.push({ key: key.text ?? '', line: key.line, start: key.start, value });
    else
      for (const map of value.kind === 'list' ? value.items : [value])
        if (map.kind === 'map') merged.push(...map.entries);
  }
  const taken = new Set(merged.length > 0 ? own.map(({ key }) => key) : []);
  return [...own, ...merged.filter(({ key }) => !taken.has(key) && taken.add(key))];
}
