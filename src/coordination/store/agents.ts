import type { Agent, Notice } from '../state.ts';
import { batches, replacing, type Scope } from './rows.ts';

/** With the shortest lease that each holds, which tells whether any can be over without reading them all. */
export function allAgents({ db, repository }: Scope): Promise<(Agent & { shortestTtl: number | null })[]> {
  return db
    .selectFrom('governance_agents as agents')
    .select(['name', 'status', 'seenAt', 'activeAt', 'run', 'host'])
    .select((eb) =>
      eb
        .selectFrom('governance_claims as claims')
        .select('ttl')
        .where('claims.repository', '=', repository)
        .whereRef('claims.agent', '=', 'agents.name')
        .orderBy('ttl')
        .limit(1)
        .as('shortestTtl'),
    )
    .where('repository', '=', repository)
    .orderBy('name')
    .execute();
}

export async function putAgents({ db, repository }: Scope, agents: readonly Agent[]): Promise<void> {
  for (const batch of batches(agents)) {
    await db
      .insertInto('governance_agents')
      .values(
        batch.map(({ name, status, seenAt, activeAt, run, host }) => ({
          repository,
          name,
          status,
          seenAt,
          activeAt,
          run,
          host,
        })),
      )
      .onConflict((conflict) =>
        conflict.columns(['repository', 'name']).doUpdateSet(replacing('status', 'seenAt', 'activeAt', 'run', 'host')),
      )
      .execute();
  }
}

export async function dropAgents({ db, repository }: Scope, agents: readonly string[]): Promise<void> {
  for (const names of batches(agents)) {
    await db.deleteFrom('governance_agents').where('repository', '=', repository).where('name', 'in', names).execute();
    await db
      .deleteFrom('governance_notices')
      .where('repository', '=', repository)
      .where('agent', 'in', names)
      .execute();
  }
}

export function noticesFor({ db, repository }: Scope, agent: string): Promise<Notice[]> {
  return db
    .selectFrom('governance_notices')
    .select(['key', 'name', 'kind', 'agent', 'since', 'ttl', 'reason'])
    .where('repository', '=', repository)
    .where('agent', '=', agent)
    .orderBy('key')
    .execute();
}

export async function putNotices({ db, repository }: Scope, notices: readonly Notice[]): Promise<void> {
  for (const batch of batches(notices)) {
    await db
      .insertInto('governance_notices')
      .values(batch.map((notice) => ({ ...notice, repository })))
      .onConflict((conflict) =>
        conflict.columns(['repository', 'agent', 'key']).doUpdateSet(replacing('name', 'kind', 'ttl', 'reason')),
      )
      .execute();
  }
}

export async function dropNotices({ db, repository }: Scope, agent: string, notices: readonly Notice[]): Promise<void> {
  for (const keys of batches(notices.map(({ key }) => key))) {
    await db
      .deleteFrom('governance_notices')
      .where('repository', '=', repository)
      .where('agent', '=', agent)
      .where('key', 'in', keys)
      .execute();
  }
}
