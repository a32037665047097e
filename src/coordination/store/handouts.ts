import type { LiveEvent } from '../../core/live.ts';
import type { Handout } from '../tasks.ts';
import type { Scope } from './rows.ts';

/** What the event of a claim that `next` made has in its data. It outlasts the claim, and so counts the tries. */
export interface HandoutData extends Record<string, unknown> {
  resources: string[];
  step: string;
}

/** Newest first. */
export async function allHandouts({ db, repository }: Scope): Promise<Handout[]> {
  const rows = await db
    .selectFrom('governance_events')
    .select(['agent', 'at', 'data'])
    .where('repository', '=', repository)
    .where('type', '=', 'claim.acquired' satisfies LiveEvent['type'])
    .where('data', 'like', '%,"step":"%')
    .orderBy('id', 'desc')
    .execute();
  return rows.map(({ agent, at, data }) => {
    const { resources, step } = JSON.parse(data) as HandoutData;
    return { key: resources.join().toLowerCase(), action: step, agent: agent ?? '', at };
  });
}
