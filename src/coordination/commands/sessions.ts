// What the guard calls. It runs before every tool call, so it loads the database's code only when it must.
import { checksum } from '../../agents/usage/checksum.ts';
import { CannotRun } from '../../core/errors.ts';
import type { LiveClaim } from '../../core/live.ts';
import { stateDirectoryIn } from '../../git/ref-state.ts';
import type { Policy } from '../../policy/policy.ts';
import { hasBudget, isNothing } from '../budget.ts';
import { literal } from '../resource.ts';
import type { MeterReading, SignOfLife, Spending } from '../state.ts';
import { LiveFiles } from '../store/live-files.ts';
import { databaseUrl, hasStore, worktreeName, type Worktree } from '../store/presence.ts';
import { findProcess } from '../store/processes.ts';
import { isCurrent, isRoutine, isWithinBudget, type GuardedCall } from '../summary.ts';
import { callerOf, type Caller } from './caller.ts';
import { initiativeIn, probeOf } from './resources.ts';
import { readObservations, resourcesMark } from './signs.ts';

export type { Worktree };

/** One event of a coding agent's client. */
export interface SessionCall {
  /** The worktree that the agent is in now. */
  home: Worktree;
  /** The base's. */
  policy: Policy;
  /** The client's id for the whole session. */
  session?: string;
  /** Tells a subagent from its parent. */
  conversation?: string;
  /** The client's process. */
  pid?: number;
  /** The tool's input. */
  input?: unknown;
  /** All that each source of usage records has shown so far. */
  usage?: readonly { key: string; total: Spending }[];
  /** The slugs of the initiatives that spending may be for. */
  initiatives?: readonly string[];
}

export interface Writes {
  /** From the worktree's root. */
  paths: readonly string[];
  /** If it is not the agent's own. */
  worktree?: Worktree;
  /** False for a clone that has not adopted this tool, where a database that is down refuses nothing. */
  adopted?: boolean;
}

/** A call, with who makes it and where. */
export interface IdentifiedCall extends GuardedCall {
  repository: Worktree;
  policy: Policy;
  caller: Caller;
  usage: { key: string; total: Spending }[];
  initiatives: readonly string[];
}

async function callerIn(worktree: Worktree, policy: Policy): Promise<Caller> {
  // The name for a shared database needs node:crypto, which takes long to load.
  const nameOf = databaseUrl() ? (await import('../store/identity.ts')).worktreeAgent : worktreeName;
  try {
    return callerOf(nameOf(worktree), {});
  } catch (error) {
    // A bad GOVERNANCE_AGENT must not stop the work of a team that has no use for names.
    if (hasBudget(policy) || hasStore(stateDirectoryIn(worktree.commonDirectory))) throw error;
    return { name: nameOf(worktree), named: false, via: 'cli', host: null };
  }
}

function signOf(
  { home, session: id, conversation = id, pid, input }: SessionCall,
  { name, named, run }: Caller,
): SignOfLife {
  const client = pid === undefined ? undefined : findProcess(pid);
  const session = checksum(id ?? String(pid));
  const agent = named ? name : undefined;
  return {
    agent: name,
    at: Date.now(),
    session,
    conversation: client && session + checksum(JSON.stringify([client, conversation, agent])),
    tie: client && { ...client, session },
    caller: { root: home.root, agent, run, resources: resourcesMark(input) },
  };
}

async function identify(
  call: SessionCall,
  { paths, worktree = call.home }: Writes = { paths: [] },
): Promise<IdentifiedCall> {
  const { home, policy, usage = [], initiatives = [] } = call;
  const caller = await callerIn(worktree, policy);
  // A write into another worktree is a heartbeat for the name there, which stays somebody else's.
  const sign = worktree.root === home.root ? signOf(call, caller) : { agent: caller.name, at: Date.now() };
  const atHome = worktree.commonDirectory === home.commonDirectory ? await callerIn(home, policy) : caller;
  return {
    repository: worktree,
    policy,
    caller: { ...caller, sign },
    sign,
    run: caller.run,
    names: [caller.name, atHome.name],
    written: paths.map((path) => literal(path, probeOf(worktree))),
    usage: usage.filter(({ total }) => !isNothing(total)).map(({ key, total }) => ({ key: checksum(key), total })),
    initiatives,
  };
}

