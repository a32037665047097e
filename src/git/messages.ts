import { NEUTRAL, TRAILER_FIELDS, trailersIn } from './commits.ts';
import type { Git } from './git.ts';
import type { Repository } from './repository.ts';

const MOST_CACHED = 50;
const FIELDS = ['%H %P', '%an', '%ae', '%B', ...TRAILER_FIELDS];

/** What a commit says, and who wrote it. */
export interface SignedCommit {
  id: string;
  parents: string[];
  merge: boolean;
  author: { name: string; email: string };
  message: string;
  /** The values of its `Initiative` and `Governance-Override` trailers. */
  initiatives: string[];
  overrides: string[];
}

/** The commits that `revisions` select (`abc`, `^def`), newest first. */
export async function readMessages(git: Git, revisions: readonly string[]): Promise<SignedCommit[]> {
  const log = ['log', '-z', '--no-notes', '--encoding=UTF-8', `--format=${FIELDS.join('%x00')}`, '--stdin'];
  const fields = (await git.text([...NEUTRAL, ...log], { input: `${revisions.join('\n')}\n` })).split('\0');
  return Array.from({ length: Math.floor(fields.length / FIELDS.length) }, (_, index) => {
    const own = fields.slice(index * FIELDS.length, (index + 1) * FIELDS.length);
    const [ids = '', name = '', email = '', message = '', initiatives = '', overrides = ''] = own;
    const [id = '', ...parents] = ids.trim().split(' ');
    return {
      id,
      parents,
      merge: parents.length > 1,
      author: { name, email },
      message: message.replaceAll('\r\n', '\n').trim(),
      initiatives: trailersIn(initiatives),
      overrides: trailersIn(overrides),
    };
  });
}

/** The commits that some heads have and their base lacks. A short list is cached, unless a fetch could lengthen it. */
export async function commitsBetween(repository: Repository, base: string, heads: string[]): Promise<SignedCommit[]> {
  if (heads.every((head) => head === base)) return [];
  const { cache, git, emptyTree } = repository;
  const revisions = base === emptyTree ? heads : [...heads, `^${base}`];
  const known = cache.get('messages', revisions.join()) as SignedCommit[] | undefined;
  const commits = known ?? (await readMessages(git, revisions));
  if (!known && commits.length <= MOST_CACHED && !repository.shallow) cache.set('messages', revisions.join(), commits);
  return commits;
}
