import { hotspotFix, hotspotMessage, hotspotsOf, type Hotspot } from '../collisions/describe.ts';
import type { Collision, CollisionReport } from '../collisions/report.ts';
import type { Proof } from '../core/report.ts';
import { plural } from '../core/text.ts';
import type { Draft } from './rule.ts';

/** One change's collisions, as `collisionsWith` reports them: it is the first of every pair. */
export interface CollisionFacts {
  report: CollisionReport;
  /** Whether the policy may make an error of them. Another pull request never fails one. */
  mayFail: boolean;
}

/** Both sides' lines at the first place where a change meets its first rival. */
function proofOf({ collisions: [{ between, files }] }: Hotspot, { changes }: CollisionReport): Proof[] | undefined {
  const [file] = files;
  const { name = '', commit, pullRequest, uncommitted } = changes.find((change) => change.name === between[1]) ?? {};
  const source = { label: name, commit: uncommitted ? undefined : commit, pullRequest };
  return file?.places[0]?.map(({ line, count, text }, side) => {
    const rest = count > text.length ? [`… ${plural(count - text.length, 'more line')}`] : [];
    const lines = count === 0 ? ['(nothing here)'] : [...text.map((one) => `+${one}`), ...rest];
    return side === 0
      ? { slug: 'yours', path: file.sides[0].path, line, lines }
      : { slug: 'theirs', path: file.sides[1].path, line, lines, source };
  });
}

/** One finding for each file in which a change collides, whatever the number of its rivals. */
export function collisionDrafts(facts: CollisionFacts | undefined, kind: Collision['kind']): Draft[] {
  const name = facts?.report.collisions[0]?.between[0];
  if (!facts || name === undefined) return [];
  const { report, mayFail } = facts;
  return hotspotsOf(name, report.collisions)
    .filter((hotspot) => hotspot.kind === kind)
    .map((hotspot) => {
      // If both sides of a collision failed, neither could land.
      const givesWay = hotspot.collisions.some(({ first, cleanIfFirst }) => first !== name && cleanIfFirst !== first);
      return {
        path: hotspot.path,
        line: hotspot.line,
        key: 'rivals',
        message: hotspotMessage(hotspot),
        fix: hotspotFix(hotspot, report.base),
        proof: proofOf(hotspot, report),
        atMost: hotspot.routine ? 'notice' : mayFail && givesWay ? undefined : 'warning',
      };
    });
}