/** Leaves a routine call for the next transaction to take in. Gives false if it needs one of its own. */
function passQuickly(call: IdentifiedCall, files: LiveFiles): boolean {
  const { repository, policy, sign, usage } = call;
  if (!hasStore(stateDirectoryIn(repository.commonDirectory))) {
    const { max_cost, max_tokens } = policy.budget;
    return !hasBudget(policy) || (usage.length === 0 && max_cost !== 0 && max_tokens !== 0);
  }
  const summary = databaseUrl() ? undefined : files.readSummary();
  if (!summary || !isCurrent(summary, policy, sign.at) || !isRoutine(summary, call)) return false;
  const run = summary.agents.find(({ name }) => name === sign.agent)?.run;
  const held = summary.claims.filter(({ agent }) => agent === sign.agent);
  const initiative = usage.length > 0 ? initiativeIn(repository, call.initiatives, held) : null;
  const readings = usage.map(({ key, total }): MeterReading | undefined => {
    const before = summary.charged.find((reading) => reading.key === key);
    const isSameAccount = before?.agent === sign.agent && before.run === run && before.initiative === initiative;
    return isSameAccount ? { ...before, total } : undefined;
  });
  // Each call writes before it reads, so of two that reach a limit together at least one sees that.
  if (!readings.every((reading) => reading && files.readings.leave(reading))) return false;
  return isWithinBudget(policy, summary, call, files.readings.read());
}

const transactions = () => import('./session-transactions.ts');

async function pass(
  call: IdentifiedCall,
  { refuses, mustKnow }: { refuses: boolean; mustKnow: boolean },
): Promise<string[]> {
  const files = new LiveFiles(call.repository);
  try {
    if (!passQuickly(call, files)) await (await transactions()).recordInStore(call, { refuses });
    return [];
  } catch (error) {
    if (mustKnow || !(error instanceof CannotRun)) throw error;
    return call.usage.length > 0 ? [`The budget cannot be checked for now. ${error.message} ${error.fix}`] : [];
  } finally {
    // Left any sooner, it would renew a lease that has run out.
    files.signs.leave(call.sign);
  }
}

/**
 * Before a tool call: a sign of life, the charge for what has been used, and a `Refusal` if the budget is spent or the
 * writes are not allowed now. A store that is out of reach fails only a write, and is otherwise a warning.
 */
export async function admitCall(call: SessionCall, writes: Writes = { paths: [] }): Promise<string[]> {
  return pass(await identify(call, writes), {
    refuses: true,
    mustKnow: writes.paths.length > 0 && writes.adopted !== false,
  });
}

/** The same for an event that is no request, such as the end of a turn. It refuses nothing. */
export const recordCall = async (call: SessionCall): Promise<string[]> =>
  pass(await identify(call), { refuses: false, mustKnow: false });

const unlessOutOfReach = (error: unknown): undefined => {
  if (!(error instanceof CannotRun)) throw error;
};

/** Ties the agent to its client's process, and says what it holds. It makes no store. */
export async function startSession(call: SessionCall): Promise<{ agent: string; claims: LiveClaim[] }> {
  const identified = await identify(call);
  const files = new LiveFiles(call.home);
  const isUsed = hasStore(stateDirectoryIn(call.home.commonDirectory));
  const claims = isUsed ? await (await transactions()).startInStore(identified).catch(unlessOutOfReach) : [];
  // With no store, nothing else would clear away the signs of clients that were killed.
  if (!isUsed) readObservations(files, Date.now());
  files.signs.leave(identified.sign);
  return { agent: identified.caller.name, claims: claims ?? [] };
}

/** Charges the rest of a session's usage, releases its claims and signs its agent off. */
export async function endSession(call: SessionCall): Promise<void> {
  const identified = await identify(call);
  const { signs } = new LiveFiles(call.home);
  for (const sign of signs.read()) if (sign.session === identified.sign.session) signs.remove(sign);
  if (identified.usage.length > 0 || hasStore(stateDirectoryIn(call.home.commonDirectory)))
    await (await transactions()).endInStore(identified).catch(unlessOutOfReach);
}
