import fs from 'node:fs';
import path from 'node:path';
import { CONVENTION_FOLDERS } from '../agents/index.ts';
import type { AgentScopes } from '../document/parse-scopes.ts';
import { changeTimeOf, changeTimesUnder, entriesIn, quietly, readJson, saveJson, textOfFile } from '../git/disk.ts';
import { USUAL_BASES, readRefState, stateDirectoryIn, type RefState } from '../git/ref-state.ts';
import type { Revisions } from '../git/revisions.ts';
import { POLICY_PATH, type Policy } from '../policy/policy.ts';
import type { SharedOnBase } from '../policy/shared.ts';
import type { Watched } from './watch-list.ts';

declare const CACHE_VERSION: string;

/** The little that it takes to see that a write is ordinary, kept from one guard call to the next. */
export interface GuardCache {
  policy: Policy;
  onBase: SharedOnBase;
  /** What the base's GOVERNANCE.md gives each agent. */
  scopes: AgentScopes;
  revisions: Revisions;
  /** The base's own policy is not valid, so this is its last valid version. */
  broken: boolean;
  conventions: { file: string; globs: string[] }[];
  /** Each open proposal's file, with the paths that it names. */
  proposals: [file: string, paths: string[]][];
  /** The slugs of the open initiatives. */
  initiatives: string[];
  /** Where the shared files lie. */
  watched: Watched;
}

/** A worktree's cache, which holds while the head, the base, the policy file and the conventions stay as they are. */
export class GuardCacheFile {
  readonly #root: string;
  readonly #file: string;
  readonly #stamp: string;
  readonly #refs: string;

  /** Make it before reading what goes into the cache, so that a change in between outdates it. */
  constructor(root: string, { gitDirectory, commonDirectory, tips }: RefState) {
    this.#root = root;
    this.#refs = `${commonDirectory}/refs`;
    this.#file = `${stateDirectoryIn(gitDirectory)}/cache/guard`;
    const files = [`${root}/${POLICY_PATH}`, `${commonDirectory}/config`].map(changeTimeOf);
    const conventions = CONVENTION_FOLDERS.flatMap(({ folder }) => changeTimesUnder(`${root}/${folder}`));
    this.#stamp = [CACHE_VERSION, tips, ...files, ...conventions].join();
  }

  #stampFor({ policy, conventions }: GuardCache): string {
    // Conventions in subfolders are too far apart to search for, so only the folders of those that are known are watched.
    const nested = conventions
      .filter(({ file }) => !file.startsWith('.'))
      .flatMap(({ file }) => [file, path.dirname(file)]);
    return [
      this.#stamp,
      ...[policy.initiatives, ...nested].map((file) => changeTimeOf(`${this.#root}/${file}`)),
    ].join();
  }

  /** `RefState` follows only a base with a usual name. A move of any other shows in the file of its ref. */
  #baseStands({ revisions: { base } }: GuardCache): boolean {
    const loose = textOfFile(`${this.#refs}/remotes/${base.name}`) ?? textOfFile(`${this.#refs}/heads/${base.name}`);
    return loose === undefined || loose.startsWith('ref: ') || loose.trimEnd() === base.commit;
  }

  read(): GuardCache | undefined {
    return quietly(() => {
      const [stamp, kept] = readJson(this.#file) as [string, GuardCache];
      const isUsual = USUAL_BASES.includes(kept.revisions.base.name.replace(/^origin\//, ''));
      return stamp === this.#stampFor(kept) && (isUsual || this.#baseStands(kept)) ? kept : undefined;
    });
  }

  write(cached: GuardCache): void {
    saveJson(this.#file, [this.#stampFor(cached), cached]);
  }

  drop(): void {
    quietly(() => fs.rmSync(this.#file, { force: true }));
  }
}

export interface OpenCache {
  refState: RefState;
  file: GuardCacheFile;
  /** Absent if it is out of date. */
  cached?: GuardCache;
}

export function openCache(worktree: string | (RefState & { root: string })): OpenCache {
  const { root, ...refState } = typeof worktree === 'string' ? { root: worktree, ...readRefState(worktree) } : worktree;
  const file = new GuardCacheFile(root, refState);
  return { refState, file, cached: file.read() };
}

const KEPT_MS = 14 * 24 * 60 * 60 * 1000;

export function removeOldFiles(folder: string): void {
  for (const file of entriesIn(folder).map(({ name }) => path.join(folder, name)))
    if (changeTimeOf(file) < Date.now() - KEPT_MS) quietly(() => fs.rmSync(file));
}

export const conversationFile = ({ commonDirectory }: RefState, conversation: string): string =>
  `${stateDirectoryIn(commonDirectory)}/conversations/${conversation.replace(/[^\w-]/g, '_').slice(-120)}`;

/** What one agent conversation has been told already. */
export class ToldTopics {
  readonly #file: string;

  constructor(refState: RefState, conversation: string) {
    this.#file = conversationFile(refState, conversation);
  }

  untold(topics: readonly string[]): string[] {
    const told = topics.length > 0 ? textOfFile(this.#file)?.split('\0') : undefined;
    return topics.filter((topic) => !told?.includes(topic));
  }

  add(topics: readonly string[]): void {
    const folder = path.dirname(this.#file);
    quietly(() => {
      fs.mkdirSync(folder, { recursive: true });
      fs.appendFileSync(this.#file, `${topics.join('\0')}\0`);
    });
    removeOldFiles(folder);
  }

  /** Keeps advice until the agent can read it. */
  hold(advice: readonly string[]): void {
    if (advice.length === 0) return;
    quietly(() => {
      fs.mkdirSync(path.dirname(this.#file), { recursive: true });
      fs.appendFileSync(`${this.#file}.held`, `${advice.join('\0')}\0`);
    });
  }

  takeHeld(): string[] {
    const held = textOfFile(`${this.#file}.held`);
    if (held !== undefined) quietly(() => fs.rmSync(`${this.#file}.held`));
    return held?.split('\0').slice(0, -1) ?? [];
  }
}
