import { uncharged } from '../../agents/usage/totals.ts';
import type { Policy } from '../../policy/policy.ts';
import { charge, isNothing, newRun, showRun, sumOf, usageOf } from '../budget.ts';
import type { Account, MeterReading, Run, Spending } from '../state.ts';
import type { LiveFiles } from '../store/live-files.ts';
import type { LockedStore } from '../store/locked-store.ts';
import { addSpending, allRuns, chargedFor, dropSpending, putCharged, putRun, runNamed } from '../store/runs.ts';
import { startOfDay } from '../time.ts';

/** Every guard call reads the readings that are kept, and a client whose own is gone pays one transaction for that. */
const READINGS_KEPT = 10 * 60_000;

export async function chargeRun(
  store: LockedStore,
  policy: Policy,
  account: Account,
  spending: Spending,
): Promise<Run> {
  const { run, ...effects } = charge(policy, await runNamed(store, account.run), account, spending);
  await putRun(store, run);
  await addSpending(store, account, spending);
  store.apply(effects);
  return run;
}

/** Charges what is new in a reading. Gives the reading with all that has been charged, and whether that grew. */
export async function chargeReading(
  store: LockedStore,
  policy: Policy,
  reading: MeterReading,
): Promise<{ charged: MeterReading; grew: boolean }> {
  const before = await chargedFor(store, reading.key);
  const spending = uncharged(reading.total, before);
  const charged = { ...reading, total: sumOf([before, spending]) };
  if (isNothing(spending)) return { charged, grew: false };
  await chargeRun(store, policy, reading, spending);
  await putCharged(store, reading.key, charged.total);
  return { charged, grew: true };
}

/** Charges the readings that guard calls have left. A file goes only when an earlier commit holds all of it. */
export async function chargeWaiting(
  store: LockedStore,
  policy: Policy,
  { readings }: LiveFiles,
): Promise<Map<string, MeterReading>> {
  const all = new Map<string, MeterReading>();
  for (const reading of readings.read()) {
    const { charged, grew } = await chargeReading(store, policy, reading);
    if (!grew && readings.ageOf(reading) > READINGS_KEPT) readings.remove(reading);
    else all.set(reading.key, charged);
  }
  return all;
}

/** `agent` is the person who asks for it, if they gave a name. */
export async function restartRun(store: LockedStore, policy: Policy, run: Run, agent: string | null): Promise<void> {
  const { name, cost, tokens } = run;
  await putRun(store, newRun(name, store.now));
  await dropSpending(store, name);
  const message = `Run "${name}" starts again from zero, after ${usageOf(showRun(policy.budget, run))}.`;
  store.publish({ type: 'run.started', agent, message, data: { run: name, cost, tokens } });
}

export async function startNewDay(store: LockedStore, policy: Policy): Promise<void> {
  if (policy.budget.per !== 'day') return;
  for (const run of await allRuns(store)) {
    if (run.startedAt >= startOfDay(store.now)) continue;
    await (isNothing(run) ? putRun(store, newRun(run.name, store.now)) : restartRun(store, policy, run, null));
  }
}
