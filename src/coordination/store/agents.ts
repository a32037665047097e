import type { Notice, StoredAgent, Tie } from '../state.ts';
import { drop, put, type Scope } from './rows.ts';

/** With the shortest lease that each holds, which tells whether any can be over without reading them all. */
export async function allAgents({ db, repository }: Scope): Promise<(StoredAgent & { shortestTtl: number | null })[]> {
  const rows = await db
    .selectFrom('governance_agents as agents')
    .select(['name', 'status', 'seenAt', 'activeAt', 'run', 'host', 'beats', 'ties'])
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
  return rows.map((row) => ({ ...row, beats: row.beats === 1, ties: JSON.parse(row.ties) as Tie[] }));
}

export function putAgents(scope: Scope, agents: readonly StoredAgent[]): Promise<void> {
  const rows = agents.map(({ name, status, seenAt, activeAt, run, host, beats, ties }) => ({
    name,
    status,
    seenAt,
    activeAt,
    run,
    host,
    beats: Number(beats),
    ties: JSON.stringify(ties),
  }));
  return put(scope, 'governance_agents', rows, ['status', 'seenAt', 'activeAt', 'run', 'host', 'beats', 'ties']);
}

export async function dropAgents(scope: Scope, names: readonly string[]): Promise<void> {
  await drop(scope, 'governance_agents', {}, ['name', names]);
  await drop(scope, 'governance_notices', {}, ['agent', names]);
}

const selectNotices = ({ db, repository }: Scope) =>
  db
    .selectFrom('governance_notices')
    .select(['key', 'name', 'kind', 'agent', 'since', 'ttl', 'reason'])
    .where('repository', '=', repository);

export const noticesFor = (scope: Scope, agent: string): Promise<Notice[]> =>
  selectNotices(scope).where('agent', '=', agent).orderBy('key').execute();

/** Claims that were lost by death, and whose lease would still be running. */
export const revivableClaims = (scope: Scope, now: number, limit: number): Promise<Notice[]> =>
  selectNotices(scope)
    .where('reason', '=', 'died')
    .where((eb) => eb(eb('since', '+', eb.ref('ttl')), '>', now))
    .limit(limit)
    .execute();

export function putNotices(scope: Scope, notices: readonly Notice[]): Promise<void> {
  const rows = notices.map(({ key, name, kind, agent, since, ttl, reason }) => ({
    key,
    name,
    kind,
    agent,
    since,
    ttl,
    reason,
  }));
  return put(scope, 'governance_notices', rows, ['name', 'kind', 'ttl', 'reason']);
}

export const dropNotices = (scope: Scope, agent: string, notices: readonly Notice[]): Promise<void> =>
  drop(scope, 'governance_notices', { agent }, ['key', notices.map(({ key }) => key)]);
