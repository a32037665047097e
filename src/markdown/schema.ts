import type { DefinedError, ValidateFunction } from 'ajv';
import { nearest } from '../core/nearest.ts';
import type { Problem } from '../core/problem.ts';
import { choiceOf, clip, fold } from '../core/text.ts';
import { dataOf, lineAt, type YamlNode } from './yaml-node.ts';

const TYPE_NAMES: Record<string, string> = {
  object: 'a set of keys',
  array: 'a list',
  string: 'text',
  number: 'a plain number, such as 0.5',
  integer: 'a whole number, in digits only',
  boolean: 'true or false',
};
const BOOLEANS: Record<string, boolean> = { true: true, yes: true, on: true, false: false, no: false, off: false };

const pathOf = ({ instancePath }: DefinedError): string[] =>
  instancePath
    .split('/')
    .slice(1)
    .map((step) => step.replaceAll('~1', '/').replaceAll('~0', '~'));

/** Checks YAML against a compiled schema. The data comes back in the schema's types, as far as it fits them. */
export function validate(node: YamlNode, validator: ValidateFunction): { data: unknown; problems: Problem[] } {
  const data = dataOf(node);
  const errors = (): DefinedError[] => (validator(data) ? [] : (validator.errors as DefinedError[]));
  for (const error of errors()) respell(data, error);
  return { data, problems: errors().map((error) => explain(error, node)) };
}

/** Puts the schema's spelling in place of one that means the same: `Never`, `additive_only`, `Yes`. */
function respell(data: unknown, error: DefinedError): void {
  if (typeof error.data !== 'string') return;
  const typed = fold(error.data);
  let meant: unknown;
  if (error.keyword === 'enum') meant = error.params.allowedValues.find((value) => fold(String(value)) === typed);
  if (error.keyword === 'type' && error.schema === 'boolean' && Object.hasOwn(BOOLEANS, typed)) meant = BOOLEANS[typed];
  const path = pathOf(error);
  const key = path.pop();
  const parent = path.reduce((value, step) => (value as Record<string, unknown>)[step], data);
  if (meant !== undefined && key !== undefined) (parent as Record<string, unknown>)[key] = meant;
}

function explain(error: DefinedError, root: YamlNode): Problem {
  const path = pathOf(error);
  const name = path.length > 0 ? `"${path.join('.')}"` : 'The top level';
  const line = lineAt(root, path);
  const found = typeof error.data === 'object' ? 'has the wrong form' : `is ${clip(JSON.stringify(error.data), 60)}`;
  switch (error.keyword) {
    case 'additionalProperties': {
      const key = error.params.additionalProperty;
      const known = Object.keys((error.parentSchema?.properties ?? {}) as object);
      return {
        line: lineAt(root, [...path, key]),
        message: `Unknown key "${clip([...path, key].join('.'), 100)}".`,
        fix: `The nearest known key is "${nearest(key, known) ?? ''}". Allowed here: ${choiceOf(known)}.`,
      };
    }
    case 'enum':
      return { line, message: `${name} ${found}.`, fix: `Use ${choiceOf(error.params.allowedValues.map(String))}.` };
    case 'type': {
      const types = [error.schema].flat().map((type) => TYPE_NAMES[String(type)] ?? String(type));
      return { line, message: `${name} ${found}.`, fix: `Write it as ${choiceOf(types)}.` };
    }
    default:
      return { line, message: `${name} ${found}.`, fix: `It ${error.message ?? 'must fit the schema'}.` };
  }
}
