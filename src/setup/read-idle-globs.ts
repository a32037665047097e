import { look } from '../git/comparison.ts';
import type { Repository } from '../git/repository.ts';
import { ignoredOf } from '../git/trees.ts';
import { comparable, patternOf, stemOf } from '../policy/patterns.ts';
import { POLICY_PATH, type Policy } from '../policy/policy.ts';
import type { Fault } from './layer.ts';

/** The globs in `shared` that protect nothing, as a mistyped one does. */
export async function idleGlobs(repository: Repository, { shared, inheritedShared = [] }: Policy): Promise<Fault[]> {
  const globs = shared.filter((glob) => !glob.startsWith('!') && !inheritedShared.includes(glob));
  if (globs.length === 0) return [];
  const paths = (await look(repository)).after.list('').map(({ path }) => comparable(path));
  const matchesAny = (glob: string): boolean => paths.some(patternOf(glob).matches);
  // The guard protects an ignored file that is named outright, whether or not this worktree has it.
  const namesIn = (glob: string): string[] =>
    patternOf(glob).namesOutright(comparable(stemOf(glob))) ? [stemOf(glob), `${stemOf(glob)}/`] : [];
  const idle = globs.filter((glob) => !matchesAny(glob));
  const ignored = await ignoredOf(repository.git, idle.flatMap(namesIn));
  return idle
    .filter((glob) => !namesIn(glob).some((name) => ignored.includes(name)))
    .map((glob) => ({
      message: `"${glob}" in "shared" matches no file.`,
      fix: matchesAny(`**/${glob}`)
        ? `Globs start at the repository's root. For every folder, write '**/${glob}' in ${POLICY_PATH}.`
        : `Correct it in ${POLICY_PATH}, or take it out until there is such a file.`,
    }));
}
