import { Refusal } from '../../core/errors.ts';
import type { LiveRun } from '../../core/live.ts';
import { isListedAgent, type Policy } from '../../policy/policy.ts';
import { hasBudget, showRun } from '../budget.ts';
import { isPerson } from '../names.ts';
import { describeNotices } from '../refusals.ts';
import { DEFAULT_RUN, type Agent, type MeterReading, type StoredAgent } from '../state.ts';
import { dropNotices, noticesFor, putAgents, revivableClaims } from '../store/agents.ts';
import { someClaims } from '../store/claims.ts';
import { LiveFiles } from '../store/live-files.ts';
import type { LockedStore } from '../store/locked-store.ts';
import type { Worktree } from '../store/presence.ts';
import { allRuns, runNamed } from '../store/runs.ts';
import { withStore, type Store, type StoreOptions } from '../store/store.ts';
import { allWaits } from '../store/votes.ts';
import { MOST_SUMMARIZED, summaryOf, type Summary } from '../summary.ts';
import { observe, type Observations } from '../ties.ts';
import type { Caller } from './caller.ts';
import { chargeWaiting, startNewDay } from './charge.ts';
import { readObservations } from './signs.ts';
import { sweep } from './sweep.ts';

/** One caller's access to the store of a repository. */
export interface Access {
  repository: Worktree;
  /** The base's. */
  policy: Policy;
  caller: Caller;
  /** A store to keep using. Otherwise each transaction opens its own. */
  store?: Store;
}

/** One transaction, after the sweep and the caller's heartbeat. */
export interface Transaction {
  store: LockedStore;
  policy: Policy;
  caller: Caller;
  agents: Map<string, Agent>;
  observations: Observations;
  /** What has been charged for the meters that are in use. */
  charged: Map<string, MeterReading>;
}

export interface TransactionOptions extends StoreOptions {
  /** `join` makes the caller an agent, and a store if there is none. `if-joined` beats only for one that is known. */
  heartbeat: 'join' | 'if-joined' | 'none';
  /** Leaves the caller's notices for a later call, where they can be shown. */
  quiet?: boolean;
}

/** A result, with what happened to the caller's claims since its last call. */
export type WithNotices<T> = T & { notices: string[] };

/** `work` must refuse before it writes: a refusal is committed, so that the sweep and the heartbeat stand. */
export async function transact<T extends object>(
  access: Access,
  { heartbeat, create = heartbeat === 'join', mayUseCopy, quiet = heartbeat === 'none' }: TransactionOptions,
  work: (transaction: Transaction) => Promise<T>,
): Promise<WithNotices<T>> {
  const files = new LiveFiles(access.repository);
  const runIn = async (opened: Store): Promise<WithNotices<T> | Refusal> => {
    const { outcome, publishSummary } = await opened.transact(async (store) => {
      const transaction = await begin(access, store, files, heartbeat);
      const outcome = await withNotices(transaction, quiet, work);
      return { outcome, publishSummary: opened.isLocal && files.replaceSummary(await summarize(transaction)) };
    });
    if (publishSummary) publishSummary();
    return outcome;
  };
  const result = await (access.store
    ? runIn(access.store)
    : withStore(access.repository, { create, mayUseCopy }, runIn));
  if (result instanceof Refusal) throw result;
  return result;
}

/** Catches up with what guard calls have left and with the time, and then counts the caller's heartbeat. */
async function begin(
  { policy, caller }: Access,
  store: LockedStore,
  files: LiveFiles,
  heartbeat: TransactionOptions['heartbeat'],
): Promise<Transaction> {
  // Somebody who watches from the worktree of a killed agent has its name, and must not keep it alive.
  const isOrphan = ({ ties }: Agent): boolean =>
    !caller.named &&
    !caller.sign &&
    caller.via === 'cli' &&
    ties.length > 0 &&
    ties.every((tie) => observations.stateOf(tie) === 'ended');
  const beats = (agents: ReadonlyMap<string, Agent>): boolean => {
    const known = agents.get(caller.name);
    return heartbeat === 'join' || (heartbeat === 'if-joined' && known !== undefined && !isOrphan(known));
  };
  const charged = await chargeWaiting(store, policy, files);
  await startNewDay(store, policy);
  const observations = readObservations(files, store.now);
  const agents = await sweep(store, policy, observations, (known) => (beats(known) ? caller.name : undefined));
  const signs = [...observations.signs, ...(caller.sign ? [{ ...caller.sign, at: store.now }] : [])];
  const transaction = { store, policy, caller, agents, observations: { ...observations, signs }, charged };
  if (beats(agents)) await beat(transaction);
  return transaction;
}

async function withNotices<T>(
  transaction: Transaction,
  quiet: boolean,
  work: (transaction: Transaction) => Promise<T>,
): Promise<WithNotices<T> | Refusal> {
  const { store, caller } = transaction;
  const unheard = quiet ? [] : await noticesFor(store, caller.name);
  await dropNotices(store, caller.name, unheard);
  const notices = describeNotices(unheard);
  try {
    return { ...(await work(transaction)), notices };
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    error.message = [error.message, ...notices].join('\n');
    return error;
  }
}

async function summarize({ store, policy, agents, charged }: Transaction): Promise<Summary | undefined> {
  const claims = await someClaims(store, MOST_SUMMARIZED + 1);
  const lost = await revivableClaims(store, store.now, MOST_SUMMARIZED + 1);
  if (claims.length + lost.length > MOST_SUMMARIZED) return undefined;
  const state = {
    stopped: store.stop !== null,
    agents: [...agents.values()],
    claims,
    lost,
    runs: await allRuns(store),
    charged: [...charged.values()],
  };
  return summaryOf(policy, state, await allWaits(store), store.now);
}

export async function beat(transaction: Transaction): Promise<void> {
  const { name, via, host, run: named } = transaction.caller;
  const before = transaction.agents.get(name);
  const current = runOf(transaction);
  // Naming another run is no way out of one that is spent.
  const stays = named === undefined || named === current || (before && (await runIfSpent(transaction, current)));
  await markAlive(transaction, {
    name,
    run: stays ? current : named,
    activeAt: transaction.store.now,
    host: via === 'mcp' ? host : (before?.host ?? null),
    beats: via === 'mcp' || (before?.beats ?? false),
    ties: before?.ties ?? [],
  });
}

export async function markAlive(
  { store, policy, agents, observations }: Transaction,
  who: Omit<StoredAgent, 'status' | 'seenAt'>,
): Promise<void> {
  const { name } = who;
  const before = agents.get(name);
  const agent = observe(policy, { ...who, status: 'alive', seenAt: store.now }, observations);
  await putAgents(store, [agent]);
  agents.set(name, agent);
  if (before?.status === 'alive') return;
  const change = before ? 'returned' : 'joined';
  store.publish({ type: `agent.${change}`, agent: name, message: `${name} ${change}.`, data: {} });
}

/** The run, if its budget is used up. */
export async function runIfSpent({ store, policy }: Transaction, name: string): Promise<LiveRun | undefined> {
  const run = hasBudget(policy) ? showRun(policy.budget, await runNamed(store, name)) : undefined;
  return run?.state === 'spent' ? run : undefined;
}

export const runOf = ({ agents, caller }: Transaction): string => agents.get(caller.name)?.run ?? DEFAULT_RUN;

/** Whether the caller gives a name that the policy or the store knows as an agent's. */
export const isKnownAgent = ({ policy, agents, caller: { name, named } }: Transaction): boolean =>
  named && !isPerson(policy, name) && (isListedAgent(policy, name) || agents.has(name));
