import { posix } from 'node:path';

/** A path as people type it, in git's form. Undefined if it leaves the repository; '' is the root. */
export function repoPath(typed: string): string | undefined {
  const slashed = typed.trim().normalize('NFC').replaceAll('\\', '/');
  if (/^([a-z]:\/|[a-z]+:\/\/|~\/|\/\/)/i.test(slashed) || /\p{Cc}/u.test(slashed)) return undefined;
  const inside = slashed.replace(/^\//, '');
  // Nearly every path is in that form already, and normalizing is a tenth of the cost of reading a proposal.
  const path = (/(^|\/)(\.\.?)?(\/|$)/.test(inside) ? posix.normalize(inside) : inside).replace(/\/$/, '');
  if (/^\.\.(\/|$)|(^|\/)\.git(\/|$)/i.test(path)) return undefined;
  return path === '.' ? '' : path;
}

/** Whether `path` is `directory` or lies under it. */
export const within = (path: string, directory: string): boolean =>
  directory === '' ||
  (path.startsWith(directory) && (path.length === directory.length || path[directory.length] === '/'));

/** The directories above a path, nearest first. */
export function parentsOf(path: string): string[] {
  const parents: string[] = [];
  for (let end = path.lastIndexOf('/'); end > 0; end = path.lastIndexOf('/', end - 1)) parents.push(path.slice(0, end));
  return parents;
}

export const lastSegment = (path: string): string => path.slice(path.lastIndexOf('/') + 1);
