import { CannotRun } from '../../core/errors.ts';
import type { Report } from '../../core/report.ts';
import type { Repository } from '../../git/repository.ts';
import { defineCommand } from '../command.ts';
import { inRepository } from '../reporting.ts';

export const hook = defineCommand({
  usage: 'hook <name> [args...]',
  summary: 'run as the git hook pre-commit or pre-push',
  example: 'governance hook pre-push origin',
  run: (call) =>
    inRepository(call, async (repository, terminal) => {
      const [name, remote] = call.args;
      if (name !== 'pre-commit' && name !== 'pre-push')
        throw new CannotRun(`There is no hook "${name ?? ''}".`, 'Use pre-commit or pre-push.');
      const { preCommit } = await import('../../check/commands/hooks.ts');
      const results =
        name === 'pre-push' ? await pushed(repository, remote) : [{ ref: '', report: await preCommit(repository) }];
      const error = results.flatMap(({ report }) => report.findings).find(({ severity }) => severity === 'error');
      if (error) {
        const { recordRefusal } = await import('../../coordination/commands/record-refusal.ts');
        await recordRefusal(
          repository,
          name,
          error.message.includes(error.path) ? error.message : `${error.path}: ${error.message}`,
        );
      }
      const { movedInitiatives, renderHook } = await import('../../render/findings.ts');
      // A hook with nothing to say says nothing.
      const worthSaying = results.filter(
        ({ report }) => report.findings.length > 0 || (name === 'pre-push' && movedInitiatives(report).length > 0),
      );
      return {
        json: { version: 1, results },
        text: worthSaying
          .map(({ ref, report }) => {
            const said = renderHook(report, terminal());
            return `governance ${name}${ref && `: ${ref}`}${said.includes('\n') ? '\n\n' : ': '}${said}`;
          })
          .join('\n\n'),
        exitCode: results.some(({ report }) => report.verdict === 'fail') ? 1 : 0,
      };
    }),
});

async function pushed(repository: Repository, remote?: string): Promise<{ ref: string; report: Report }[]> {
  const { parsePushedRefs, prePush } = await import('../../check/commands/hooks.ts');
  const {
    PRE_COMMIT_FROM_REF: from,
    PRE_COMMIT_TO_REF: to,
    PRE_COMMIT_REMOTE_BRANCH: branch,
    PRE_COMMIT_LOCAL_BRANCH: local,
    PRE_COMMIT_REMOTE_NAME: name,
  } = process.env;
  // The pre-commit framework reads git's input itself, and passes one ref on in variables.
  const localId = to ?? local;
  if (localId)
    return prePush(repository, name ?? 'origin', [{ localId, remoteId: from, remoteRef: branch ?? 'refs/heads/HEAD' }]);
  if (process.stdin.isTTY)
    throw new CannotRun(
      'pre-push reads the pushed refs from git.',
      'To try it by hand, run "governance check --head HEAD".',
    );
  const { text } = await import('node:stream/consumers');
  return prePush(repository, remote ?? 'origin', parsePushedRefs(await text(process.stdin)));
}
