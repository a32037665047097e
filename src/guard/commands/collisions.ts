import path from 'node:path';
import { collisionsOfWrites, type WriteCollision } from '../../collisions/commands/before-write.ts';
import type { GuardPlace, Suspect } from '../../collisions/read-suspects.ts';
import { unique } from '../../core/collections.ts';
import { CannotRun, Refusal } from '../../core/errors.ts';
import { listOf, plural, printable } from '../../core/text.ts';
import { withRepository } from '../../git/repository.ts';
import { fileLines } from '../../render/collisions.ts';
import { styleOf } from '../../render/style.ts';
import type { ToldTopics } from '../read-cache.ts';
import { resultsOf, textOnDisk } from '../read-results.ts';
import type { ToolCall } from '../tool-call.ts';
import { collisionTopic } from '../topics.ts';

/** Clients give a hook 30 seconds or more, and an agent should not wait that long for advice. */
const TIME_LIMIT = 8000;
const MOST_QUOTED = 3;
const UNCOMPARED = 'worktrees not compared';

function describe(collisions: readonly WriteCollision[], ahead: boolean): string {
  const style = styleOf({ colour: false });
  const quoted = collisions
    .slice(0, MOST_QUOTED)
    .flatMap(({ path: file, rival, worktree, file: lines }) => [
      printable(
        `${file} ${ahead ? 'would collide' : 'now collides'} with ${rival}, in ${worktree}: git cannot merge both.`,
      ),
      ...fileLines(['you', rival], lines, style).map((line) => `  ${line}`),
    ]);
  const rest = collisions.length - MOST_QUOTED;
  return [...quoted, ...(rest > 0 ? [`And ${plural(rest, 'more collision')}: see "governance collisions".`] : [])].join(
    '\n',
  );
}

const fixFor = (collisions: readonly WriteCollision[]): string =>
  printable(
    `Leave those lines to ${listOf(unique(collisions.map(({ rival }) => rival)))}, or wait for that work to land and build on it. For who should go first, run: governance collisions`,
  );

/** Tells an agent, once for each file and rival, that its write meets another worktree's. With `refuses`, it throws. */
export async function judgeCollisions(
  call: ToolCall,
  place: GuardPlace,
  suspects: readonly Suspect[],
  { refuses, told }: { refuses: boolean; told?: ToldTopics },
): Promise<string[]> {
  const textAt = call.ahead ? resultsOf(call.writes) : textOnDisk;
  const writes = new Map<string, string | null>();
  for (const file of unique(suspects.map((suspect) => suspect.path))) {
    const text = textAt(path.join(place.root, file));
    if (text !== undefined) writes.set(file, text);
  }
  let found: WriteCollision[];
  try {
    const { collisions } = await withRepository(place.root, (repository) =>
      collisionsOfWrites(repository, place, writes, suspects, Date.now() + TIME_LIMIT),
    );
    found = collisions.filter(({ file }) => !file.routine);
  } catch (error) {
    if (!(error instanceof CannotRun)) throw error;
    if (!told?.untold([UNCOMPARED]).length) return [];
    told.add([UNCOMPARED]);
    return [printable(`Other worktrees could not be compared with this write. ${error.message}`)];
  }
  const fresh = refuses ? found.filter(({ already }) => !already) : [];
  if (fresh.length > 0) throw new Refusal(describe(fresh, true), fixFor(fresh));
  const untold = new Set(told?.untold(found.map(collisionTopic)));
  const news = found.filter((collision) => untold.has(collisionTopic(collision)));
  if (news.length === 0) return [];
  told?.add([...untold]);
  return [`${describe(news, call.ahead)}\n${fixFor(news)}`];
}
