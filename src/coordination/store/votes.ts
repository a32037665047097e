import type { Ballot, Vote, Wait } from '../state.ts';
import { replacing, type Scope } from './rows.ts';

export function votesOn({ db, repository }: Scope, { action, commit }: Ballot): Promise<Vote[]> {
  return db
    .selectFrom('governance_votes')
    .select(['action', 'commit', 'agent', 'via', 'at'])
    .where((eb) => eb.and({ repository, action, commit }))
    .orderBy('at')
    .orderBy('agent')
    .execute();
}

export async function putVote({ db, repository }: Scope, vote: Vote): Promise<void> {
  await db
    .insertInto('governance_votes')
    .values({ ...vote, repository })
    .onConflict((conflict) =>
      conflict.columns(['repository', 'action', 'commit', 'agent']).doUpdateSet(replacing('via', 'at')),
    )
    .execute();
}

export async function dropVote({ db, repository }: Scope, { action, commit }: Ballot, agent: string): Promise<void> {
  await db
    .deleteFrom('governance_votes')
    .where((eb) => eb.and({ repository, action, commit, agent }))
    .execute();
}

export function allWaits({ db, repository }: Scope): Promise<Wait[]> {
  return db
    .selectFrom('governance_waits')
    .select(['action', 'commit', 'agent', 'since', 'status'])
    .where('repository', '=', repository)
    .orderBy('since')
    .execute();
}

/** An agent waits for an action on one commit at a time, so a commit that it has left behind cannot time out. */
export async function putWait({ db, repository }: Scope, wait: Wait): Promise<void> {
  await db
    .insertInto('governance_waits')
    .values({ ...wait, repository })
    .onConflict((conflict) =>
      conflict.columns(['repository', 'action', 'agent']).doUpdateSet(replacing('commit', 'since', 'status')),
    )
    .execute();
}

export async function dropWaits(
  { db, repository }: Scope,
  { action, ...which }: Ballot | Pick<Wait, 'action' | 'agent'>,
): Promise<void> {
  await db
    .deleteFrom('governance_waits')
    .where((eb) => eb.and({ repository, action, ...which }))
    .execute();
}

export async function forgetBallots({ db, repository }: Scope, before: number): Promise<void> {
  await db.deleteFrom('governance_votes').where('repository', '=', repository).where('at', '<', before).execute();
  await db.deleteFrom('governance_waits').where('repository', '=', repository).where('since', '<', before).execute();
}
