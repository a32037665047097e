import codeConflict from '../../../rules/code-conflict/rule.ts';
import incompleteReview from '../../../rules/incomplete-review/rule.ts';
import numberCollision from '../../../rules/number-collision/rule.ts';
import { collisionsWith } from '../../collisions/commands/find.ts';
import type { Change, Collision, Notice } from '../../collisions/report.ts';
import { CannotRun } from '../../core/errors.ts';
import type { Finding, Report } from '../../core/report.ts';
import type { Repository } from '../../git/repository.ts';
import type { Base } from '../../git/revisions.ts';
import type { Policy } from '../../policy/policy.ts';
import type { CollisionFacts } from '../collision-drafts.ts';
import { evaluate } from '../evaluate.ts';
import { noFacts } from '../facts.ts';
import { withFindings } from '../report.ts';

export interface Rivalry {
  base: Base;
  /** The default is this worktree. */
  change?: Change;
  deadline?: number;
}

const RULES = { conflict: codeConflict, number: numberCollision };

export const reportsKind = ({ rules }: Policy, kind: Collision['kind']): boolean => rules[RULES[kind].id] !== 'off';

export const looksForCollisions = (policy: Policy): boolean =>
  reportsKind(policy, 'conflict') || reportsKind(policy, 'number');

/** The findings about what could not be compared, and about collisions. */
export function collisionFindings(policy: Policy, notices: readonly Notice[], collisions?: CollisionFacts): Finding[] {
  const gaps = notices.map(({ message, fix }) => ({ path: '.', message, fix }));
  return evaluate({ ...noFacts(policy), collisions, gaps }, [codeConflict, numberCollision, incompleteReview]);
}

/** Adds a change's collisions in this clone to the report on it. They are advice, so what cannot be compared is a notice. */
export async function withCollisions(
  repository: Repository,
  report: Report,
  policy: Policy,
  rivalry: Rivalry,
): Promise<Report> {
  if (!looksForCollisions(policy)) return report;
  try {
    const found = await repository.git.until(rivalry.deadline ?? Infinity, () => collisionsWith(repository, rivalry));
    return withFindings(report, collisionFindings(policy, found.notices, { report: found, mayFail: true }));
  } catch (error) {
    if (!(error instanceof CannotRun)) throw error;
    const message = `Other changes were not compared. ${error.message}`;
    return withFindings(report, collisionFindings(policy, [{ message, fix: error.fix }]));
  }
}
