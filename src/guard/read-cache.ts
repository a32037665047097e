import fs from 'node:fs';
import path from 'node:path';
import { CONVENTION_FOLDERS } from '../context/convention.ts';
import { lastSegment } from '../core/paths.ts';
import { markOf, marksUnder, quietly, recall, remember } from '../git/disk.ts';
import { USUAL_BASES, revParse, stateDirectoryIn, type Glance } from '../git/ref-state.ts';
import type { Revisions } from '../git/revisions.ts';
import { POLICY_PATH, type Policy } from '../policy/policy.ts';
import type { SharedOnBase } from '../policy/shared.ts';

declare const CACHE_VERSION: string;

/** The little that it takes to see that a write is ordinary, kept from one guard call to the next. */
export interface Brief {
  policy: Policy;
  onBase: SharedOnBase;
  revisions: Revisions;
  /** The base's own policy is not valid, so this is its last valid version. */
  broken: boolean;
  conventions: { file: string; globs: string[] }[];
  /** Each open proposal's file, with the paths that it names. */
  proposals: [file: string, paths: string[]][];
}

/** A worktree's brief, which holds while the head, the base, the policy file and the conventions stay as they are. */
export class BriefFile {
  readonly #root: string;
  readonly #file: string;
  readonly #stamp: string;

  /** Make it before reading what goes into the brief, so that a change in between outdates it. */
  constructor(root: string, { gitDirectory, commonDirectory, tips }: Glance) {
    this.#root = root;
    this.#file = path.join(stateDirectoryIn(gitDirectory), 'cache', 'brief');
    const files = [`${root}/${POLICY_PATH}`, `${commonDirectory}/config`].map(markOf);
    const conventions = CONVENTION_FOLDERS.flatMap(({ folder }) => marksUnder(`${root}/${folder}`, { files: true }));
    this.#stamp = [CACHE_VERSION, tips, ...files, ...conventions].join();
  }

  #stampFor({ policy }: Brief): string {
    return `${this.#stamp},${markOf(`${this.#root}/${policy.initiatives}`)}`;
  }

  async read(): Promise<Brief | undefined> {
    const brief = quietly(() => {
      const [stamp, kept] = recall(this.#file) as [string, Brief];
      return stamp === this.#stampFor(kept) ? kept : undefined;
    });
    if (!brief || USUAL_BASES.includes(lastSegment(brief.revisions.base.name))) return brief;
    const { name, commit } = brief.revisions.base;
    return (await revParse(this.#root, ['--verify', name]))?.[0] === commit ? brief : undefined;
  }

  write(brief: Brief): void {
    remember(this.#file, [this.#stampFor(brief), brief]);
  }

  drop(): void {
    quietly(() => fs.rmSync(this.#file, { force: true }));
  }
}

const KEPT_MS = 14 * 24 * 60 * 60 * 1000;

/** What one agent conversation has been told already. */
export class Told {
  readonly #file: string;

  constructor({ commonDirectory }: Glance, conversation: string) {
    const name = conversation.replace(/[^\w-]/g, '_').slice(-120);
    this.#file = path.join(stateDirectoryIn(commonDirectory), 'conversations', name);
  }

  untold(topics: readonly string[]): string[] {
    const told = topics.length > 0 ? quietly(() => fs.readFileSync(this.#file, 'utf8').split('\0')) : undefined;
    return topics.filter((topic) => !told?.includes(topic));
  }

  add(topics: readonly string[]): void {
    const folder = path.dirname(this.#file);
    quietly(() => {
      fs.mkdirSync(folder, { recursive: true });
      fs.appendFileSync(this.#file, `${topics.join('\0')}\0`);
      for (const file of fs.readdirSync(folder).map((name) => path.join(folder, name)))
        if (fs.statSync(file).mtimeMs < Date.now() - KEPT_MS) fs.rmSync(file);
    });
  }
}
