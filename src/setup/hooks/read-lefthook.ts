import path from 'node:path';
import { isText } from '../../agents/fields.ts';
import { repoPath } from '../../core/paths.ts';
import { attempt } from '../../core/problem.ts';
import { linesOf } from '../../core/text.ts';
import { statOf } from '../../git/writes.ts';
import { HOOKS, type Hook } from '../hook-script.ts';
import type { Layer, SetupStep } from '../layer.ts';
import {
  LEFTHOOK_JOBS,
  LEFTHOOK_LOCAL_SETTINGS,
  LEFTHOOK_SETTINGS,
  extendsIn,
  hookConditions,
  jobIn,
  parseSettings,
  scriptFor,
  scriptOf,
  sourceFolderIn,
  withJobs,
} from '../lefthook.ts';
import { copying, editing, packaged, textAt } from '../read-files.ts';
import { isExecutable } from './read-plain-hooks.ts';

/** The team's settings and this user's own, as far as they exist. */
export const lefthookSettings = (root: string): string[] =>
  [LEFTHOOK_SETTINGS, LEFTHOOK_LOCAL_SETTINGS].flatMap((files) => files.find((file) => statOf(root, file)) ?? []);

const settingsIn = (root: string, file: string): unknown =>
  attempt(() => parseSettings(textAt(root, file) ?? '', file)).value;

/** Where lefthook looks for this tool's script, by the team's settings and those that they extend. */
export function lefthookScript(root: string, hook: Hook): string {
  const [main = ''] = lefthookSettings(root);
  const extended = attempt(() => extendsIn(textAt(root, main) ?? '', main)).value ?? [];
  const folder = sourceFolderIn([main, ...extended.filter(isText)].map((file) => settingsIn(root, file)));
  return scriptOf(folder, hook);
}

/** The jobs of an earlier version were commands, which need no script. */
function scriptSteps(root: string, update: boolean): SetupStep[] {
  const present = settingsIn(root, LEFTHOOK_JOBS);
  return HOOKS.flatMap((hook) => {
    const [job, file] = [jobIn(present, hook), repoPath(lefthookScript(root, hook))];
    if (file === undefined || (job && !job.isScript && !update)) return [];
    // lefthook would otherwise change its mode on the first run.
    return copying(root, file, scriptFor(hook), update).map((step) => ({ ...step, executable: true }));
  });
}

/** lefthook runs Git LFS itself, so that hook may be replaced, as may this tool's. */
function isTeamsOwn(root: string, file: string): boolean {
  if (!statOf(root, file) || !isExecutable(path.join(root, file))) return false;
  const text = textAt(root, file);
  const isReplaceable = (line: string): boolean => /^\s*(#|$)|git.lfs|governance.r(un|efs)|END_OF_REFS/.test(line);
  return text === undefined || !(text.includes('lefthook') || linesOf(text).every(isReplaceable));
}

/** `folder` is where git looks for hooks. */
export function lefthookPieces(root: string, folder: string, update: boolean): Partial<Layer>[] {
  const files = lefthookSettings(root);
  const [main = ''] = files;
  const read = (file: string): unknown => settingsIn(root, file);
  const isWiredByHand = HOOKS.every((hook) => jobIn(read(main), hook));
  const jobs = [
    { steps: copying(root, LEFTHOOK_JOBS, packaged('templates/lefthook.yml'), update) },
    { steps: scriptSteps(root, update) },
    editing(root, main, (text = '') => withJobs(text, main)),
  ];
  const displaced = HOOKS.map((hook) => `${folder}/${hook}`).filter((file) => isTeamsOwn(root, file));
  if (displaced.length > 0 && jobs.some(({ steps }) => steps.length > 0)) {
    const faults = displaced.map((file) => ({
      message: `${main} was left alone, because lefthook would then replace ${file} and no longer run it.`,
      fix: `Make that hook a job in ${main}, delete the file, and run: governance init`,
    }));
    return [{ faults }];
  }
  const absent = HOOKS.filter((hook) => !textAt(root, `${folder}/${hook}`)?.includes('lefthook'));
  const uninstalled = {
    message: `lefthook has not installed ${absent.join(' and ')} in this clone.`,
    fix: `Run: ${statOf(root, 'node_modules/.bin/lefthook') ? 'npx ' : ''}lefthook install`,
  };
  return [
    ...(isWiredByHand ? [] : jobs),
    { faults: files.flatMap((file) => hookConditions(read(file), file)) },
    { faults: absent.length > 0 ? [uninstalled] : [] },
  ];
}
