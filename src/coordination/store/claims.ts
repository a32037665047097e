import { unique } from '../../core/collections.ts';
import { anchorOf, anchorsAbove, type Resource } from '../resource.ts';
import type { Claim } from '../state.ts';
import { drop, put, type Scope } from './rows.ts';

/** For more places than this, reading every claim once is quicker than asking about each. */
const MOST_LOOKUPS = 50;

const select = ({ db, repository }: Scope) =>
  db
    .selectFrom('governance_claims')
    .select(['key', 'name', 'kind', 'agent', 'since', 'ttl', 'conversation'])
    .where('repository', '=', repository);

/** The first text after all that start with a prefix. */
const pastPrefix = (prefix: string): string =>
  prefix.slice(0, -1) + String.fromCharCode(prefix.charCodeAt(prefix.length - 1) + 1);

const under = (scope: Scope, prefix: string) =>
  select(scope).where('anchor', '>=', prefix).where('anchor', '<', pastPrefix(prefix));

export const allClaims = (scope: Scope): Promise<Claim[]> => select(scope).orderBy('anchor').orderBy('key').execute();

export const someClaims = (scope: Scope, limit: number): Promise<Claim[]> => select(scope).limit(limit).execute();

/** A conversation's id starts with its session's, so this takes either. */
export const claimsMadeIn = (scope: Scope, conversations: string): Promise<Claim[]> =>
  select(scope).where('conversation', 'like', `${conversations}%`).execute();

export const taskClaims = (scope: Scope): Promise<Claim[]> => under(scope, 'task:').execute();

export const claimsOf = (scope: Scope, agent: string): Promise<Claim[]> =>
  select(scope).where('agent', '=', agent).execute();

/** Every claim that could overlap one of the resources, found through the index: those above it and those under it. */
export async function claimsNear(scope: Scope, resources: readonly Resource[]): Promise<Claim[]> {
  const anchors = unique(resources.map(anchorOf));
  if (anchors.length > MOST_LOOKUPS) return allClaims(scope);
  const found = new Map<string, Claim>();
  for (const anchor of anchors) {
    const above = select(scope).where('anchor', 'in', [anchor, ...anchorsAbove(anchor)]);
    for (const claim of await under(scope, anchor).unionAll(above).execute()) found.set(claim.key, claim);
  }
  return [...found.values()];
}

export function putClaims(scope: Scope, claims: readonly Claim[]): Promise<void> {
  const rows = claims.map((claim) => {
    const { key, name, kind, agent, since, ttl, conversation = null } = claim;
    return { key, name, kind, agent, since, ttl, conversation, anchor: anchorOf(claim) };
  });
  return put(scope, 'governance_claims', rows, ['name', 'kind', 'ttl', 'conversation']);
}

export const dropClaims = (scope: Scope, claims: readonly Claim[]): Promise<void> =>
  drop(scope, 'governance_claims', {}, ['key', claims.map(({ key }) => key)]);
