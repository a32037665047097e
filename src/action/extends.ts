import * as core from '@actions/core';
import { rules } from '../../rules/index.ts';
import { UserError } from '../core/errors.ts';
import { readTexts } from '../git/parsed-files.ts';
import { newerCopy } from '../policy/extends/read-source.ts';
import { COPY_PATH } from '../policy/policy.ts';
import { policyIn } from '../policy/read-policy.ts';
import { text } from '../render/escape.ts';
import { inert, writeSummary } from './log.ts';
import type { Run } from './run.ts';

/** Says so if the pinned copy at the run's commit is behind the policy that it extends, or if that cannot be told. */
export async function noteNewerPolicy({ repository, commit }: Run, server: string): Promise<void> {
  const file = policyIn(await repository.snapshot(commit));
  if (!file?.copy) return;
  const textOf = await readTexts(repository, [file, file.copy]);
  const note = await newerCopy(textOf(file).value ?? '', textOf(file.copy).value, { server }, rules).then(
    (copy) =>
      copy &&
      `${COPY_PATH} is behind the policy that it is a copy of. Run "governance init --update", and land the new copy.`,
    (error: unknown) => {
      if (!(error instanceof UserError)) throw error;
      return `${COPY_PATH} may be behind. ${error.message.replaceAll('\n', ' ')} ${error.fix}`;
    },
  );
  if (!note) return;
  core.notice(inert(note), { title: 'The extended policy', file: COPY_PATH });
  await writeSummary(`\n> [!NOTE]\n> ${text(note)}\n`);
}
