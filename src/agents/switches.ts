import type { Machine, Obstacle } from './agent.ts';
import { fieldsOf, type Fields } from './fields.ts';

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

/** Git and each agent spell a Windows path in their own way: either slash, any letter case, at times after `\\?\`. */
function slashed(location: string): string {
  const plain = `${location.replaceAll('\\', '/').replace(/^\/\/\?\/|\/+$/g, '')}/`;
  return /^[a-z]:\//i.test(plain) ? plain.toLowerCase() : plain;
}

/** The value for a path, in a table of settings whose keys are paths. */
export const atPath = (table: unknown, location: string): Fields =>
  fieldsOf(Object.entries(fieldsOf(table)).find(([key]) => slashed(key) === slashed(location))?.[1]);

export const holds = (folder: string, location: string): boolean => slashed(location).startsWith(slashed(folder));
