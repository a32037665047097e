import path from 'node:path';
import { entriesIn } from '../git/disk.ts';
import { TOOL_FOLDER, WORKFLOWS, hasWorkflowName } from '../policy/gate.ts';
import type { Layer, SetupStep } from './layer.ts';
import { textAt, withLinesIn } from './read-files.ts';
import { editorConfigFor, optionIn } from './style-options.ts';
import {
  inProseStyle,
  jsonIndentOf,
  withJsonIndent,
  withShortLists,
  inYamlStyle,
  yamlIndentOf,
  type Style,
} from './style.ts';

/** The names and texts of some files at the top. They are searched, since running them would run the team's code. */
export const settingsIn = (root: string, names: RegExp): string =>
  entriesIn(root)
    .filter(({ name }) => names.test(name))
    .map(({ name }) => `${name}\n${textAt(root, name) ?? ''}`)
    .join('\n');

/** The texts that may name a formatter or a linter, or hold its options. */
const optionsIn = (root: string): string =>
  settingsIn(root, /^\.?(prettier|biome\.json|oxfmt|yamllint|pre-commit-config|package\.json$)/);

/** The files that the formatter has already laid out show its indent, whichever formatter it is. */
export function readStyle(root: string): Style {
  const workflows = entriesIn(path.join(root, WORKFLOWS))
    .map(({ name }) => `${WORKFLOWS}/${name}`)
    .filter((file) => /\.ya?ml$/.test(file) && !hasWorkflowName(file));
  const [jsonIndent] = ['package.json', 'biome.json', 'deno.json'].flatMap(
    (file) => jsonIndentOf(textAt(root, file) ?? '') ?? [],
  );
  const [yamlIndent] = workflows.flatMap((file) => yamlIndentOf(textAt(root, file) ?? '') ?? []);
  const options = optionsIn(root);
  const editorConfig = textAt(root, '.editorconfig') ?? '';
  const [json, yaml] = [editorConfigFor(editorConfig, 'json'), editorConfigFor(editorConfig, 'yml')];
  const numberOf = (option: string, fallback?: string): number => Number(optionIn(options, option) ?? fallback);
  const tabWidth = numberOf('tabWidth', json.tab_width ?? json.indent_size) || 2;
  const usesTabs = /^(true|tab)$/.test(optionIn(options, 'useTabs') ?? json.indent_style ?? '');
  return {
    jsonIndent: jsonIndent ?? (usesTabs ? '\t' : ' '.repeat(tabWidth)),
    yamlIndent: yamlIndent ?? (numberOf('tabWidth', yaml.indent_size ?? yaml.tab_width) || 2),
    lineWidth: numberOf('printWidth|lineWidth', json.max_line_length) || 80,
    tabWidth,
    proseWrap: optionIn(options, 'proseWrap'),
    hasYamllint: [options, ...workflows.map((file) => textAt(root, file))].some((text) => text?.includes('yamllint')),
  };
}

/** A step whose new text is laid out as the repository's own files are. */
export function inStyle(root: string, step: SetupStep, style: Style): SetupStep {
  if (step.kind !== 'write' || step.verbatim) return step;
  const isNew = !step.existed || step.path.startsWith(`${TOOL_FOLDER}/`);
  if (step.path.endsWith('.yml') && isNew) return { ...step, text: inYamlStyle(step.text, style) };
  if (step.path.endsWith('.md') && isNew) return { ...step, text: inProseStyle(step.text, style) };
  if (!/\.jsonc?$/.test(step.path) || path.basename(step.path) === 'package.json') return step;
  const text = isNew ? withJsonIndent(step.text, style.jsonIndent) : step.text;
  return { ...step, text: withShortLists(text, textAt(root, step.path) ?? '', style) };
}

/** Tells Prettier to pass over a copied program, since no layout suits all of its options. */
export const ignoredByPrettier = (root: string, file: string): Partial<Layer> =>
  optionsIn(root).includes('prettier') ? withLinesIn(root, '.prettierignore', [file]) : {};
