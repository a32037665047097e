import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { digest } from '../core/hash.ts';
import { quietly } from './disk.ts';
import { isRunning } from './running.ts';

const RENEW_MS = 1000;
/** For a holder whose process cannot be asked about: it ran in another sandbox, or its id has been given out again. */
const ABANDONED_MS = 10_000;

export interface Lock {
  /** Shows that the holder is alive. Throws if it was silent for so long that it lost the lock. */
  renew: () => void;
  release: () => void;
}

/** Names the processes whose ids mean the same here. Containers and agents' sandboxes number their own. */
export const processSpace = (): string =>
  digest(`${os.hostname()} ${quietly(() => fs.readlinkSync('/proc/self/ns/pid'))}`);

/** The entries of those who hold or want the lock. Those of the dead are removed. */
function liveEntries(folder: string, space: string): string[] {
  return (quietly(() => fs.readdirSync(folder)) ?? []).filter((name) => {
    const [kind, itsSpace, pid] = name.split('-');
    const renewed = kind === 'lock' && quietly(() => fs.statSync(path.join(folder, name)).mtimeMs);
    if (!renewed) return false;
    if (Math.abs(Date.now() - renewed) < ABANDONED_MS && (itsSpace !== space || isRunning(Number(pid)))) return true;
    fs.rmSync(path.join(folder, name), { recursive: true, force: true });
    return false;
  });
}

/**
 * Takes the lock that a folder stands for, trying for as long as `keepWaiting` says. Each contender adds an entry
 * under a name of its own, and holds the lock if it then sees no other. So nobody can remove a live holder's entry
 * in place of a dead one's, as two who break the same lock file can.
 */
export async function takeLock(folder: string, keepWaiting: () => boolean): Promise<Lock | undefined> {
  const space = processSpace();
  do {
    const name = `lock-${space}-${process.pid}-${process.hrtime.bigint()}`;
    const entry = path.join(folder, name);
    if (liveEntries(folder, space).length === 0 && add(entry)) {
      if (liveEntries(folder, space).join() === name) return hold(entry);
      fs.rmSync(entry, { recursive: true, force: true });
    }
  } while (keepWaiting() && (await sleep(10 + Math.random() * 40, true)));
  return undefined;
}

/** False if the last holder removed the folder at that very moment. */
function add(entry: string): boolean {
  try {
    // A recursive mkdir would report a full or read-only disk as ENOENT.
    for (const folder of [path.join(entry, '../..'), path.join(entry, '..'), entry])
      if (!fs.existsSync(folder)) fs.mkdirSync(folder);
    return true;
  } catch (error) {
    if (['ENOENT', 'EEXIST'].includes((error as NodeJS.ErrnoException).code ?? '')) return false;
    throw error;
  }
}

function hold(entry: string): Lock {
  const renew = (): void => fs.utimesSync(entry, new Date(), new Date());
  const timer = setInterval(() => quietly(renew), RENEW_MS).unref();
  return {
    renew,
    release() {
      clearInterval(timer);
      quietly(() => fs.rmdirSync(entry));
    },
  };
}
