import { Refusal } from '../../core/errors.ts';
import type { LiveRun } from '../../core/live.ts';
import { withRepository, type Repository } from '../../git/repository.ts';
import type { Policy } from '../../policy/policy.ts';
import { readBasePolicy } from '../../policy/read-policy.ts';
import { showRun } from '../budget.ts';
import { describeNotices } from '../refusals.ts';
import { DEFAULT_RUN, type Agent } from '../state.ts';
import { dropNotices, noticesFor, putAgents } from '../store/agents.ts';
import type { Ledger } from '../store/ledger.ts';
import { runNamed } from '../store/runs.ts';
import { withStore, type Store } from '../store/store.ts';
import { callerOf, type Caller, type Identity } from './caller.ts';
import { sweep } from './sweep.ts';

/** One caller's access to the store of a repository. */
export interface Authority {
  repository: Repository;
  /** The base's. */
  policy: Policy;
  caller: Caller;
  /** Relative paths start here. */
  directory: string;
  /** A store to keep using. Otherwise each turn opens its own. */
  store?: Store;
}

export async function authorityFor(repository: Repository, directory: string, identity: Identity): Promise<Authority> {
  return { repository, directory, caller: callerOf(repository, identity), policy: await readBasePolicy(repository) };
}

export const withAuthority = <T>(
  directory: string,
  identity: Identity,
  work: (authority: Authority) => Promise<T>,
): Promise<T> =>
  withRepository(directory, async (repository) => work(await authorityFor(repository, directory, identity)));

/** One transaction, after the sweep and the caller's heartbeat. */
export interface Turn {
  ledger: Ledger;
  policy: Policy;
  caller: Caller;
  agents: Map<string, Agent>;
  /** The store's label. */
  store: string;
}

export interface Manner {
  /** `join` makes the caller an agent. `visit` is a heartbeat only if it is one already. `watch` never is. */
  as: 'join' | 'visit' | 'watch';
  /** Whether to make the store if there is none. Joining does. */
  create?: boolean;
  /** Leaves the caller's notices for a later call, where they can be shown. */
  quiet?: boolean;
}

/** A result, with what happened to the caller's claims since its last call. */
export type Told<T> = T & { notices: string[] };

/** `work` must refuse before it writes: a refusal is committed, so that the sweep and the heartbeat stand. */
export async function takeTurn<T extends object>(
  authority: Authority,
  { as, create = as === 'join', quiet = as === 'watch' }: Manner,
  work: (turn: Turn) => Promise<T>,
): Promise<Told<T>> {
  const { repository, policy, caller } = authority;
  const beats = (agents: ReadonlyMap<string, Agent>): boolean =>
    as === 'join' || (as === 'visit' && agents.has(caller.name));
  const play = (store: Store): Promise<Told<T> | Refusal> =>
    store.transact(async (ledger) => {
      const agents = await sweep(ledger, policy, (known) => (beats(known) ? caller.name : undefined));
      const turn = { ledger, policy, caller, agents, store: store.label };
      if (beats(agents)) await beat(turn);
      const unheard = quiet ? [] : await noticesFor(ledger, caller.name);
      await dropNotices(ledger, caller.name, unheard);
      const notices = describeNotices(unheard);
      try {
        return { ...(await work(turn)), notices };
      } catch (error) {
        if (error instanceof Refusal) return new Refusal([error.message, ...notices].join('\n'), error.fix);
        throw error;
      }
    });
  const result = await (authority.store ? play(authority.store) : withStore(repository, { create }, play));
  if (result instanceof Refusal) throw result;
  return result;
}

async function beat(turn: Turn): Promise<void> {
  const { name, via, host, run: named } = turn.caller;
  const current = runOf(turn);
  // Naming another run is no way out of one that is spent.
  const stays = named === undefined || named === current || (turn.agents.has(name) && (await spent(turn, current)));
  const run = stays ? current : named;
  const kept = turn.agents.get(name)?.host ?? null;
  await markAlive(turn, { name, run, activeAt: turn.ledger.now, host: via === 'mcp' ? host : kept });
}

export async function markAlive({ ledger, agents }: Turn, who: Omit<Agent, 'status' | 'seenAt'>): Promise<void> {
  const { name } = who;
  const before = agents.get(name);
  const agent: Agent = { ...who, status: 'alive', seenAt: ledger.now };
  await putAgents(ledger, [agent]);
  agents.set(name, agent);
  if (before?.status === 'alive') return;
  const change = before ? 'returned' : 'joined';
  ledger.publish({ type: `agent.${change}`, agent: name, message: `${name} ${change}.`, data: {} });
}

/** The run, if its budget is used up. */
export async function spent({ ledger, policy: { budget } }: Turn, name: string): Promise<LiveRun | undefined> {
  if (budget.max_cost === undefined && budget.max_tokens === undefined) return undefined;
  const run = showRun(budget, await runNamed(ledger, name));
  return run.state === 'spent' ? run : undefined;
}

export const runOf = ({ agents, caller }: Turn): string => agents.get(caller.name)?.run ?? DEFAULT_RUN;
