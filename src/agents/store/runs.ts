import fs from 'node:fs';
import { quietly, readJson, saveJson } from '../../git/disk.ts';
import { fieldsOf, listIn } from '../fields.ts';
import type { MeterProblem } from '../usage/totals.ts';

/** What the guard leaves for `doctor` about each agent, in the clone's state directory. */
const fileOf = (stateDirectory: string, name: string): string => `${stateDirectory}/guards/${name}`;

export function noteGuardRun(stateDirectory: string, agent: string): void {
  const [file, now] = [fileOf(stateDirectory, agent), Date.now() / 1000];
  // Writing over a file makes some file systems flush it.
  if (fs.existsSync(file)) quietly(() => fs.utimesSync(file, now, now));
  else saveJson(file, '');
}

export const lastGuardRun = (stateDirectory: string, agent: string): Date | undefined =>
  quietly(() => fs.statSync(fileOf(stateDirectory, agent)))?.mtime;

/** Those of the agent's latest reading. */
export const meterProblems = (stateDirectory: string, agent: string): MeterProblem[] =>
  listIn(readJson(fileOf(stateDirectory, `${agent}-problems`))).filter(
    (one): one is MeterProblem => 'kind' in fieldsOf(one),
  );

export function noteMeterProblems(stateDirectory: string, agent: string, problems: readonly MeterProblem[]): void {
  if (JSON.stringify(problems) !== JSON.stringify(meterProblems(stateDirectory, agent)))
    saveJson(fileOf(stateDirectory, `${agent}-problems`), problems);
}
