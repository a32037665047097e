import { digest } from '../core/hash.ts';
import { mistyped } from '../core/nearest.ts';
import type { Problem } from '../core/problem.ts';
import { OPERATIONS, RISKS, STATUSES } from '../core/report.ts';
import { choiceOf, clip, fold } from '../core/text.ts';
import { parseMetadata } from '../markdown/metadata.ts';
import { entriesOf, entryOf, itemsOf, textOf, type YamlEntry, type YamlNode } from '../markdown/yaml-node.ts';
import { targetKey, targetName, type Header, type Target } from './proposal.ts';
import { operationIn, parseTarget } from './targets.ts';

/** Reads a proposal's frontmatter, and nothing of its body but a hash. */
export function parseHeader(text: string): Header {
  const { metadata, yaml, body } = parseMetadata(text);
  const errors: Problem[] = [];
  const badTargets: Problem[] = [];
  const [status, risk] = [entryOf(metadata, 'status'), entryOf(metadata, 'risk')];
  const pins = new Map(entriesOf(entryOf(metadata, 'snapshot')?.value).map(({ key, value }) => [key, textOf(value)]));
  const targets = listed(entryOf(metadata, 'targets') ?? entryOf(metadata, 'target')).flatMap((item) => {
    const target = readTarget(item, errors);
    if (typeof target !== 'string') return { ...target, pin: pins.get(targetName(target)) };
    const fix = "Write it from the repository's root, as path or path#Section, or take it out of the list.";
    badTargets.push({ line: item.line, message: target, fix });
    return [];
  });
  const dependencies = listed(entryOf(metadata, 'dependencies')).flatMap((item) => {
    const name = textOf(item) ?? textOf(entryOf(item, 'slug')?.value) ?? entriesOf(item)[0]?.key;
    return name && !/^(none\.?|n\/a|-)$/i.test(name) ? { name, line: item.line } : [];
  });
  const declared = { status: oneOf(status, STATUSES, errors) ?? 'pending', risk: oneOf(risk, RISKS, errors) };
  const untrusted = errors.length > 0 && (declared.status === 'approved' || declared.status === 'in-progress');
  return {
    status: untrusted ? 'pending' : declared.status,
    statusLine: status?.line ?? 1,
    risk: declared.risk,
    riskLine: risk?.line ?? 1,
    targets: [...new Map(targets.map((target) => [targetKey(target), target])).values()],
    dependencies,
    created: textOf(entryOf(metadata, 'created')?.value),
    hasFrontmatter: yaml !== undefined,
    errors,
    badTargets,
    bodyHash: digest(body.trim()),
    hasDiff: /(```|~~~)[ \t]*(diff|patch)/i.test(body),
  };
}

/** The items under a key, which may be a list, one value, or values with commas between them. */
function listed(entry: YamlEntry | undefined): YamlNode[] {
  const node = entry?.value;
  if (node?.kind !== 'scalar' || !node.text || /[#(]/.test(node.text)) return itemsOf(node);
  return node.text.split(/,\s+|\n/).flatMap((text) => itemsOf({ ...node, text }));
}

function oneOf<T extends string>(entry: YamlEntry | undefined, known: readonly T[], errors: Problem[]): T | undefined {
  if (!entry || (entry.value.kind === 'scalar' && !textOf(entry.value))) return undefined;
  const typed = textOf(entry.value);
  const value = known.find((name) => fold(name) === fold(typed ?? ''));
  if (value) return value;
  const what = entry.key.toLowerCase() === 'op' ? 'operation' : entry.key.toLowerCase();
  const meant = mistyped(typed ?? '', known);
  errors.push({
    line: entry.line,
    message: typed ? `Unknown ${what} "${clip(typed, 60)}".` : `The ${what} is not a single word.`,
    fix: `Use ${choiceOf(known)}.${meant ? ` The nearest is "${meant}".` : ''}`,
  });
  return undefined;
}

const NOTE = /(?<=\s)(\(\s*(new\b[^()]*|(remove|delete)\s*)\))$/i;

function readTarget(item: YamlNode, errors: Problem[]): Target | string {
  const { line } = item;
  const [only, second] = entriesOf(item);
  // YAML reads `spec.md#Requirement: Login` as a key and its value.
  const rejoined =
    only?.key.includes('#') && !second && only.value.kind === 'scalar'
      ? { ...only.value, text: `${only.key}: ${only.value.text ?? ''}` }
      : item;
  if (rejoined.kind === 'scalar') {
    const typed = textOf(rejoined) ?? '';
    const spec = parseTarget(typed.replace(NOTE, ''));
    return typeof spec === 'string'
      ? spec
      : { ...spec, op: operationIn(NOTE.exec(typed)?.[1] ?? rejoined.comment), line };
  }
  const pathNode = entryOf(item, 'path')?.value;
  const [path, section] = [textOf(pathNode), textOf(entryOf(item, 'section')?.value)];
  const op = oneOf(entryOf(item, 'op') ?? entryOf(item, 'operation'), OPERATIONS, errors);
  if (path === undefined) return 'This target has no path.';
  const spec = parseTarget(path);
  if (typeof spec === 'string') return spec;
  const note = pathNode?.kind === 'scalar' ? pathNode.comment : undefined;
  return { ...spec, section: section?.replace(/^#+\s*/, '') ?? spec.section, op: op ?? operationIn(note), line };
}
