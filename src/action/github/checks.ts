import * as z from 'zod/mini';
import { clip } from '../../core/text.ts';
import { NOW, ONCE, PAGE, listAll, type GitHub } from './client.ts';

const STATUS = z.object({
  id: z.number(),
  context: z.string(),
  state: z.enum(['pending', 'success', 'failure', 'error']),
  description: z.nullish(z.string()),
  target_url: z.nullish(z.string()),
});

/** A status that has been set. A later one has a higher id. */
export type SetStatus = z.infer<typeof STATUS>;
export type Status = Omit<SetStatus, 'id'>;

/** Gives the new status's id. A `success` is sent only once: by a second try it may no longer be true. */
export async function setStatus({ api, repo }: GitHub, commit: string, status: Status): Promise<number | undefined> {
  const { context, state, description, target_url } = status;
  const { data } = await api.rest.repos.createCommitStatus({
    ...repo,
    sha: commit,
    context,
    state,
    description: clip(description ?? '', 140),
    target_url,
    ...(state === 'success' ? NOW : {}),
  });
  return z.safeParse(z.pick(STATUS, { id: true }), data).data?.id;
}

/** The statuses of one name on a commit, newest first, back to the one with the id `since` at least. */
export async function listStatuses(
  github: GitHub,
  commit: string,
  context: string,
  since = Infinity,
): Promise<SetStatus[]> {
  const route = 'GET /repos/{owner}/{repo}/commits/{ref}/statuses';
  const statuses = await listAll(github, route, { ref: commit }, STATUS, (all) => all.some(({ id }) => id <= since));
  return statuses.filter((status) => status.context === context).sort((a, b) => b.id - a.id);
}

/** A review starts a run of its own, and the failed run from before it would stay red beside that one. */
export async function rerunStale({ api, repo }: GitHub, commit: string, workflow: string): Promise<void> {
  const { data } = await api.rest.actions.listWorkflowRunsForRepo({
    ...repo,
    ...PAGE,
    head_sha: commit,
    event: 'pull_request',
  });
  const [latest] = data.workflow_runs.filter(({ path }) => path.split('@')[0] === workflow).sort((a, b) => b.id - a.id);
  if (latest?.conclusion === 'failure')
    await api.rest.actions.reRunWorkflowFailedJobs({ ...repo, run_id: latest.id, ...ONCE });
}
