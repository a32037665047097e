import { present } from '../core/collections.ts';
import { isPlaceholder } from '../markdown/inline.ts';
import { entriesOf, entryOf, itemsOf, textOf, type YamlEntry, type YamlNode } from '../markdown/yaml-node.ts';
import type { MetricRows, NamedRows } from './agreement.ts';
import { missingParts } from './contracts.ts';
import type { Agent, DeclaredMetric, GovernanceDocument, Named } from './document.ts';
import type { Mentions } from './mentions.ts';
import { cadenceOf, thresholdOf } from './metrics.ts';

const field = (entry: YamlEntry, key: string): YamlNode | undefined => entryOf(entry.value, key)?.value;
export const namesOf = (entry: YamlEntry): string[] => [entry.key, textOf(field(entry, 'label'))].filter(present);
const isNamedIn = (section: Mentions, entry: YamlEntry): boolean => namesOf(entry).some(section);

export const authoritiesOf = (entry: YamlEntry): Named[] =>
  itemsOf(field(entry, 'authority')).flatMap((item) =>
    (textOf(item)?.split(',') ?? []).map((name) => ({ name: name.trim(), line: item.line })),
  );

/** An agent is defined by its name, its label or one of its authorities in OWN. */
export function readAgent(entry: YamlEntry, own: Mentions): Agent {
  const authorities = authoritiesOf(entry).map((authority) => ({ ...authority, shown: own(authority.name) }));
  return {
    name: entry.key,
    line: entry.line,
    human: textOf(field(entry, 'type'))?.toLowerCase() === 'human',
    authorities,
    defined: isNamedIn(own, entry) || authorities.some(({ name, shown }) => shown && !name.includes('*')),
  };
}

const hasValue = (node: YamlNode | undefined): boolean =>
  node?.kind === 'map'
    ? node.entries.length > 0
    : itemsOf(node).some((item) => item.kind !== 'scalar' || !isPlaceholder(item.text ?? ''));

export function readContract(entry: YamlEntry, contract: Mentions): GovernanceDocument['contracts'][number] {
  const keys = { input: ['input'], output: ['output'], refusal: ['reject_when', 'on_violation'] };
  const missing = missingParts((part) => keys[part].some((key) => hasValue(field(entry, key))));
  const declaresUnit = !missing.includes('input') || !missing.includes('output');
  return {
    name: entry.key,
    line: entry.line,
    missing: declaresUnit ? missing : [],
    defined: isNamedIn(contract, entry),
  };
}

/** A metric is defined by its name or label in SHARPEN, or by a row with the same threshold and cadence. */
export function readMetric(
  entry: YamlEntry,
  sharpen: { rows: MetricRows; rowsNamed(names: string[]): NamedRows[]; mentions: Mentions },
): DeclaredMetric {
  const bounds = [
    ['target_min', 'min'],
    ['target_max', 'max'],
    ['target', undefined],
  ] as const;
  const targets = bounds.flatMap(([key, bound]) => {
    const node = field(entry, key);
    const threshold = thresholdOf(textOf(node) ?? '', bound);
    return node && threshold ? { threshold, line: node.line } : [];
  });
  const review = field(entry, 'review');
  const thresholds = targets.map(({ threshold }) => threshold);
  const metric = { name: entry.key, line: entry.line, thresholds, cadence: cadenceOf(textOf(review) ?? '') };
  const named = sharpen.rowsNamed(namesOf(entry));
  const first = named[0]?.first;
  if (!first) {
    const twin = thresholds.length > 0 && sharpen.rows.compare(metric).agrees;
    return { ...metric, defined: twin || isNamedIn(sharpen.mentions, entry) };
  }
  const compared = named.flatMap((rows) => rows.compare(metric));
  if (compared.some(({ agrees }) => agrees)) return { ...metric, defined: true };
  const fitting = compared.find((one) => one.fitting)?.fitting;
  const differs = fitting
    ? ({ row: fitting, in: 'cadence', line: review?.line ?? entry.line } as const)
    : ({ row: first, in: 'threshold', line: targets[0]?.line ?? entry.line } as const);
  return { ...metric, defined: true, differs };
}

/** Each `ref(a.b.c)` in the texts that names no key of the frontmatter. */
export function brokenRefs(texts: readonly { text: string; line: number }[], root: YamlNode | undefined): Named[] {
  const resolves = (path: string): boolean =>
    path.split('.').reduce((node, key) => entryOf(node, key.trim())?.value, root) !== undefined;
  return texts.flatMap(({ text, line }) =>
    [...text.matchAll(/(?<![\w.])ref\(([^()]{0,200})\)/g)]
      .map(([, path = '']) => ({ name: path.trim(), line }))
      .filter(({ name }) => !resolves(name)),
  );
}

export function scalarsOf(node: YamlNode | undefined): { text: string; line: number }[] {
  if (node?.kind === 'scalar') return [{ text: node.text ?? '', line: node.line }];
  return (node?.kind === 'list' ? node.items : entriesOf(node).map(({ value }) => value)).flatMap(scalarsOf);
}
