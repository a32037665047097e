// A tool's folder may lie in any folder of a monorepo. That folder is its project.
import type { Snapshot } from '../../core/snapshot.ts';

/** What lies here is somebody else's work, or a test's input. */
const NOT_OURS = /(^|\/)(node_modules|vendor|third_party|fixtures|__fixtures__|testdata)\//;

export const isOwnProject = (project: string): boolean => !NOT_OURS.test(project);

/** The folders that hold `name`, each with a closing slash. The repository's root is ''. */
export const projectsWith = (snapshot: Snapshot, name: string): string[] =>
  snapshot
    .find(name)
    .map((path) => path.slice(0, -name.length))
    .filter(isOwnProject);

/** Cuts a path around the first `folder` in it. */
export function splitAt(file: string, folder: string): { project: string; rest: string } | undefined {
  const at = `/${file}`.indexOf(`/${folder}/`);
  const project = file.slice(0, at);
  return at >= 0 && isOwnProject(project) ? { project, rest: file.slice(at + folder.length + 1) } : undefined;
}
