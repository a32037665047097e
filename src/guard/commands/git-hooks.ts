import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { preCommit, prePush, type PushedRef } from '../../check/commands/hooks.ts';
import { Refusal } from '../../core/errors.ts';
import type { Report } from '../../core/report.ts';
import { linesOf } from '../../core/text.ts';
import { Git } from '../../git/git.ts';
import { Repository } from '../../git/repository.ts';
import { renderCheck } from '../../render/findings.ts';
import type { GitCommand } from '../tool-call.ts';

type Push = GitCommand & { verb: 'push' };

const WHY = 'Git runs no hooks in this shell, so the guard makes their checks before the command starts';

/**
 * Makes the checks of pre-commit and pre-push for commands that will run without them. The commands are played through
 * on a copy of the index, and a commit that is to be pushed is made with no ref on it. Gives the lesser findings.
 */
export async function runHookChecks(location: string[], commands: readonly GitCommand[]): Promise<string[]> {
  const folder = fs.mkdtempSync(path.join(os.tmpdir(), 'governance-index-'));
  const [real, copy] = [`${location[1] ?? ''}/index`, `${folder}/index`];
  if (fs.existsSync(real)) fs.cpSync(real, copy, { preserveTimestamps: true });
  process.env.GIT_INDEX_FILE = copy;
  const repository = new Repository(location);
  try {
    return await playThrough(repository, commands);
  } finally {
    delete process.env.GIT_INDEX_FILE;
    repository.cache.save();
    fs.rmSync(folder, { recursive: true, force: true });
  }
}

async function playThrough(repository: Repository, commands: readonly GitCommand[]): Promise<string[]> {
  const advice: string[] = [];
  const judge = (hook: string, report: Report, { foreseen }: GitCommand): void => {
    const text = `governance ${hook}\n\n${renderCheck(report, { colour: false })}`;
    const apart = foreseen ? '' : ' If the commands before it mend this, run them first, on their own.';
    if (report.verdict === 'fail')
      throw new Refusal(text, `Mend that, then run the command again. No part of it has run.${apart}`);
    if (report.findings.length > 0) advice.push(text);
  };
  /** What HEAD will be after the commits so far. Null if that cannot be told. */
  let head: string | null = 'HEAD';
  for (const [index, command] of commands.entries()) {
    const git = new Git(command.directory);
    if (command.verb === 'add') await git.ask(['add', ...command.args], { env: { GIT_EDITOR: 'true' } });
    if (command.verb === 'commit') {
      if (command.only) await git.ask(['read-tree', head ?? 'HEAD']);
      if (command.all || command.paths.length > 0) await git.ask(['add', '--update', '--', ...command.paths]);
      judge('pre-commit', await preCommit(repository), command);
      const isPushed = commands.slice(index).some(({ verb }) => verb === 'push');
      head = isPushed && head && command.foreseen ? await commitOn(git, head, command.message) : null;
    }
    if (command.verb !== 'push') continue;
    if (command.script !== undefined) {
      throw new Refusal(
        `${WHY}, and it cannot tell what ${command.script} would push.`,
        'Do its steps without the push, then run "git push" on its own. Or ask a person to run it.',
      );
    }
    if (!head || !commands.slice(0, index + 1).every(({ foreseen }) => foreseen)) {
      throw new Refusal(
        `${WHY}, and it cannot tell what this would push.`,
        'Run the commands before "git push" first. Then run it on its own, with its folder and branch written out.',
      );
    }
    const [remote, refs] = await pushedBy(git, command, head);
    for (const { ref, report } of await prePush(repository, remote, refs)) judge(`pre-push: ${ref}`, report, command);
  }
  return advice;
}

async function commitOn(git: Git, head: string, message?: string): Promise<string | null> {
  const [tree, parents] = [
    await git.ask(['write-tree']),
    await git.ask(['rev-parse', '--revs-only', head, 'MERGE_HEAD']),
  ];
  if (tree === undefined || message === undefined) return null;
  const options = linesOf(parents ?? '').flatMap((parent) => ['-p', parent]);
  const env = Object.fromEntries(Object.entries(process.env).filter(([name]) => /^GIT_(AUTHOR|COMMITTER)_/.test(name)));
  return (await git.ask(['commit-tree', ...options, tree], { input: message, env })) ?? null;
}

/** What git would hand to pre-push, with the remote's refs as they were last fetched. */
async function pushedBy(git: Git, push: Push, head: string): Promise<[remote: string, refs: PushedRef[]]> {
  const format = '--format=%(HEAD)%00%(refname)%00%(objectname)%00%(push:remotename)%00%(push)';
  const refs = linesOf(await git.text(['for-each-ref', format])).map((line) => {
    const [mark, name = '', id = '', remote, tracked] = line.split('\0');
    return { isCurrent: mark === '*', name, id, remote, tracked };
  });
  const current = refs.find(({ isCurrent }) => isCurrent);
  const remote = push.remote ?? (current?.remote || 'origin');
  const tracking = `refs/remotes/${remote}/`;
  const usual = current?.tracked?.startsWith(tracking) ? `HEAD:${current.tracked.slice(tracking.length)}` : 'HEAD';
  const pushed: PushedRef[] = [];
  for (const refspec of push.refspecs.length > 0 ? push.refspecs : [usual]) {
    const [source = '', target] = refspec.replace(/^\+/, '').split(':');
    const matching = source.endsWith('*') ? refs.filter(({ name }) => name.startsWith(source.slice(0, -1))) : undefined;
    for (const typed of matching?.map(({ name }) => name) ?? (source === '' ? [] : [source])) {
      const isHead = typed === 'HEAD' || typed === '@';
      const ref = isHead
        ? current
        : refs.find(({ name }) => ['', 'refs/', 'refs/heads/', 'refs/tags/'].some((start) => name === start + typed));
      const named = (matching ? undefined : target) ?? ref?.name ?? 'HEAD';
      const remoteRef = named.startsWith('refs/') ? named : `refs/heads/${named}`;
      const remoteId = refs.find(
        ({ name }) => name === remoteRef.replace('refs/heads/', tracking) && name !== remoteRef,
      )?.id;
      const local = isHead || ref?.isCurrent ? head : (ref?.id ?? typed.replace(/^(HEAD|@)(?=[~^])/, head));
      const localId = await git.ask(['rev-parse', '--verify', '--end-of-options', local]);
      if (localId) pushed.push({ localId, remoteRef, remoteId });
    }
  }
  return [remote, pushed];
}
