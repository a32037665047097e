import codeConflict from '../../../rules/code-conflict/rule.ts';
import incompleteReview from '../../../rules/incomplete-review/rule.ts';
import numberCollision from '../../../rules/number-collision/rule.ts';
import { collisionsWith } from '../../collisions/commands/find.ts';
import type { Change } from '../../collisions/report.ts';
import { CannotRun } from '../../core/errors.ts';
import type { Gap } from '../../core/problem.ts';
import type { Report } from '../../core/report.ts';
import type { Repository } from '../../git/repository.ts';
import type { Base } from '../../git/revisions.ts';
import type { Policy } from '../../policy/policy.ts';
import { evaluate } from '../evaluate.ts';
import { noFacts, type Facts } from '../facts.ts';
import { withFindings } from '../report.ts';

export type Rivalry = { base: Base; deadline?: number } & (
  | { /** The default is this worktree. */ change?: Change; others?: undefined }
  | { change: Change; /** Other pull requests. The default is the rest of the clone. */ others: readonly Change[] }
);

export const looksForCollisions = ({ rules }: Policy): boolean =>
  [codeConflict, numberCollision].some(({ id }) => rules[id] !== 'off');

/** The findings about collisions, and about what could not be compared. */
export const withCollisionFindings = (
  report: Report,
  policy: Policy,
  facts: Pick<Facts, 'collisions' | 'gaps'>,
): Report =>
  withFindings(report, evaluate({ ...noFacts(policy), ...facts }, [codeConflict, numberCollision, incompleteReview]));

/** Adds a change's collisions to the report on it. They are advice, so what cannot be compared is a notice. */
export async function withCollisions(
  repository: Repository,
  report: Report,
  policy: Policy,
  rivalry: Rivalry,
): Promise<Report> {
  if (!looksForCollisions(policy)) return report;
  const gap = ({ message, fix }: Omit<Gap, 'path'>): Gap => ({ path: '.', message, fix });
  try {
    const found = await collisionsWith(repository, rivalry);
    const collisions = { report: found, mayFail: rivalry.others === undefined };
    return withCollisionFindings(report, policy, { collisions, gaps: found.notices.map(gap) });
  } catch (error) {
    if (!(error instanceof CannotRun)) throw error;
    const message = `Other changes were not compared. ${error.message}`;
    return withCollisionFindings(report, policy, { gaps: [gap({ message, fix: error.fix })] });
  }
}
