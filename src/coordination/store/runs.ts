import { newRun } from '../budget.ts';
import type { Run } from '../state.ts';
import { put, type Scope } from './rows.ts';

const select = ({ db, repository }: Scope) =>
  db.selectFrom('governance_runs').select(['name', 'cost', 'tokens', 'announced']).where('repository', '=', repository);

export const allRuns = (scope: Scope): Promise<Run[]> => select(scope).orderBy('name').execute();

export const runNamed = async (scope: Scope, name: string): Promise<Run> =>
  (await select(scope).where('name', '=', name).executeTakeFirst()) ?? newRun(name);

export const putRun = (scope: Scope, run: Run): Promise<void> =>
  put(scope, 'governance_runs', [run], ['cost', 'tokens', 'announced']);
