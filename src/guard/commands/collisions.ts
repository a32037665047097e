import path from 'node:path';
import {
  collisionsOfWrites,
  type NumberCollision,
  type WriteCollision,
} from '../../collisions/commands/before-write.ts';
import { renumberFix, takenMessage } from '../../collisions/describe.ts';
import { suspectsFor, worktreeFolders, type GuardPlace, type Suspect } from '../../collisions/read-suspects.ts';
import { unique } from '../../core/collections.ts';
import { CannotRun, Refusal } from '../../core/errors.ts';
import { listOf, plural, printable } from '../../core/text.ts';
import { Git } from '../../git/git.ts';
import { withRepository } from '../../git/repository.ts';
import type { Policy } from '../../policy/policy.ts';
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

const describeNumber = ({ taken, rival, worktree }: NumberCollision): string =>
  printable(`${takenMessage(taken, `${rival}, in ${worktree}`)} ${renumberFix(taken)}`);

/** Only what git tracks in a removed folder can collide, which spares a look at all of node_modules. */
async function suspectsIn(trees: readonly string[], place: GuardPlace): Promise<Suspect[]> {
  if (trees.length === 0 || worktreeFolders(place.commonDirectory).length < 2) return [];
  const listing = ['--literal-pathspecs', 'ls-tree', '-r', '-z', '--name-only', 'HEAD', '--', ...trees];
  const files = (await new Git(place.root).ask(listing))?.split('\0').filter(Boolean) ?? [];
  return suspectsFor(place, files);
}

interface Options {
  refuses: boolean;
  told?: ToldTopics;
  /** The folders that the call removes. */
  trees?: readonly string[];
  rules?: Policy['rules'];
}

/** Tells an agent, once for each file and rival, that its write meets another worktree's. With `refuses`, it throws. */
export async function judgeCollisions(
  call: ToolCall,
  place: GuardPlace,
  ofFiles: readonly Suspect[],
  { refuses, told, trees = [], rules = {} }: Options,
): Promise<string[]> {
  const suspects = [...ofFiles, ...(await suspectsIn(trees, place))].filter(
    ({ sameNumber }) => sameNumber === undefined || rules['number-collision'] !== 'off',
  );
  if (suspects.length === 0) return [];
  const textAt = call.ahead ? resultsOf(call.writes) : textOnDisk;
  const writes = new Map<string, string | null>();
  for (const file of unique(suspects.map((suspect) => suspect.path))) {
    const text = textAt(path.join(place.root, file));
    if (text !== undefined) writes.set(file, text);
    // A number is taken by the name alone, whatever the file will hold.
    else if (suspects.every((one) => one.path !== file || one.sameNumber)) writes.set(file, '');
  }
  const untold = <T extends Suspect>(all: readonly T[]): T[] => {
    const topics = new Set(told?.untold(all.map(collisionTopic)));
    told?.add([...topics]);
    return all.filter((one) => topics.has(collisionTopic(one)));
  };
  try {
    const { collisions, numbers } = await withRepository(place.root, (repository) =>
      collisionsOfWrites(repository, place, writes, suspects, Date.now() + TIME_LIMIT),
    );
    const found = collisions.filter(({ file }) => !file.routine);
    const fresh = refuses ? found.filter(({ already }) => !already) : [];
    if (fresh.length > 0) throw new Refusal(describe(fresh, true), fixFor(fresh));
    const news = untold(found);
    return [
      ...(news.length > 0 ? [`${describe(news, call.ahead)}\n${fixFor(news)}`] : []),
      ...untold(numbers).slice(0, MOST_QUOTED).map(describeNumber),
    ];
  } catch (error) {
    if (!(error instanceof CannotRun)) throw error;
    if (!told?.untold([UNCOMPARED]).length) return [];
    told.add([UNCOMPARED]);
    return [printable(`Other worktrees could not be compared with this write. ${error.message}`)];
  }
}
