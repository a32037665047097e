import path from 'node:path';
import manifest from '../../package.json' with { type: 'json' };
import { CannotRun } from '../core/errors.ts';
import { attempt } from '../core/problem.ts';
import { entriesIn, textOfFile } from '../git/disk.ts';
import { Git } from '../git/git.ts';
import { packageRoot } from '../git/package-root.ts';
import type { Repository } from '../git/repository.ts';
import { statOf } from '../git/writes.ts';
import { TOOL_FOLDER, WORKFLOWS, WORKFLOW_PREFIX, runsAction } from '../policy/gate.ts';
import { POLICY_PATH, type Policy } from '../policy/policy.ts';
import { actionRefOf, isActionRef } from './action-ref.ts';
import { layer, type SetupStep, type Fault, type Layer } from './layer.ts';
import { copying, creating, packaged, textAt } from './read-files.ts';
import type { SetupOptions } from './read-setup.ts';
import { IMPORT_RULESET, RULESET_PATH } from './ruleset.ts';
import { settingAt } from './settings.ts';

const LOCAL_ACTION = `./${TOOL_FOLDER}`;

const namesIn = (directory: string): string[] => entriesIn(directory).map(({ name }) => name);

export function policyLayer({ root }: Repository, policy: Policy, { solo, update = false }: SetupOptions): Layer {
  const starter = packaged('templates/governance.yml');
  const steps = creating(root, POLICY_PATH, () =>
    starter.replace('allow_author: false', `allow_author: ${String(Boolean(solo))}`),
  );
  const schema = `${TOOL_FOLDER}/policy.schema.json`;
  const linked = steps.length > 0 || (textAt(root, POLICY_PATH) ?? '').includes('./governance/policy.schema.json');
  const soloNote =
    steps.length > 0 || policy.approval.allow_author
      ? 'You approve your own pull requests, with a review whose body is /approve.'
      : `${POLICY_PATH} was kept. To approve your own pull requests, set governance.approval.allow_author there.`;
  return layer('policy', `${POLICY_PATH} is valid.`, {
    steps: [...steps, ...(linked ? copying(root, schema, packaged('schemas/policy.schema.json'), update) : [])],
    notes: solo ? [`${soloNote} That cannot tell you from an agent that holds your login.`] : [],
  });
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

const idle = (file: string): Fault => ({
  message: `${file} does not run the Action on pull requests.`,
  fix: 'Delete it, then run: governance init',
});

export async function workflowLayer({ root }: Repository, { action, update = false }: SetupOptions): Promise<Layer> {
  if (action !== undefined && !isActionRef(action))
    throw new CannotRun(`"${action}" does not name an Action.`, 'Give --action as owner/repo@ref.');
  const existing = namesIn(path.join(root, WORKFLOWS))
    .map((name) => ({ file: `${WORKFLOWS}/${name}`, text: textAt(root, `${WORKFLOWS}/${name}`) ?? '' }))
    .filter(({ file, text }) => /\.ya?ml$/.test(file) && runsAction(file, text));
  const found = existing.find(({ text }) => /^[^#\n]*\bpull_request\b/m.test(text)) ?? existing[0];
  if (found) {
    const runs = /^[^#\n]*\bpull_request\b/m.test(found.text) && !found.text.includes('OWNER/governance-reviewer@REF');
    return layer('workflow', `${found.file} runs on pull requests.`, {
      steps: existing.some(({ text }) => text.includes(LOCAL_ACTION)) ? actionCopy(root, update) : [],
      faults: runs ? [] : [idle(found.file)],
      notes: action === undefined ? [] : [`${found.file} was kept. To use ${action}, change its "uses:" line.`],
    });
  }
  const uses = action ?? dependencyRef(root) ?? (await checkoutRef()) ?? LOCAL_ACTION;
  const file = `${WORKFLOW_PREFIX}${statOf(root, `${WORKFLOW_PREFIX}.yml`) ? '-reviewer' : ''}.yml`;
  const text = (): string =>
    packaged('examples/workflows/governance.yml').replace('OWNER/governance-reviewer@REF', uses);
  return layer('workflow', `${file} runs on pull requests.`, {
    steps: [...creating(root, file, text), ...(uses === LOCAL_ACTION ? actionCopy(root, update) : [])],
    faults: statOf(root, file) ? [idle(file)] : [],
    notes: ['A pull request runs its own copy of the workflow, so have CODEOWNERS cover /.github/.'],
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

/** The Action as a folder of the repository. It has no `dist/`, which most repositories ignore. */
const actionCopy = (root: string, update: boolean): SetupStep[] =>
  Object.entries({
    'action.yml': packaged('action.yml').replace('dist/action/', ''),
    'index.cjs': packaged('dist/action/index.cjs'),
    'licences.txt': `${packaged('LICENSE')}\n${packaged('dist/licences.txt')}`,
  }).flatMap(([name, text]) => copying(root, `${TOOL_FOLDER}/${name}`, text, update));

/** Where the repository gets this package from, if that is GitHub. The lock file has the exact commit. */
function dependencyRef(root: string): string | undefined {
  const places: [string, ...string[]][] = [
    ['package-lock.json', 'packages', `node_modules/${manifest.name}`, 'resolved'],
    ['package.json', 'devDependencies', manifest.name],
    ['package.json', 'dependencies', manifest.name],
  ];
  // A lock file is often past the size limit that `textAt` has.
  const whole = (file: string): string => textOfFile(path.join(root, file)) ?? '';
  return places
    .map(([file, ...keys]) => attempt(() => settingAt(whole(file), keys)).value)
    .map((source) => (typeof source === 'string' ? actionRefOf(source) : undefined))
    .find(Boolean);
}

/** The commit that this copy is a clone of, if its origin on GitHub has it. */
async function checkoutRef(): Promise<string | undefined> {
  if (!statOf(packageRoot(), '.git')) return undefined;
  const git = new Git(packageRoot());
  const [origin, commit, holders] = await Promise.all([
    git.ask(['remote', 'get-url', 'origin']),
    git.ask(['rev-parse', 'HEAD']),
    git.ask(['for-each-ref', '--contains', 'HEAD', 'refs/remotes/origin']),
  ]);
  return origin?.includes('github.com') && commit && holders ? actionRefOf(`${origin}#${commit}`) : undefined;
}
