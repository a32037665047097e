import * as z from 'zod/mini';
import type { Review, Standing } from '../../approvals/reviews.ts';
import { checked, listAll, need, unlessDenied, type GitHub } from './client.ts';
import { accountOf } from './pulls.ts';
import { COMMIT, TIME, USER } from './shapes.ts';
import { statusOf } from './transport.ts';

const REVIEW = z.object({
  user: USER,
  state: z.string(),
  body: z.nullish(z.string()),
  commit_id: z.nullable(COMMIT),
  submitted_at: z.nullish(TIME),
});

export async function listReviews(github: GitHub, number: number): Promise<Review[]> {
  const route = 'GET /repos/{owner}/{repo}/pulls/{pull_number}/reviews';
  const listing = listAll(github, route, { pull_number: number }, REVIEW);
  return (await need(`the reviews of #${number}`, 'pull-requests: read', listing)).map((review) => ({
    user: accountOf(review.user),
    state: review.state,
    body: review.body ?? null,
    commit: review.commit_id,
    time: review.submitted_at ?? undefined,
  }));
}

/** What an account may do here, and which of `teams` (as org/team) it is in. */
export async function standingOf(github: GitHub, username: string, teams: readonly string[]): Promise<Standing> {
  const { api, repo } = github;
  // A review's author_association hides private members, so the permission is asked for.
  const permission = api.rest.repos.getCollaboratorPermissionLevel({ ...repo, username }).then(
    ({ data }) => checked(z.object({ permission: z.string() }), data).permission,
    (error: unknown) => {
      if (statusOf(error) !== 404) throw error;
      return 'none';
    },
  );
  const [level, memberships] = await Promise.all([
    need(`the permission of ${username}`, 'contents: read', permission),
    need(
      `the teams of ${username}`,
      'members: read',
      Promise.all(teams.map((team) => membership(github, username, team))),
    ),
  ]);
  return {
    canWrite: ['admin', 'maintain', 'write'].includes(level),
    teams: teams.filter((_, index) => memberships[index] === 'member'),
    hiddenTeams: teams.filter((_, index) => memberships[index] === 'hidden'),
  };
}

/** A 404 means "not a member" only if the token can see the team. The job's own token sees none. */
async function membership({ api }: GitHub, username: string, name: string): Promise<'member' | 'outside' | 'hidden'> {
  const [org = '', team_slug = ''] = name.replace(/^@/, '').split('/');
  const answer = await unlessDenied(api.rest.teams.getMembershipForUserInOrg({ org, team_slug, username }));
  if (answer) return checked(z.object({ state: z.string() }), answer.data).state === 'active' ? 'member' : 'outside';
  return (await unlessDenied(api.rest.teams.getByName({ org, team_slug }))) ? 'outside' : 'hidden';
}
