import { lineEndOf, yamlText } from '../markdown/edit.ts';
import { entriesOf, entryOf, itemsOf, textOf, type YamlEntry, type YamlNode } from '../markdown/yaml-node.ts';
import { parseYaml } from '../markdown/yaml.ts';

/** Stands for the Action in the example workflows. */
export const PLACEHOLDER = 'OWNER/governance-reviewer@REF';

/** A workflow that runs the Action. */
export interface Workflow {
  file: string;
  text: string;
  root?: YamlNode;
}

const at = (node: YamlNode | undefined, ...keys: string[]): YamlNode | undefined =>
  keys.reduce((parent, key) => entryOf(parent, key)?.value, node);

const textsOf = (node: YamlNode | undefined): string[] => itemsOf(node).flatMap((item) => textOf(item) ?? []);

export const runsOn = ({ root }: Workflow, event: string): boolean =>
  entryOf(at(root, 'on'), event) !== undefined || textsOf(at(root, 'on')).includes(event);

/** GitHub calls a workflow that has no name by its path. */
export const nameOf = ({ root, file }: Workflow): string => textOf(at(root, 'name')) ?? file;

export const follows = ({ root }: Workflow, main: Workflow): boolean =>
  textsOf(at(root, 'on', 'workflow_run', 'workflows')).includes(nameOf(main));

/** The step that runs the Action, and its job. The Action may have any name, and is then the last that is not GitHub's. */
function actionStep(root: YamlNode | undefined): { job?: YamlNode; step?: YamlNode } {
  const steps = entriesOf(at(root, 'jobs')).flatMap(({ value: job }) =>
    itemsOf(at(job, 'steps')).map((step) => ({ job, step, uses: textOf(at(step, 'uses')) ?? 'actions/' })),
  );
  return (
    steps.find(({ uses }) => uses.includes('governance')) ??
    steps.findLast(({ uses }) => !uses.startsWith('actions/')) ??
    {}
  );
}

export const actionOf = ({ root }: Workflow): string | undefined => textOf(at(actionStep(root).step, 'uses'));

/** Where an entry of a block map lies: from its key to the end of the last line that is indented further. */
function spanOf(text: string, { start }: YamlEntry): { start: number; end: number; indent: string } | undefined {
  const lead = text.slice(text.lastIndexOf('\n', start) + 1, start);
  if (!/^ *(- +)?$/.test(lead)) return undefined;
  const indent = ' '.repeat(lead.length);
  const [source = ''] = new RegExp(`^.*(\\r?\\n${indent}( |- ).*)*`).exec(text.slice(start)) ?? [];
  return { start, end: start + source.length, indent };
}

/**
 * The workflow that judges the pull requests of forks, with the name, the Action, the runner and the inputs of the main
 * one. `left` names those that depend on other parts of the main workflow, and were not copied.
 */
export function forksWorkflow(
  example: string,
  main: Workflow,
  layOut: (yaml: string) => string,
): { text: string; left: string[] } {
  const { job, step } = actionStep(main.root);
  const left: string[] = [];
  const copyOf = (parent: YamlNode | undefined, key: string, lead: string): string | undefined => {
    const entry = entryOf(parent, key);
    const span = entry && spanOf(main.text, entry);
    const source = span && main.text.slice(span.start, span.end);
    if (source && !/\b(steps|needs|matrix|env|inputs)\.|: +\*/.test(source))
      return lead + source.replace(new RegExp(`\\r?\\n${span.indent}`, 'g'), `\n${lead}`);
    if (entry) left.push(key);
    return undefined;
  };
  const text = layOut(example)
    .replace('workflows: [Governance]', () => `workflows: [${yamlText(nameOf(main))}]`)
    .replace(/^( +)runs-on: .*/m, (line, lead: string) => copyOf(job, 'runs-on', lead) ?? line)
    .replace(new RegExp(`^( +)uses: ${PLACEHOLDER}`, 'm'), (_, lead: string) =>
      [`${lead}uses: ${actionOf(main) ?? PLACEHOLDER}`, copyOf(step, 'with', lead) ?? []].flat().join('\n'),
    );
  return { text, left };
}

const typesIn = (root: YamlNode | undefined): YamlEntry | undefined => entryOf(at(root, 'on', 'pull_request'), 'types');

export const eventsOf = ({ root }: Workflow): string[] => textsOf(typesIn(root)?.value);

/**
 * A workflow with the events of today's example, one a line, which every formatter leaves alone. Those that it has, and
 * its comment on them, stay.
 */
export function withEvents(text: string, example: string): string {
  const types = typesIn(parseYaml(text));
  const span = types && spanOf(text, types);
  const present = textsOf(types?.value);
  const missing = textsOf(typesIn(parseYaml(example))?.value).filter((event) => !present.includes(event));
  if (!span || (missing.length === 0 && text !== example)) return text;
  const source = text.slice(span.start, span.end);
  const lead = /^ *- /m.exec(source)?.[0];
  const inner = span.indent + ' '.repeat(span.indent.length / 2);
  const lines = lead
    ? [source, ...missing.map((event) => lead + event)]
    : [`types:${/ #.*/.exec(source)?.[0] ?? ''}`, ...[...present, ...missing].map((event) => `${inner}- ${event}`)];
  return text.slice(0, span.start) + lines.join(lineEndOf(text)) + text.slice(span.end);
}

/** A workflow whose Action has the condition of today's example, unless the team has given it one. */
export function withCondition(text: string, example: string): string {
  const { step } = actionStep(parseYaml(text));
  const [uses, condition] = [entryOf(step, 'uses'), /if: \$\{\{ !cancelled.*/.exec(example)?.[0]];
  const span = uses && spanOf(text, uses);
  if (!span || !condition || entryOf(step, 'if')) return text;
  return text.slice(0, span.start) + condition + lineEndOf(text) + span.indent + text.slice(span.start);
}
