import fs from 'node:fs';
import path from 'node:path';
import { quietly, readJson, saveJson } from '../git/disk.ts';
import { stateDirectoryIn } from '../git/ref-state.ts';

/** What files of one worktree are called in another's commit. The name is empty for a file that the other never had. */
export type FormerNames = [file: string, formerName: string][];

interface Place {
  root: string;
  commonDirectory: string;
  tips: string;
}

type Kept = [root: string, { tips: string; others: [folder: string, FormerNames][] }][];

const fileOf = ({ commonDirectory }: Place): string =>
  path.join(stateDirectoryIn(commonDirectory), 'cache', 'former-names');

const readKept = (place: Place): Map<string, Kept[number][1]> =>
  quietly(() => new Map(readJson(fileOf(place)) as Kept)) ?? new Map<string, Kept[number][1]>();

/** By the folder of each other worktree. They hold until this worktree's head or the base moves. */
export function readFormerNames(place: Place): Map<string, Map<string, string>> {
  const own = readKept(place).get(place.root);
  const others = own?.tips === place.tips ? own.others : [];
  return quietly(() => new Map(others.map(([folder, names]) => [folder, new Map(names)]))) ?? new Map<never, never>();
}

export function saveFormerNames(place: Place, fresh: ReadonlyMap<string, FormerNames>): void {
  const others = readFormerNames(place);
  for (const [folder, names] of fresh) others.set(folder, new Map([...(others.get(folder) ?? []), ...names]));
  const own = { tips: place.tips, others: [...others].map(([folder, names]) => [folder, [...names]]) };
  const rest = [...readKept(place)].filter(([root]) => root !== place.root && fs.existsSync(root));
  saveJson(fileOf(place), [...rest, [place.root, own]]);
}
