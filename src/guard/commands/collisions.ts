import path from 'node:path';
import {
  collisionsOfWrites,
  type NumberCollision,
  type WriteCollision,
  type WriteFindings,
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

function describe(collisions: readonly WriteCollision[], ahead: boolean, base: string): string {
  const style = styleOf({ colour: false });
  const quoted = collisions
    .slice(0, MOST_QUOTED)
    .flatMap(({ path: file, rival, worktree, file: lines, afterUpdate }) => [
      printable(
        afterUpdate
          ? `${file} will collide with ${rival}, in ${worktree}, once both are up to date with ${base}: git cannot merge both.`
          : `${file} ${ahead ? 'would collide' : 'now collides'} with ${rival}, in ${worktree}: git cannot merge both.`,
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

const describeBehind = ({ path: file, rival, worktree }: WriteFindings['behindBase'][0], base: string): string =>
  printable(
    `Your version of ${file} conflicts with ${base}, and ${rival}, in ${worktree}, has changed that file too. Update from ${base} first, so that the two can be compared.`,
  );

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
  /** The files that the call writes in this worktree. */
  paths?: readonly string[];
  /** Takes the files whose new text cannot be told before the call has run. */
  postpone?: (files: string[]) => void;
}

/** The text that each suspected file will have, and the files for which that cannot be told. */
function foresee(
  { ahead, writes: planned }: Pick<ToolCall, 'ahead' | 'writes'>,
  root: string,
  suspects: readonly Suspect[],
  paths: readonly string[],
): { writes: Map<string, string | null>; unforeseen: string[] } {
  const textAt = ahead ? resultsOf(planned) : textOnDisk;
  const texts = new Map(unique(suspects.map((one) => one.path)).map((file) => [file, textAt(path.join(root, file))]));
  // A file that is moved is removed under one name, and only the other name shows that it is no deletion.
  if (ahead && [...texts.values()].includes(null)) {
    const created = paths.filter((file) => !texts.has(file) && textOnDisk(path.join(root, file)) === null);
    for (const file of created) texts.set(file, textAt(path.join(root, file)));
    if (created.some((file) => texts.get(file) === undefined))
      for (const [file, text] of texts) if (text === null) texts.set(file, undefined);
  }
  const writes = new Map<string, string | null>();
  const unforeseen: string[] = [];
  for (const [file, text] of texts) {
    const own = suspects.filter((one) => one.path === file);
    if (text !== undefined) writes.set(file, text);
    // A number is taken by the name alone, whatever the file will hold.
    else if (own.length > 0 && own.every((one) => one.sameNumber)) writes.set(file, '');
    else if (own.length > 0) unforeseen.push(file);
  }
  return { writes, unforeseen };
}

/** Tells an agent, once for each file and rival, that its write meets another worktree's. With `refuses`, it throws. */
export async function judgeCollisions(
  call: Pick<ToolCall, 'ahead' | 'writes'>,
  place: GuardPlace,
  ofFiles: readonly Suspect[],
  { refuses, told, trees = [], rules = {}, paths = [], postpone }: Options,
): Promise<string[]> {
  const suspects = [...ofFiles, ...(await suspectsIn(trees, place))].filter(
    ({ sameNumber }) => sameNumber === undefined || rules['number-collision'] !== 'off',
  );
  if (suspects.length === 0) return [];
  const { writes, unforeseen } = foresee(call, place.root, suspects, paths);
  postpone?.(unforeseen);
  const untold = <T extends Suspect>(all: readonly T[], topicOf = collisionTopic): T[] => {
    const topics = new Set(told?.untold(all.map(topicOf)));
    told?.add([...topics]);
    return all.filter((one) => topics.has(topicOf(one)));
  };
  try {
    const { collisions, numbers, behindBase } = await withRepository(place.root, (repository) =>
      collisionsOfWrites(repository, place, writes, suspects, Date.now() + TIME_LIMIT),
    );
    const found = collisions.filter(({ file }) => !file.routine);
    const fresh = refuses ? found.filter(({ already, afterUpdate }) => !already && !afterUpdate) : [];
    if (fresh.length > 0) throw new Refusal(describe(fresh, true, place.base.name), fixFor(fresh));
    const news = untold(found);
    return [
      ...(news.length > 0 ? [`${describe(news, call.ahead, place.base.name)}\n${fixFor(news)}`] : []),
      ...untold(numbers).slice(0, MOST_QUOTED).map(describeNumber),
      ...untold(behindBase, (one) => `${one.path} against the base`)
        .slice(0, MOST_QUOTED)
        .map((one) => describeBehind(one, place.base.name)),
    ];
  } catch (error) {
    if (!(error instanceof CannotRun)) throw error;
    if (!told?.untold([UNCOMPARED]).length) return [];
    told.add([UNCOMPARED]);
    return [printable(`Other worktrees could not be compared with this write. ${error.message}`)];
  }
}
