import { NOTHING, newRun, sumOf } from '../budget.ts';
import type { Account, Run, Spending } from '../state.ts';
import { drop, put, type Scope } from './rows.ts';

const selectRuns = ({ db, repository }: Scope) =>
  db
    .selectFrom('governance_runs')
    .select(['name', 'cost', 'tokens', 'announced', 'startedAt'])
    .where('repository', '=', repository);

export const allRuns = (scope: Scope): Promise<Run[]> => selectRuns(scope).orderBy('name').execute();

export const runNamed = async (scope: Scope & { now: number }, name: string): Promise<Run> =>
  (await selectRuns(scope).where('name', '=', name).executeTakeFirst()) ?? newRun(name, scope.now);

export const putRun = (scope: Scope, run: Run): Promise<void> =>
  put(scope, 'governance_runs', [run], ['cost', 'tokens', 'announced', 'startedAt']);

const selectSpending = ({ db, repository }: Scope) =>
  db
    .selectFrom('governance_spending')
    .select(['run', 'agent', 'initiative', 'cost', 'tokens'])
    .where('repository', '=', repository);

export async function allSpending(scope: Scope): Promise<(Account & Spending)[]> {
  const rows = await selectSpending(scope).orderBy('run').orderBy('agent').orderBy('initiative').execute();
  return rows.map((row) => ({ ...row, initiative: row.initiative || null }));
}

export async function addSpending(
  scope: Scope,
  { run, agent, initiative }: Account,
  spending: Spending,
): Promise<void> {
  const account = { run, agent, initiative: initiative ?? '' };
  const before = await selectSpending(scope)
    .where((eb) => eb.and(account))
    .execute();
  await put(scope, 'governance_spending', [{ ...account, ...sumOf([...before, spending]) }], ['cost', 'tokens']);
}

export const dropSpending = (scope: Scope, run: string): Promise<void> => drop(scope, 'governance_spending', { run });

export async function chargedFor({ db, repository }: Scope, key: string): Promise<Spending> {
  const meter = db
    .selectFrom('governance_meters')
    .select(['cost', 'tokens'])
    .where((eb) => eb.and({ repository, key }));
  return (await meter.executeTakeFirst()) ?? NOTHING;
}

export const putCharged = (scope: Scope, key: string, sum: Spending): Promise<void> =>
  put(scope, 'governance_meters', [{ key, ...sum }], ['cost', 'tokens']);
