import { digest } from '../../core/hash.ts';
import { attempt, type Parsed } from '../../core/problem.ts';
import { normalize } from '../../core/text.ts';
import { dataOf, type YamlNode } from '../../markdown/yaml-node.ts';
import { parseYaml } from '../../markdown/yaml.ts';
import { COPY_PATH } from '../policy.ts';
import { extendsEntry, sourceName, type PolicySource } from './source.ts';

const NOTE = '# A copy of the policy that this repository extends. "governance init --update" writes it.';
const PIN = /^# pinned: (\{.*\})[ \t]*$/m;
/** The lines above the policy's own text. */
export const HEADER_LINES = 2;

export interface Pin extends PolicySource {
  commit: string;
  /** Of what the policy says, so that a formatter or other line ends leave it as it is. */
  digest: string;
}

const digestOf = (root: YamlNode | undefined): string => digest(JSON.stringify(root ? dataOf(root) : null));

/** The pinned copy of a policy's text. Throws `Unreadable` for text that is not YAML. */
export function copyOf({ repository, ref, path }: PolicySource, commit: string, text: string): string {
  const body = normalize(text).replace(/[^\n]$/, '$&\n');
  const pin: Pin = { repository, ref, path, commit, digest: digestOf(parseYaml(body)) };
  return `${NOTE}\n# pinned: ${JSON.stringify(pin)}\n${body}`;
}

export function pinOf(copy: string): Partial<Pin> | undefined {
  try {
    return JSON.parse(PIN.exec(copy)?.[1] ?? '') as Partial<Pin>;
  } catch {
    return undefined;
  }
}

/** The YAML in the copy, if that is of `source` and as it was fetched. A problem stands on `line`, that of `extends`. */
export function verifyCopy(copy: string | undefined, source: PolicySource, line: number): Parsed<YamlNode | undefined> {
  const refused = (
    message: string,
    fix = `Run "governance init --update", and commit ${COPY_PATH}.`,
  ): Parsed<never> => ({
    problem: { line, message, fix },
  });
  if (copy === undefined) return refused(`There is no pinned copy of ${sourceName(source)}.`);
  const pin = pinOf(copy);
  if (pin && (pin.repository !== source.repository || pin.ref !== source.ref || pin.path !== source.path))
    return refused(`${COPY_PATH} is a copy of another policy than ${sourceName(source)}.`);
  const parsed = attempt(() => parseYaml(copy));
  if (parsed.problem || digestOf(parsed.value) !== pin?.digest)
    return refused(`${COPY_PATH} was edited after it was fetched.`);
  if (!extendsEntry(parsed.value)) return parsed;
  return refused(
    `${sourceName(source)} extends another policy, and only one level is read.`,
    'Extend a policy that has no "extends".',
  );
}

/** Whether two copies say the same. A newer commit with the same policy is no reason for a change. */
export function sameCopy(old: string, fresh: string): boolean {
  const pin = pinOf(fresh) as Pin;
  return pinOf(old)?.digest === pin.digest && verifyCopy(normalize(old), pin, 1).problem === undefined;
}
