import { nearest } from '../../core/nearest.ts';
import { repoPath } from '../../core/paths.ts';
import { Unreadable, attempt, type Parsed } from '../../core/problem.ts';
import { clip, normalize } from '../../core/text.ts';
import { entriesOf, textOf, type YamlEntry, type YamlNode } from '../../markdown/yaml-node.ts';
import { parseYaml } from '../../markdown/yaml.ts';
import { unquoted } from '../lists.ts';
import { POLICY_PATH } from '../policy.ts';

/** Where the policy that is extended lies. */
export interface PolicySource {
  /** OWNER/REPO on GitHub, or a git URL. */
  repository: string;
  ref: string;
  path: string;
}

const KEYS = ['repository', 'ref', 'path'];
const ON_GITHUB = /^\w[\w-]*\/[\w.-]+$/;
/** Only transports that run no command of the URL's choosing. */
const GIT_URL = /^((https?|ssh|git|file):\/\/[^\s-]|\w[\w.-]*@\w[\w.-]*:[^\s:-])\P{Cc}*$/u;
const HAS_SECRET = /^(https?:\/\/[^/]*@|\w+:\/\/[^/]*:[^/]*@)/;
const REF = /^(?!.*(\.\.|\/\/|[/.]$))[\p{L}\p{N}_][\p{L}\p{N}_./+@-]*$/u;

export const sourceName = ({ repository, ref, path }: PolicySource): string =>
  `${repository}@${ref}${path === POLICY_PATH ? '' : ` (${path})`}`;

/** `server` is GitHub's address, which differs on Enterprise Server. */
export const urlOf = ({ repository }: PolicySource, server: string): string =>
  ON_GITHUB.test(repository) ? `${server}/${repository}` : repository;

export const extendsEntry = (root: YamlNode | undefined): YamlEntry | undefined =>
  entriesOf(root).find(({ key }) => unquoted(key) === 'extends');

function refuse({ line }: { line: number }, message: string, fix: string): never {
  throw new Unreadable({ line, message, fix });
}

/** Reads `extends` in either form. Throws `Unreadable`. */
export function parseSource(entry: YamlEntry): PolicySource {
  if (entry.value.kind === 'list')
    refuse(entry, 'A policy extends one other, and "extends" is a list.', 'Write "extends: OWNER/REPO@REF".');
  const fields = entry.value.kind === 'map' ? longForm(entry.value) : shortForm(entry);
  const field = (key: string): { text: string; line: number } => fields[key] ?? { text: '', line: entry.line };
  const [repository, ref, typed] = [field('repository'), field('ref'), field('path')];
  if (HAS_SECRET.test(repository.text))
    refuse(
      repository,
      "The repository's URL holds a login or a password.",
      "Take that out. Git's own credentials are used.",
    );
  if (!ON_GITHUB.test(repository.text) && !GIT_URL.test(repository.text)) {
    const fix =
      'Write "extends: OWNER/REPO@REF", or "extends: { repository: URL, ref: REF }" with an https, ssh, git or file URL.';
    refuse(
      repository,
      `"extends" names no repository${repository.text && ` in "${clip(repository.text, 100)}"`}.`,
      fix,
    );
  }
  if (!REF.test(ref.text)) {
    const form =
      ON_GITHUB.test(repository.text) && !fields.path
        ? `${repository.text}@main`
        : `{ repository: '${repository.text}', ref: main }`;
    refuse(
      ref,
      ref.text
        ? `"${clip(ref.text, 100)}" is not a branch, tag or commit.`
        : '"extends" names no branch, tag or commit.',
      `Write it as in "extends: ${form}".`,
    );
  }
  const path = typed.text === '' ? POLICY_PATH : repoPath(typed.text);
  if (!path)
    refuse(
      typed,
      `"${clip(typed.text, 100)}" is not a path inside that repository.`,
      `Write it from the root, such as ${POLICY_PATH}.`,
    );
  return { repository: repository.text, ref: ref.text, path };
}

type Fields = Partial<Record<string, { text: string; line: number }>>;

function shortForm({ value, line }: YamlEntry): Fields {
  const text = unquoted(textOf(value) ?? '');
  const [, repository = text, ref = ''] = /^([^@:]+\/[^@:]+)@(.*)$/.exec(text) ?? [];
  return { repository: { text: repository, line }, ref: { text: ref, line } };
}

function longForm(node: YamlNode): Fields {
  const fields: Fields = {};
  for (const { key: typed, line, value } of entriesOf(node)) {
    const key = unquoted(typed);
    if (!KEYS.includes(key)) {
      const meant = /^(branch|tag|commit)$/.test(key)
        ? 'ref'
        : /^(url|repo)$/.test(key)
          ? 'repository'
          : nearest(key, KEYS);
      refuse(
        { line },
        `Unknown key "extends.${clip(key, 100)}".`,
        `The nearest known key is "${meant ?? ''}". Allowed here: repository, ref or path.`,
      );
    }
    if (value.kind !== 'scalar') refuse({ line }, `"extends.${key}" takes one value.`, 'Write it with no brackets.');
    fields[key] = { text: unquoted(value.text ?? ''), line };
  }
  return fields;
}

/** What a policy's text extends. It answers also while the pinned copy is missing, and the policy is thus not valid. */
export const sourceIn = (policy: string): Parsed<PolicySource | undefined> =>
  attempt(() => {
    const entry = extendsEntry(parseYaml(normalize(policy)));
    return entry && parseSource(entry);
  });
