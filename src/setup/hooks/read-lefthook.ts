import { attempt } from '../../core/problem.ts';
import { statOf } from '../../git/writes.ts';
import { HOOKS } from '../hook-script.ts';
import type { Layer } from '../layer.ts';
import {
  LEFTHOOK_JOBS,
  LEFTHOOK_LOCAL_SETTINGS,
  LEFTHOOK_SETTINGS,
  hookConditions,
  jobIn,
  parseSettings,
  withJobs,
} from '../lefthook.ts';
import { copying, editing, packaged, textAt } from '../read-files.ts';

/** The team's settings and this user's own, as far as they exist. */
export const lefthookSettings = (root: string): string[] =>
  [LEFTHOOK_SETTINGS, LEFTHOOK_LOCAL_SETTINGS].flatMap((files) => files.find((file) => statOf(root, file)) ?? []);

/** `folder` is where git looks for hooks. */
export function lefthookPieces(root: string, folder: string, update: boolean): Partial<Layer>[] {
  const files = lefthookSettings(root);
  const [main = ''] = files;
  const read = (file: string): unknown => attempt(() => parseSettings(textAt(root, file) ?? '', file)).value;
  const isWiredByHand = HOOKS.every((hook) => jobIn(read(main), hook));
  const jobs = [
    { steps: copying(root, LEFTHOOK_JOBS, packaged('templates/lefthook.yml'), update) },
    editing(root, main, (text = '') => withJobs(text, main)),
  ];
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
