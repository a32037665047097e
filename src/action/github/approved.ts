import * as z from 'zod/mini';
import { NOW, checked, need, type GitHub } from './client.ts';

/** How many pull requests one query asks about. */
const MOST_ASKED = 100;

export const OPINION_FIELDS = 'latestOpinionatedReviews(first: 100, writersOnly: true) { nodes { state } }';
export const OPINIONS = z.object({
  latestOpinionatedReviews: z.object({ nodes: z.array(z.object({ state: z.string() })) }),
});
const REPLY = z.object({ repository: z.record(z.string(), OPINIONS) });

/** Whether somebody with write access has approved, and nobody such objects. `reviewDecision` is null unless reviews are required. */
export function isApproved(pull?: z.infer<typeof OPINIONS>): boolean {
  const states = pull?.latestOpinionatedReviews.nodes.map(({ state }) => state) ?? [];
  return states.includes('APPROVED') && !states.includes('CHANGES_REQUESTED');
}

/** Those of some pull requests that are approved. It is only good for ordering them. REST would take a request for each. */
export async function approvedAmong({ api, repo }: GitHub, numbers: readonly number[]): Promise<Set<number>> {
  const approved = new Set<number>();
  for (let start = 0; start < numbers.length; start += MOST_ASKED) {
    const asked = numbers.slice(start, start + MOST_ASKED);
    const fields = asked.map((number) => `pull${number}: pullRequest(number: ${number}) { ${OPINION_FIELDS} }`);
    const query = `query($owner: String!, $repo: String!) { repository(owner: $owner, name: $repo) { ${fields.join(' ')} } }`;
    const reply = api.graphql(query, { ...repo, ...NOW }).then((data) => checked(REPLY, data));
    const { repository } = await need('their approvals', 'pull-requests: read', reply);
    for (const number of asked) if (isApproved(repository[`pull${number}`])) approved.add(number);
  }
  return approved;
}
