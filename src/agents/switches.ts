import type { Machine, Obstacle } from './agent.ts';

/** The files in which a setting has the value that switches hooks off. */
export const switchedOff = ({ setting }: Machine, files: string[], key: string, off: boolean): Obstacle[] =>
  [...new Set(files)]
    .filter((file) => setting(file, ...key.split('.')) === off)
    .map((file) => ({ message: `${file} switches all hooks off.`, fix: `Take "${key}" out of it.` }));

/** Like `switchedOff`, where the first file that has the setting decides. */
export const firstSwitchedOff = (machine: Machine, files: string[], key: string): Obstacle[] =>
  switchedOff(
    machine,
    files.filter((file) => machine.setting(file, ...key.split('.')) !== undefined).slice(0, 1),
    key,
    false,
  );

export const untrusted = (title: string, folder: string): Obstacle => ({
  message: `${title} does not trust ${folder}, so it runs none of its hooks.`,
  fix: `Start ${title} there, and trust the folder when it asks.`,
});

const slashed = (location: string): string => `${location.replaceAll('\\', '/').replace(/\/+$/, '')}/`;

export const holds = (folder: string, location: string): boolean => slashed(location).startsWith(slashed(folder));
