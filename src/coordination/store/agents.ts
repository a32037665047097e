import type { Agent, Notice } from '../state.ts';
import { drop, put, type Scope } from './rows.ts';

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

export function putAgents(scope: Scope, agents: readonly Agent[]): Promise<void> {
  const rows = agents.map(({ name, status, seenAt, activeAt, run, host }) => ({
    name,
    status,
    seenAt,
    activeAt,
    run,
    host,
  }));
  return put(scope, 'governance_agents', rows, ['status', 'seenAt', 'activeAt', 'run', 'host']);
}

export async function dropAgents(scope: Scope, names: readonly string[]): Promise<void> {
  await drop(scope, 'governance_agents', {}, ['name', names]);
  await drop(scope, 'governance_notices', {}, ['agent', names]);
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

export const putNotices = (scope: Scope, notices: readonly Notice[]): Promise<void> =>
  put(scope, 'governance_notices', notices, ['name', 'kind', 'ttl', 'reason']);

export const dropNotices = (scope: Scope, agent: string, notices: readonly Notice[]): Promise<void> =>
  drop(scope, 'governance_notices', { agent }, ['key', notices.map(({ key }) => key)]);
