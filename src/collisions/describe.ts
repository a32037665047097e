import { groupBy } from '../core/collections.ts';
import { lastSegment } from '../core/paths.ts';
import { listOf } from '../core/text.ts';
import {
  seenFrom,
  type Both,
  type CollidingFile,
  type Collision,
  type FileAction,
  type Lines,
  type TakenNumber,
} from './report.ts';

/** The collisions of one change that are best told together: those that lie foremost in one of its files. */
export interface Hotspot {
  /** In the change's own head. */
  path: string;
  line?: number;
  kind: Collision['kind'];
  routine: boolean;
  /** The change is the first of each pair. */
  collisions: [Collision, ...Collision[]];
}

/** Groups a change's collisions by file, so that neither many rivals nor many files make a wall of pairs. */
export function hotspotsOf(name: string, collisions: readonly Collision[]): Hotspot[] {
  const own = collisions.filter(({ between }) => between.includes(name)).map((one) => seenFrom(name, one));
  const leadPath = ({ files, numbers }: Collision): string => files[0]?.sides[0].path ?? numbers[0]?.path ?? '';
  return [...groupBy(own, (one) => `${one.kind} ${leadPath(one)}`).values()]
    .map((group): Hotspot => {
      const [first, ...others] = group as Hotspot['collisions'];
      const line = first.files[0]?.places[0]?.[0].line;
      return { path: leadPath(first), line, kind: first.kind, routine: first.routine, collisions: [first, ...others] };
    })
    .sort((a, b) => Number(a.routine) - Number(b.routine) || Number(b.kind === 'number') - Number(a.kind === 'number'));
}

export const rivalsAt = ({ collisions }: Hotspot): string[] => collisions.map(({ between }) => between[1]);

const ACTIONS: Record<FileAction, string> = {
  edits: 'edits it',
  adds: 'adds it',
  deletes: 'deletes it',
  moves: 'moves it',
  touches: 'moves its folder',
};

/** Why a file collides as a whole, for one that has no lines to show. */
export function wholeFileReason([a, b]: Both<string>, { sides: [ours, theirs] }: CollidingFile): string {
  if (ours.action !== theirs.action) return `${a} ${ACTIONS[ours.action]}, and ${b} ${ACTIONS[theirs.action]}.`;
  const verb = { edits: 'change', adds: 'add', deletes: 'delete', moves: 'move', touches: 'change' }[ours.action];
  return `${a} and ${b} ${verb} it in different ways.`;
}

/** "line 3", "lines 3-5", or where the lines are missing. */
export const rangeOf = ({ line, count }: Lines): string =>
  count === 0 ? `no lines here, at line ${line}` : count === 1 ? `line ${line}` : `lines ${line}-${line + count - 1}`;

/** `holder` is the base or the rival that has the number. */
export const takenMessage = ({ number, path, takenBy }: TakenNumber, holder: string): string =>
  `${lastSegment(path)} takes the number ${number}, which ${lastSegment(takenBy)} has on ${holder}.`;

export const renumberFix = ({ free }: TakenNumber): string => `Renumber it to ${free}.`;

/** What is wrong at a hotspot, as the change's author is told. */
export function hotspotMessage(hotspot: Hotspot): string {
  const [{ between, files, numbers }] = hotspot.collisions;
  const [rivals, [taken], [file]] = [listOf(rivalsAt(hotspot)), numbers, files];
  if (taken) {
    const verb = hotspot.collisions.length > 1 ? 'take' : 'takes';
    return `${rivals} also ${verb} the number ${taken.number}, for ${lastSegment(taken.takenBy)}. Git merges both without a word.`;
  }
  const others = new Set(hotspot.collisions.flatMap(({ paths }) => paths).filter((path) => path !== file?.path));
  const reason = file?.places.length === 0 ? ` ${wholeFileReason(['This change', between[1]], file)}` : '';
  const who = hotspot.collisions.length > 1 ? 'It also collides with one or more of them' : 'They also collide';
  const further = others.size > 0 ? ` ${who} in ${listOf([...others])}.` : '';
  return `Git cannot merge both this change and ${rivals}.${reason}${further}`;
}

/** Who should go first at a hotspot, and what the other then does. */
export function hotspotFix(hotspot: Hotspot, base: string): string {
  const [{ between, numbers }] = hotspot.collisions;
  const earlier = hotspot.collisions.filter(({ first }) => first !== between[0]);
  const names = listOf(earlier.length > 0 ? earlier.map(({ first }) => first) : rivalsAt(hotspot));
  const inSafeOrder = (earlier.length > 0 ? earlier : hotspot.collisions).every(
    (one) => one.cleanIfFirst === one.first,
  );
  if (earlier.length === 0) {
    const duty = numbers[0] ? 'take another number' : 'be rebased';
    return inSafeOrder
      ? `Merge this change before ${names}. In that order git merges both.`
      : `This change goes first, and ${names} must then ${duty}.`;
  }
  if (numbers[0]) return `Let ${names} keep the number, and renumber this entry to ${numbers[0].free}.`;
  if (inSafeOrder) return `Let ${names} land first. In that order git merges both.`;
  return `Let ${names} land first, then rebase this change on ${base}. Or agree now on who changes ${hotspot.line ? 'these lines' : 'this file'}.`;
}
