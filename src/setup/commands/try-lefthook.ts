import { fieldsOf, isText } from '../../agents/fields.ts';
import { attempt } from '../../core/problem.ts';
import { shellWord } from '../../core/text.ts';
import { textOfFile } from '../../git/disk.ts';
import { statOf } from '../../git/writes.ts';
import type { Hook } from '../hook-script.ts';
import { failing, failingWith, type Outcome } from '../layer.ts';
import { callsTool, hookConditions, jobIn, jobsIn, parseSettings, scriptOf, sourceFolderIn } from '../lefthook.ts';
import { tryFile, tryWhole, type Trial } from './trial.ts';

/** What npx says when it is kept from downloading a package. */
const NEEDS_DOWNLOAD = /ENOTCACHED|npx canceled due to missing packages/;

/** lefthook says what its merged settings are, and runs a single job on request. `entry` is the hook that it wrote. */
export async function tryLefthook(trial: Trial, entry: string, hook: Hook): Promise<Outcome | undefined> {
  // The hook's script knows where lefthook is installed.
  const script = textOfFile(entry) ?? '';
  const finder = script.replace(/^call_lefthook run .*\s*$(?![^])/m, 'call_lefthook "$@"');
  if (finder === script) return tryWhole(trial, hook, entry, 'its script is not as lefthook writes it');
  const version = await trial.run(finder, [entry, 'version']);
  const [, major] = /^(\d+)\.\d+\.\d+/m.exec(version.stdout) ?? [];
  if (NEEDS_DOWNLOAD.test(version.output))
    return tryWhole(trial, hook, entry, 'its script would have npx download lefthook');
  if (major === undefined)
    return failing(
      `lefthook does not run: ${version.output || 'it is switched off.'}`,
      'Unset LEFTHOOK. Put lefthook on the PATH, or run "lefthook install --force" with a version 2 that stays installed, such as that of the first worktree.',
    );

  // The option that asks for JSON differs between versions.
  const dump = await trial.run(finder, [entry, 'dump']);
  const settings = attempt(() => parseSettings(dump.stdout, 'dump.yml')).value;
  const own = fieldsOf(settings)[hook];
  const [condition] = hookConditions({ [hook]: own }, "lefthook's merged settings");
  if (condition) return failingWith(condition);
  const job = jobIn(settings, hook);
  if (!job)
    return failing(
      `lefthook's merged settings have no ${hook} job that calls this tool.`,
      'To see them, run "lefthook dump". Git must not ignore the file that has the job.',
    );
  const folder = sourceFolderIn([settings]);
  if (job.isScript && !statOf(trial.root, scriptOf(folder, hook)))
    return failing(
      `lefthook looks for ${scriptOf(folder, hook)}, which is missing.`,
      `If git ignores it, run "git add --force ${shellWord(scriptOf(folder, hook))}". Otherwise set "source_dir" to ${folder} in its main settings, and run: governance init`,
    );
  if (Number(major) < 2) return tryWhole(trial, hook, entry, 'before version 2, lefthook cannot run one job alone');
  if (!isText(job.name)) return tryWhole(trial, hook, entry, 'its job has no name');
  if (fieldsOf(own).setup !== undefined)
    return tryWhole(trial, hook, entry, 'lefthook would run your "setup" commands too');
  if (jobsIn(settings, hook).some((other) => other.name === job.name && !callsTool(other, hook)))
    return tryWhole(trial, hook, entry, `another of its jobs is also named ${job.name}`);
  const outcome = await tryFile(
    trial,
    hook,
    entry,
    '--job',
    job.name,
    '--skip-lfs',
    '--no-auto-install',
    '--no-stage-fixed',
  );
  if (!job.isScript || !outcome?.message.includes('no job matching')) return outcome;
  return failing(
    `lefthook skips the ${hook} job "${job.name}".`,
    'Take it out of LEFTHOOK_EXCLUDE and of "exclude_tags", and give it no "skip" or "only". To see all the settings, run: lefthook dump',
  );
}
