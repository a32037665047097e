import * as core from '@actions/core';
import { isBuiltIn } from '../check/commands/explain.ts';
import { digest } from '../core/hash.ts';
import { parentsOf } from '../core/paths.ts';
import type { Finding } from '../core/report.ts';
import type { Comparison } from '../git/comparison.ts';
import { contentAt } from '../proposals/read-versions.ts';
import { hotspotComment, hotspotOf, ownHotspots, type ReportWithCollisions } from '../render/collisions-markdown.ts';
import { urlPath } from '../render/escape.ts';
import { foldGroups } from '../render/fold.ts';
import { findingComment, groupComment, type Linker } from '../render/markdown-parts.ts';
import { renderMarkdown } from '../render/markdown.ts';
import { rerunStale } from './github/checks.ts';
import { describeFailure, isDenied } from './github/client.ts';
import { Comments } from './github/comments.ts';
import type { Pull } from './github/pulls.ts';
import { statusOf } from './github/transport.ts';
import type { Judgement } from './judge.ts';
import { inert, noteDenied } from './log.ts';
import { placeInDiff, type Item } from './placement.ts';
import type { Run } from './run.ts';
import { approvalOffers } from './suggestions.ts';

/** A comment holds 65,536 characters. */
const COMMENT_LIMIT = 60_000;
/** Starts the key of a comment on a collision. */
const COLLISION = 'collision_';

/** Links to the head where the change has the file, and to the base where it does not. */
export function linker({ siteUrl, commit: own }: Run, comparison?: Comparison): Linker {
  const changed = new Set([...(comparison?.touched ?? [])].flatMap((path) => [path, ...parentsOf(path)]));
  return ({ path, line, source }) => {
    const onHead = comparison && changed.has(path) && contentAt(comparison.after, path);
    const commit = source?.commit ?? (onHead ? comparison.head : comparison?.base.commit) ?? own;
    // Without `plain`, GitHub renders Markdown and ignores the line.
    return `${siteUrl}/blob/${commit}/${urlPath(path)}${line ? `?plain=1#L${line}` : ''}`;
  };
}

/**
 * Tells GitHub something. A failure here changes no verdict, and the job summary has every finding.
 * A step reads before it writes, so trying it again posts nothing twice.
 */
async function tell(
  what: string,
  permission: string,
  step: (earlierFailure?: unknown) => Promise<void>,
): Promise<void> {
  try {
    await step().catch((error: unknown) => {
      if (isDenied(error)) throw error;
      return step(error);
    });
  } catch (error) {
    if (isDenied(error)) noteDenied(what, permission);
    else core.warning(inert(`Could not ${what}: ${describeFailure(error)}. The job summary has every finding.`));
  }
}

const commentsOn = ({ github, comment, action, openPulls }: Run, pull: Pull): Comments | undefined =>
  comment && action === 'merge' ? new Comments(github, pull, openPulls.knownComments(pull)) : undefined;

export async function publishSummary(run: Run, pull: Pull, text: string, create: boolean): Promise<void> {
  const comments = commentsOn(run, pull);
  await tell('write the summary comment', 'pull-requests: write', async () => comments?.summarise(text, create));
}

/** A team's rule is about ordinary files, on which its warning would otherwise go unseen. */
const isTeamWarning = ({ rule, severity }: Finding): boolean => severity === 'warning' && !isBuiltIn(rule);

/** The comments on a pull request, and the rerun of a failed run that its verdict has made stale. */
export async function publish(run: Run, pull: Pull, { report, comparison, uncompared = [] }: Judgement): Promise<void> {
  if (!comparison) return;
  const { commit } = pull.head;
  const passes = report.verdict === 'pass';
  const link = linker(run, comparison);
  const hotspots = ownHotspots(report.collisions);
  const collides = report.findings.some((one) => one.severity !== 'notice' && hotspotOf(one, hotspots));
  const worthSaying = !passes || (report.change?.governed ?? false) || report.findings.some(isTeamWarning) || collides;
  const rest = `The [job summary](${run.runUrl}) has more.`;
  await publishSummary(run, pull, renderMarkdown(report, { link, limit: COMMENT_LIMIT, rest }), worthSaying);
  const items = [...inlineItems(report, link), ...(await approvalOffers(run.repository, report, comparison))];
  const comments = commentsOn(run, pull);
  // A collision with a pull request that could not be compared this time is not known to be gone.
  const isUnsure = (key: string, body: string): boolean =>
    key.startsWith(COLLISION) &&
    (uncompared === 'any' || uncompared.some((number) => new RegExp(`#${number}\\b`).test(body)));
  await tell('post the review', 'pull-requests: write', async (error) => {
    // One line that GitHub's diff lacks fails the whole review, and added lines are in every diff.
    const placed = worthSaying ? await placeInDiff(run, pull, comparison, items, statusOf(error) === 422) : [];
    await comments?.review(commit, placed, new Map(items.map(({ key, body }) => [key, body])), isUnsure);
  });

  const { workflow } = run;
  const { event } = run.payload.workflow_run ?? run;
  if (passes && event === 'pull_request_review' && workflow !== undefined) {
    await tell('rerun the earlier failed run', 'actions: write', () => rerunStale(run.github, commit, workflow));
  }
}

/** One comment for each group, one for each file that collides, and one for each other error or warning. */
function inlineItems(report: ReportWithCollisions, link: Linker): Item[] {
  const groups = new Map(report.groups.map((group) => [group.id, group]));
  const hotspots = ownHotspots(report.collisions);
  return foldGroups(report).flatMap(({ finding, folded }): Item | [] => {
    const [group, places] = [groups.get(finding.group ?? ''), [finding, ...folded]];
    if (group) return { key: digest(group.id), body: groupComment(group, finding, link), places };
    if (finding.severity === 'notice') return [];
    const hotspot = hotspotOf(finding, hotspots);
    // What a change does to another pull request's proposal has no line, and stands beside the edit.
    const nearEdit = finding.aboutOthers && !finding.source && finding.line === undefined ? 1 : undefined;
    if (!hotspot) return { key: finding.fingerprint, body: findingComment(finding), places, span: nearEdit };
    const span = hotspot.collisions[0].files[0]?.places[0]?.[0].count ?? 1;
    return { key: COLLISION + finding.fingerprint, body: hotspotComment(hotspot, finding, link), places, span };
  });
}
