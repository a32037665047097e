import type { Ballot, Vote, Wait } from '../state.ts';
import { drop, put, type Scope } from './rows.ts';

export function votesOn({ db, repository }: Scope, { action, commit }: Ballot): Promise<Vote[]> {
  return db
    .selectFrom('governance_votes')
    .select(['action', 'commit', 'agent', 'via', 'at'])
    .where((eb) => eb.and({ repository, action, commit }))
    .orderBy('at')
    .orderBy('agent')
    .execute();
}

export const putVote = (scope: Scope, vote: Vote): Promise<void> =>
  put(scope, 'governance_votes', [vote], ['via', 'at']);

export const dropVote = (scope: Scope, { action, commit }: Ballot, agent: string): Promise<void> =>
  drop(scope, 'governance_votes', { action, commit, agent });

export function allWaits({ db, repository }: Scope): Promise<Wait[]> {
  return db
    .selectFrom('governance_waits')
    .select(['action', 'commit', 'agent', 'since', 'status'])
    .where('repository', '=', repository)
    .orderBy('since')
    .execute();
}

/** An agent waits for an action on one commit at a time, so a commit that it has left behind cannot time out. */
export const putWaits = (scope: Scope, waits: readonly Wait[]): Promise<void> =>
  put(scope, 'governance_waits', waits, ['commit', 'since', 'status']);

export const dropWaits = (scope: Scope, which: Ballot | Pick<Wait, 'action' | 'agent'>): Promise<void> =>
  drop(scope, 'governance_waits', which);

export async function forgetBallots({ db, repository }: Scope, before: number): Promise<void> {
  await db.deleteFrom('governance_votes').where('repository', '=', repository).where('at', '<', before).execute();
  await db.deleteFrom('governance_waits').where('repository', '=', repository).where('since', '<', before).execute();
}
