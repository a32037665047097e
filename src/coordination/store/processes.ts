import fs from 'node:fs';
import { once } from '../../core/collections.ts';
import { quietly, textOfFile } from '../../git/disk.ts';
import { isRunning } from '../../git/running.ts';
import type { ClientProcess } from '../state.ts';
import type { ProcessState } from '../ties.ts';

const isLinux = process.platform === 'linux';
const isMac = process.platform === 'darwin';

/** What one of the system's own programs prints, or nothing if a sandbox keeps it from running. */
function ask(program: string, ...args: string[]): string | undefined {
  const { spawnSync } = process.getBuiltinModule('node:child_process');
  const { status, stdout } = spawnSync(program, args, { encoding: 'utf8', env: { LC_ALL: 'C', TZ: 'UTC' } });
  return status === 0 ? stdout.trim() || undefined : undefined;
}

/** A Mac's host name changes with its network. The name that its owner gave it does not. */
export const hostName = once(
  (): string =>
    (isMac ? ask('/usr/sbin/scutil', '--get', 'LocalHostName') : undefined) ??
    process.getBuiltinModule('node:os').hostname(),
);

/**
 * Where a process id has a meaning. Containers and sandboxes share a boot with their host, and number their processes
 * apart. On Windows there is no such place, since the ids that hooks see are their shell's own.
 */
const thisMachine = once((): string | undefined => {
  if (process.platform === 'win32') return undefined;
  // Many Macs have the same name, and one must not take another's processes for ended.
  if (!isLinux) return isMac ? ask('/usr/sbin/sysctl', '-n', 'kern.bootsessionuuid') : hostName();
  const boot = textOfFile('/proc/sys/kernel/random/boot_id')?.trim();
  const namespace = quietly(() => fs.readlinkSync('/proc/self/ns/pid'));
  // A sandbox that keeps its host's /proc would show other processes under our ids.
  const isOwn = quietly(() => fs.readlinkSync('/proc/self')) === String(process.pid);
  return boot && namespace && isOwn ? `${boot} ${namespace}` : undefined;
});

/** A process's state letter and its start, if the system will tell. */
function describe(pid: number): { state?: string; started?: string } {
  if (isLinux) {
    // The command's name comes first, in round brackets, and may hold anything.
    const fields = textOfFile(`/proc/${pid}/stat`)
      ?.replace(/^[^]*\) /, '')
      .split(' ');
    return { state: fields?.[0], started: fields?.[19] };
  }
  const line = ask('/bin/ps', '-o', 'state=', '-o', 'lstart=', '-p', String(pid));
  const [, state, started] = /^\s*(\S)\S*\s+(.*\S)/.exec(line ?? '') ?? [];
  return { state, started };
}

/** The process that has an id now, if this system can tell it from a later one. */
export function findProcess(pid: number): ClientProcess | undefined {
  const machine = thisMachine();
  const started = machine && Number.isInteger(pid) && isRunning(pid) ? describe(pid).started : undefined;
  return machine && started ? { machine, pid, started } : undefined;
}

export function stateOfProcess({ machine, pid, started }: ClientProcess): ProcessState {
  if (machine !== thisMachine()) return 'unknown';
  if (!isRunning(pid)) return 'ended';
  const found = describe(pid);
  return found.state === 'Z' || (found.started ?? started) !== started ? 'ended' : 'running';
}
