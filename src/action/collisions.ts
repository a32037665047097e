import { collisionFindings, looksForCollisions, reportsKind } from '../check/commands/collisions.ts';
import { withFindings } from '../check/report.ts';
import type { CollisionReport } from '../collisions/report.ts';
import type { Finding, Location } from '../core/report.ts';
import type { Policy } from '../policy/policy.ts';
import { hotspotOf, ownHotspots } from '../render/collisions-markdown.ts';
import { getPull, type Pull } from './github/pulls.ts';
import type { Judgement } from './judge.ts';
import type { Run } from './run.ts';
import { searchPulls } from './search.ts';
import { MOST_AGE, type Progress } from './verdict.ts';

/** Where each rival of a finding has its side of the collision. */
function rivalsOf(finding: Finding, report: CollisionReport): Location[] {
  const hotspot = hotspotOf(finding, ownHotspots(report));
  return (hotspot?.collisions ?? []).map(({ between: [, label], files: [file], numbers: [taken] }) => {
    const { commit, pullRequest } = report.changes.find(({ name }) => name === label) ?? {};
    const path = file?.sides[1].path ?? taken?.takenBy ?? finding.path;
    return { path, line: file?.places[0]?.[1].line, source: { label, commit, pullRequest } };
  });
}

/** The comparison of proposals has its own word for a pull request that it could not read, or that starts the same slug. */
const repeats = ({ message, path, related }: Finding, earlier: Finding): boolean =>
  message === earlier.message ||
  (related.length > 0 &&
    earlier.path === path &&
    earlier.group === path &&
    related.every(({ source }) => earlier.related.some((other) => other.source?.label === source?.label)));

const asReported = (report: CollisionReport, policy: Policy): CollisionReport => ({
  ...report,
  collisions: report.collisions.filter(({ kind }) => reportsKind(policy, kind)),
});

/**
 * Adds to a judgement the collisions of its pull request, or without one those among all that go into its base.
 * The verdict has been given by now, so nothing here is an error, whatever the policy says.
 */
export async function addCollisions(run: Run, judgement: Judgement, deadline: number, own?: Pull): Promise<void> {
  const { report, policy, base } = judgement;
  if (!policy || !base || !looksForCollisions(policy)) return;
  const search = await searchPulls(run, { base, own, deadline });
  const collisions = asReported(search.report, policy);
  const findings = collisionFindings(policy, collisions.notices, own && { report: collisions, mayFail: false }).map(
    (finding): Finding => ({
      ...finding,
      severity: finding.severity === 'error' ? 'warning' : finding.severity,
      related: rivalsOf(finding, collisions),
    }),
  );
  const news = findings.filter((finding) => !report.findings.some((earlier) => repeats(finding, earlier)));
  judgement.report = { ...withFindings(report, news), collisions };
  judgement.uncompared = search.uncompared;
}

export const deadlineOf = ({ collisionSeconds }: Run): number => Date.now() + collisionSeconds * 1000;

/** Adds the collisions of the open pull requests that have been given a verdict. */
export async function lookForCollisions(run: Run, progress: Progress, deadline: number): Promise<void> {
  if (run.action !== 'merge' || progress.status?.superseded) return;
  for (const pull of progress.pulls) {
    const judgement = progress.judged.find((one) => one.pull?.number === pull.number);
    if (judgement && pull.open) await addCollisions(run, judgement, deadline, pull);
  }
  if (run.comment && Date.now() - (progress.settledAt ?? 0) > MOST_AGE) await catchUp(run, progress);
}

/** During a long search, a newer run may have commented. It must be neither repeated nor overwritten. */
async function catchUp({ github }: Run, progress: Progress): Promise<void> {
  const current: Pull[] = [];
  for (const then of progress.pulls) {
    const now = await getPull(github, then.number).catch(() => ({ ...then, updatedAt: undefined, comments: {} }));
    if (now.updatedAt === undefined || now.updatedAt !== then.updatedAt) await progress.status?.read();
    if (now.head.commit === then.head.commit) current.push({ ...then, comments: now.comments });
  }
  progress.pulls = current;
}
