// OpenSpec's YAML files: a change's .openspec.yaml, the project's config.yaml, and a custom schema.yaml.
import { attempt, type Problem } from '../../../core/problem.ts';
import { entriesOf, itemsOf, textOf, type YamlNode } from '../../../markdown/yaml-node.ts';
import { parseYaml } from '../../../markdown/yaml.ts';

export interface Settings {
  schema?: string;
  /** Each is set where the file turns it on, or tries to. */
  skipSpecs?: { line: number };
  retireCapabilities?: { line: number };
  /** Why OpenSpec honours neither of those. Completes "The file …". */
  invalid?: string;
  /** Why the file is not YAML. */
  problem?: Problem;
  /** In a schema: the glob of the files that hold a change's tasks. */
  tracks?: string;
}

/** OpenSpec takes keys letter for letter. */
const valueOf = (node: YamlNode | undefined, key: string): YamlNode | undefined =>
  entriesOf(node).find((entry) => entry.key === key)?.value;

const FLAGS = ['skip_specs', 'retire_capabilities'];

export function parseSettings(text: string): Settings {
  const { value: root, problem } = attempt(() => parseYaml(text));
  const booleanOf = (node: YamlNode): boolean | undefined => {
    const typed = /["']/.test(text[node.start - 1] ?? '') ? '' : (textOf(node) ?? '');
    return /^(true|True|TRUE)$/.test(typed) || (/^(false|False|FALSE)$/.test(typed) ? false : undefined);
  };
  const [skipSpecs, retireCapabilities] = FLAGS.map((key) => {
    const node = valueOf(root, key);
    const line = text.split('\n').findIndex((own) => own.trimStart().startsWith(`${key}:`)) + 1;
    return (node ? booleanOf(node) !== false : problem && line > 0) ? { line: line || 1 } : undefined;
  });
  const schema = textOf(valueOf(root, 'schema'));
  const holds = (key: string, test: (node: YamlNode) => boolean): boolean => {
    const node = valueOf(root, key);
    return node === undefined || test(node);
  };
  const checks: [boolean, string][] = [
    [!problem, 'is not valid YAML'],
    [schema !== undefined, 'has no "schema:"'],
    [
      holds('created', (node) => /^\d{4}-\d\d-\d\d$/.test(textOf(node) ?? '')),
      'has a "created:" that is not YYYY-MM-DD',
    ],
    [holds('goal', (node) => textOf(node) !== undefined), 'has a "goal:" that is not a text'],
    [holds('affected_areas', ({ kind }) => kind === 'list'), 'has "affected_areas:" that are not a list'],
    [holds('initiative', ({ kind }) => kind === 'map'), 'has an "initiative:" with no store and id'],
    ...FLAGS.map((key): [boolean, string] => [
      holds(key, (node) => booleanOf(node) !== undefined),
      `has a "${key}:" that is neither true nor false`,
    ]),
  ];
  const tasks = itemsOf(valueOf(root, 'artifacts')).find((artifact) => textOf(valueOf(artifact, 'id')) === 'tasks');
  const tracks = textOf(valueOf(valueOf(root, 'apply'), 'tracks')) ?? textOf(valueOf(tasks, 'generates'));
  return { schema, skipSpecs, retireCapabilities, invalid: checks.find(([ok]) => !ok)?.[1], problem, tracks };
}
