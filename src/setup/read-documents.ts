import path from 'node:path';
import manifest from '../../package.json' with { type: 'json' };
import { entriesIn } from '../git/disk.ts';
import type { Repository } from '../git/repository.ts';
import { statOf } from '../git/writes.ts';
import { TOOL_FOLDER } from '../policy/gate.ts';
import { POLICY_PATH, type Policy } from '../policy/policy.ts';
import { layer, type Layer } from './layer.ts';
import { creating, editing, packaged, removing } from './read-files.ts';
import type { SetupOptions } from './read-setup.ts';
import { IMPORT_RULESET, RULESET_PATH } from './ruleset.ts';

const SCHEMA = 'schemas/policy.schema.json';
const SCHEMA_COMMENT = '# yaml-language-server: $schema=';

const namesIn = (directory: string): string[] => entriesIn(directory).map(({ name }) => name);

/** The comment that shows editors the policy's schema, if that is to be had without a copy. `uses` names the Action. */
function schemaLine(root: string, uses = ''): string {
  const installed = `node_modules/${manifest.name}/${SCHEMA}`;
  if (statOf(root, installed)) return `${SCHEMA_COMMENT}../${installed}\n`;
  const [, repository, ref] = /^(\w[^/]*\/[^/]+)@(.+)$/.exec(uses) ?? [];
  return ref ? `${SCHEMA_COMMENT}https://raw.githubusercontent.com/${repository}/${ref}/${SCHEMA}\n` : '';
}

/** Earlier versions copied the schema into the repository. */
function withoutSchemaCopy(root: string, uses?: string): Partial<Layer> {
  const link = /^(\uFEFF?)# yaml-language-server: \$schema=(?:\.\/)?governance\/policy\.schema\.json(\r?\n)/m;
  const { steps, faults } = editing(root, POLICY_PATH, (text = '') =>
    text.replace(link, (_, mark: string, eol: string) => mark + schemaLine(root, uses).replace('\n', eol)),
  );
  return faults.length > 0 ? {} : { steps: [...steps, ...removing(root, `${TOOL_FOLDER}/policy.schema.json`)] };
}

export function policyLayer(
  { root }: Repository,
  policy: Policy,
  { solo, update }: SetupOptions,
  uses?: string,
): Layer {
  const starter = schemaLine(root, uses) + packaged('templates/governance.yml');
  const steps = creating(root, POLICY_PATH, () =>
    starter.replace('allow_author: false', () => `allow_author: ${String(Boolean(solo))}`),
  );
  const soloNote =
    steps.length > 0 || policy.approval.allow_author
      ? 'You approve your own pull requests, with a review whose body is /approve.'
      : `${POLICY_PATH} was kept. To approve your own pull requests, set governance.approval.allow_author there.`;
  return layer(
    'policy',
    `${POLICY_PATH} is valid.`,
    update && steps.length === 0 ? withoutSchemaCopy(root, uses) : {},
    {
      steps,
      notes: solo ? [`${soloNote} That cannot tell you from an agent that holds your login.`] : [],
    },
  );
}

export function documentLayer({ root }: Repository, { document, initiatives }: Policy): Layer {
  // On macOS and Windows, a second file that differs only in letter case cannot be checked out.
  const exists = namesIn(path.join(root, path.dirname(document))).some(
    (name) => name.toLowerCase() === path.basename(document).toLowerCase(),
  );
  const values: Partial<Record<string, string>> = {
    date: new Date().toISOString().slice(0, 10),
    document,
    initiatives,
  };
  const starter = (): string =>
    packaged('templates/GOVERNANCE.md').replace(/\{\{(\w+)\}\}/g, (_, key: string) => values[key] ?? '');
  return layer('document', `${document} passes its rules.`, {
    steps: exists ? [] : creating(root, document, starter),
    notes: exists ? [] : [`Make ${document} your own before it lands. After that it changes through proposals.`],
  });
}

export function rulesetLayer({ root }: Repository, { approval }: Policy, { solo = false }: SetupOptions): Layer {
  // GitHub takes no review from a pull request's author, so a lone maintainer has no code owner to ask.
  const byOwner = String(!solo && !approval.allow_author);
  const steps = creating(root, RULESET_PATH, () =>
    packaged('templates/ruleset.json').replace(/(?<="require_code_owner_review": )true/, byOwner),
  );
  const note = `Once this has landed, have GitHub require the status "governance". ${IMPORT_RULESET}`;
  return layer('ruleset', `${RULESET_PATH} is ready to import.`, { steps, notes: steps.length > 0 ? [note] : [] });
}
