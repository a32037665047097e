import { Refusal } from '../../core/errors.ts';
import type { LiveRun } from '../../core/live.ts';
import { withRepository, type Repository } from '../../git/repository.ts';
import type { Policy } from '../../policy/policy.ts';
import { readBasePolicy } from '../../policy/read-policy.ts';
import { showRun } from '../budget.ts';
import { describeNotices } from '../refusals.ts';
import { DEFAULT_RUN, type Agent } from '../state.ts';
import { dropNotices, noticesFor, putAgents } from '../store/agents.ts';
import type { LockedStore } from '../store/locked-store.ts';
import { runNamed } from '../store/runs.ts';
import { withStore, type Store } from '../store/store.ts';
import { callerOf, type Caller, type Identity } from './caller.ts';
import { sweep } from './sweep.ts';

/** One caller's access to the store of a repository. */
export interface Coordinator {
  repository: Repository;
  /** The base's. */
  policy: Policy;
  caller: Caller;
  /** Relative paths start here. */
  directory: string;
  /** A store to keep using. Otherwise each transaction opens its own. */
  store?: Store;
}

export async function coordinatorFor(
  repository: Repository,
  directory: string,
  identity: Identity,
): Promise<Coordinator> {
  return { repository, directory, caller: callerOf(repository, identity), policy: await readBasePolicy(repository) };
}

export const withCoordinator = <T>(
  directory: string,
  identity: Identity,
  work: (coordinator: Coordinator) => Promise<T>,
): Promise<T> =>
  withRepository(directory, async (repository) => work(await coordinatorFor(repository, directory, identity)));

/** One transaction, after the sweep and the caller's heartbeat. */
export interface Transaction {
  store: LockedStore;
  policy: Policy;
  caller: Caller;
  agents: Map<string, Agent>;
}

export interface TransactionOptions {
  /** `join` makes the caller an agent. `if-joined` is a heartbeat only if it is one already. */
  heartbeat: 'join' | 'if-joined' | 'none';
  /** Whether to make the store if there is none. Joining does. */
  create?: boolean;
  /** Leaves the caller's notices for a later call, where they can be shown. */
  quiet?: boolean;
}

/** A result, with what happened to the caller's claims since its last call. */
export type WithNotices<T> = T & { notices: string[] };

/** `work` must refuse before it writes: a refusal is committed, so that the sweep and the heartbeat stand. */
export async function transact<T extends object>(
  coordinator: Coordinator,
  { heartbeat, create = heartbeat === 'join', quiet = heartbeat === 'none' }: TransactionOptions,
  work: (transaction: Transaction) => Promise<T>,
): Promise<WithNotices<T>> {
  const { repository, policy, caller } = coordinator;
  const beats = (agents: ReadonlyMap<string, Agent>): boolean =>
    heartbeat === 'join' || (heartbeat === 'if-joined' && agents.has(caller.name));
  const runIn = (opened: Store): Promise<WithNotices<T> | Refusal> =>
    opened.transact(async (store) => {
      const agents = await sweep(store, policy, (known) => (beats(known) ? caller.name : undefined));
      const transaction = { store, policy, caller, agents };
      if (beats(agents)) await beat(transaction);
      const unheard = quiet ? [] : await noticesFor(store, caller.name);
      await dropNotices(store, caller.name, unheard);
      const notices = describeNotices(unheard);
      try {
        return { ...(await work(transaction)), notices };
      } catch (error) {
        if (error instanceof Refusal) return new Refusal([error.message, ...notices].join('\n'), error.fix);
        throw error;
      }
    });
  const result = await (coordinator.store ? runIn(coordinator.store) : withStore(repository, { create }, runIn));
  if (result instanceof Refusal) throw result;
  return result;
}

async function beat(transaction: Transaction): Promise<void> {
  const { name, via, host, run: named } = transaction.caller;
  const current = runOf(transaction);
  // Naming another run is no way out of one that is spent.
  const stays =
    named === undefined ||
    named === current ||
    (transaction.agents.has(name) && (await runIfSpent(transaction, current)));
  const run = stays ? current : named;
  const kept = transaction.agents.get(name)?.host ?? null;
  await markAlive(transaction, { name, run, activeAt: transaction.store.now, host: via === 'mcp' ? host : kept });
}

export async function markAlive({ store, agents }: Transaction, who: Omit<Agent, 'status' | 'seenAt'>): Promise<void> {
  const { name } = who;
  const before = agents.get(name);
  const agent: Agent = { ...who, status: 'alive', seenAt: store.now };
  await putAgents(store, [agent]);
  agents.set(name, agent);
  if (before?.status === 'alive') return;
  const change = before ? 'returned' : 'joined';
  store.publish({ type: `agent.${change}`, agent: name, message: `${name} ${change}.`, data: {} });
}

/** The run, if its budget is used up. */
export async function runIfSpent(
  { store, policy: { budget } }: Transaction,
  name: string,
): Promise<LiveRun | undefined> {
  if (budget.max_cost === undefined && budget.max_tokens === undefined) return undefined;
  const run = showRun(budget, await runNamed(store, name));
  return run.state === 'spent' ? run : undefined;
}

export const runOf = ({ agents, caller }: Transaction): string => agents.get(caller.name)?.run ?? DEFAULT_RUN;
