import fs from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { quietly } from '../../git/disk.ts';
import { bytesAt } from './read-lines.ts';

const PATIENCE_MS = 3000;
const TAIL_BYTES = 4096;

/** The time of the last whole line of a file. */
function lastTime(file: string): number {
  const stats = fs.statSync(file);
  // Nothing more will come of a pipe or a folder, and opening a pipe would wait for ever.
  if (!stats.isFile()) return Infinity;
  const descriptor = fs.openSync(file, 'r');
  try {
    const tail = bytesAt(descriptor, Math.max(0, stats.size - TAIL_BYTES), TAIL_BYTES).toString('latin1');
    const times = tail.slice(0, tail.lastIndexOf('\n') + 1).matchAll(/"timestamp": ?"([^"]+)"/g);
    return Date.parse([...times].at(-1)?.[1] ?? '');
  } finally {
    fs.closeSync(descriptor);
  }
}

/** Waits a little for a client that holds its records back, until its file has a line from `time` or later. */
export async function awaitRecords(file: string, time: number): Promise<void> {
  const deadline = Math.min(time, Date.now()) + PATIENCE_MS;
  while (Date.now() < deadline && !((quietly(() => lastTime(file)) ?? 0) >= time)) await sleep(20);
}
