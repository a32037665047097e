import path from 'node:path';
import { CannotRun } from '../core/errors.ts';
import { attempt } from '../core/problem.ts';
import { listOf } from '../core/text.ts';
import { entriesIn } from '../git/disk.ts';
import type { Repository } from '../git/repository.ts';
import { statOf } from '../git/writes.ts';
import { parseYaml } from '../markdown/yaml.ts';
import { TOOL_FOLDER, WORKFLOWS, WORKFLOW_PREFIX, runsAction } from '../policy/gate.ts';
import { isActionRef } from './action-ref.ts';
import { layer, type Fault, type Layer } from './layer.ts';
import { LOCAL_ACTION, actionCopy, knownActionRef } from './read-action.ts';
import { editing, packaged, textAt } from './read-files.ts';
import type { SetupOptions } from './read-setup.ts';
import { inYamlStyle, type Style } from './style.ts';
import {
  PLACEHOLDER,
  actionOf,
  follows,
  forksWorkflow,
  nameOf,
  runsOn,
  withCondition,
  withEvents,
  type Workflow,
} from './workflows.ts';

const FORKS = `${WORKFLOW_PREFIX}-forks.yml`;

const workflowOf = (file: string, text: string): Workflow => ({
  file,
  text,
  root: attempt(() => parseYaml(text)).value,
});

export const workflowsIn = (root: string): Workflow[] =>
  entriesIn(path.join(root, WORKFLOWS))
    .map(({ name }) => ({ file: `${WORKFLOWS}/${name}`, text: textAt(root, `${WORKFLOWS}/${name}`) ?? '' }))
    .filter(({ file, text }) => /\.ya?ml$/.test(file) && runsAction(file, text))
    .map(({ file, text }) => workflowOf(file, text));

const idle = (file: string, event = 'pull requests'): Fault => ({
  message: `${file} does not run the Action on ${event}.`,
  fix: 'Repair it. Or delete it, then run: governance init',
});

/** Also says where the workflows get the Action. */
export async function workflowLayer(
  repository: Repository,
  { action, update = false }: SetupOptions,
  style: Style,
): Promise<Layer & { uses?: string }> {
  const { root } = repository;
  if (action !== undefined && !isActionRef(action))
    throw new CannotRun(`"${action}" does not name an Action.`, 'Give --action as owner/repo@ref.');
  const example = packaged('examples/workflows/governance.yml');
  const layOut = (yaml: string): string => inYamlStyle(yaml, style);
  const pieces: Partial<Layer>[] = [];

  const workflows = workflowsIn(root).map((found) => {
    if (!update || !found.root) return found;
    const edit = editing(root, found.file, (before = '') => {
      const text = action === undefined ? before : withAction(before, action);
      return runsOn(found, 'pull_request') ? withCondition(withEvents(text, example), example) : text;
    });
    pieces.push(edit);
    const [step] = edit.steps;
    return step?.kind === 'write' ? workflowOf(found.file, step.text) : found;
  });

  let main = workflows.find((one) => runsOn(one, 'pull_request'));
  if (!main) {
    const broken = workflows.find((one) => !one.root);
    const file = `${WORKFLOW_PREFIX}${statOf(root, `${WORKFLOW_PREFIX}.yml`) ? '-reviewer' : ''}.yml`;
    const taken = broken?.file ?? workflows.find((one) => one.file === `${WORKFLOW_PREFIX}.yml`)?.file;
    if (taken ?? statOf(root, file)) return layer('workflow', '', ...pieces, { faults: [idle(taken ?? file)] });
    const uses = action ?? workflows.map(actionOf).find(Boolean) ?? (await knownActionRef(root)) ?? LOCAL_ACTION;
    main = workflowOf(file, layOut(withEvents(example, example)).replace(PLACEHOLDER, uses));
    workflows.push(main);
    pieces.push(created(main), { notes: await notesOnNew(repository, uses) });
  }

  const uses = actionOf(main);
  if (uses === PLACEHOLDER) return layer('workflow', '', { faults: [idle(main.file)] });
  if (action !== undefined && uses !== action)
    pieces.push({ notes: [`${main.file} was kept. To use ${action} there, add --update.`] });
  if (update && action === undefined)
    pieces.push({ notes: notesOnVersion(main.file, uses, await knownActionRef(root)) });
  const isCopied = workflows.some(({ text }) => new RegExp(`uses:.*${LOCAL_ACTION}(?![\\w.-])`).test(text));
  const summary = `${main.file} runs on pull requests, and those of forks get a status too.`;
  const steps = actionCopy(root, isCopied, update);
  pieces.push(forForks(root, main, workflows, layOut), { steps });
  return { ...layer('workflow', summary, ...pieces), uses };
}

/** The team may have chosen the version of the Action, so an update only says that it differs from this command's. */
const notesOnVersion = (file: string, uses = '', known = uses): string[] =>
  known !== uses && known.split('@')[0] === uses.split('@')[0]
    ? [
        `${file} runs ${uses}, which may be another version. For this one, run: governance init --update --action ${known}`,
      ]
    : [];

const withAction = (text: string, action: string): string =>
  text.replaceAll(actionOf(workflowOf('', text)) ?? PLACEHOLDER, (uses, offset: number) =>
    /uses: *["']?$/.test(text.slice(Math.max(0, offset - 12), offset)) ? action : uses,
  );

const created = ({ file, text }: Workflow, lack?: string): Partial<Layer> => ({
  steps: [{ kind: 'write', path: file, text, existed: false, verbatim: true, lack }],
});

/** The run of a fork's pull request cannot write, so a second workflow follows it and sets the status. */
function forForks(
  root: string,
  main: Workflow,
  workflows: readonly Workflow[],
  layOut: (yaml: string) => string,
): Partial<Layer> {
  const followers = workflows.filter((one) => runsOn(one, 'workflow_run'));
  if (followers.some((one) => follows(one, main))) return {};
  const [follower] = followers;
  if (follower) {
    const message = `${follower.file} does not follow the workflow "${nameOf(main)}", so pull requests from forks get no status.`;
    return { faults: [{ message, fix: `Under "workflow_run", write: workflows: [${JSON.stringify(nameOf(main))}]` }] };
  }
  if (statOf(root, FORKS)) return { faults: [idle(FORKS, 'the pull requests of forks')] };
  const { text, left } = forksWorkflow(packaged('examples/workflows/governance-forks.yml'), main, layOut);
  const keys = listOf(left.map((key) => `"${key}"`));
  return {
    ...created({ file: FORKS, text }, `Pull requests from forks get no status, because ${FORKS} is missing.`),
    notes: left.length > 0 ? [`Copy ${keys} from ${main.file} to ${FORKS}, with the steps that it needs.`] : [],
  };
}

async function notesOnNew({ git }: Repository, uses: string): Promise<string[]> {
  const origin = (await git.ask(['remote', 'get-url', 'origin'])) ?? '';
  const host = /^(?:\w+:\/\/)?(?:[^@/]+@)?([\w-]+(?:\.[\w-]+)+)[:/]/.exec(origin)?.[1];
  const copied = `The Action is copied into ${TOOL_FOLDER}, since no repository on GitHub is known to hold it. To do without that copy, run: governance init --update --action OWNER/REPO@REF`;
  return [
    ...(uses === LOCAL_ACTION ? [copied] : []),
    'A pull request runs its own copy of the workflow, so have CODEOWNERS cover /.github/.',
    ...(host === undefined || /(^|\.)(github|ghe)\.com$/i.test(host)
      ? []
      : [`If ${host} is a GitHub Enterprise Server, set "runs-on" in both workflows to a runner of your own.`]),
  ];
}
