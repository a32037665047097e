import * as core from '@actions/core';
import { isBuiltIn } from '../check/commands/explain.ts';
import { digest } from '../core/hash.ts';
import { parentsOf } from '../core/paths.ts';
import type { Finding, Report } from '../core/report.ts';
import type { Comparison } from '../git/comparison.ts';
import { linesShown, readHunks } from '../git/hunks.ts';
import { forkPoint } from '../git/revisions.ts';
import { contentAt } from '../proposals/read-versions.ts';
import { urlPath } from '../render/escape.ts';
import { foldGroups } from '../render/fold.ts';
import { findingComment, groupComment, type Linker } from '../render/markdown-parts.ts';
import { renderMarkdown } from '../render/markdown.ts';
import { rerunStale } from './github/checks.ts';
import { describeFailure, isDenied } from './github/client.ts';
import { Comments, type InlineComment } from './github/comments.ts';
import type { Pull } from './github/pulls.ts';
import { statusOf } from './github/transport.ts';
import type { Judgement } from './judge.ts';
import { inert, noteDenied } from './log.ts';
import type { Run } from './run.ts';

/** A comment holds 65,536 characters. */
const COMMENT_LIMIT = 60_000;
/** More inline comments than this help nobody, and the summary has them all. */
const MOST_INLINE = 30;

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

const commentsOn = ({ github, comment, action }: Run, pull: Pull): Comments | undefined =>
  comment && action === 'merge' ? new Comments(github, pull) : undefined;

export async function publishSummary(run: Run, pull: Pull, text: string, create: boolean): Promise<void> {
  const comments = commentsOn(run, pull);
  await tell('write the summary comment', 'pull-requests: write', async () => comments?.summarise(text, create));
}

/** A team's rule is about ordinary files, on which its warning would otherwise go unseen. */
const isTeamWarning = ({ rule, severity }: Finding): boolean => severity === 'warning' && !isBuiltIn(rule);

/** The comments on a pull request, and the rerun of a failed run that its verdict has made stale. */
export async function publish(run: Run, pull: Pull, { report, comparison }: Judgement): Promise<void> {
  if (!comparison) return;
  const { commit } = pull.head;
  const passes = report.verdict === 'pass';
  const link = linker(run, comparison);
  const worthSaying = !passes || (report.change?.governed ?? false) || report.findings.some(isTeamWarning);
  const rest = `The [job summary](${run.runUrl}) has more.`;
  await publishSummary(run, pull, renderMarkdown(report, { link, limit: COMMENT_LIMIT, rest }), worthSaying);
  const items = inlineItems(report, link);
  const comments = commentsOn(run, pull);
  await tell('post the review', 'pull-requests: write', async (error) => {
    // One line that GitHub's diff lacks fails the whole review, and added lines are in every diff.
    const placed = worthSaying ? await placeInDiff(run, comparison, items, statusOf(error) === 422) : [];
    await comments?.review(commit, placed, new Map(items.map(({ key, body }) => [key, body])));
  });

  const { workflow } = run;
  const { event } = run.payload.workflow_run ?? run;
  if (passes && event === 'pull_request_review' && workflow !== undefined) {
    await tell('rerun the earlier failed run', 'actions: write', () => rerunStale(run.github, commit, workflow));
  }
}

interface Item {
  key: string;
  body: string;
  /** The places where it could stand, best first. */
  findings: Finding[];
}

/** One comment for each group, and one for each other error or warning. */
function inlineItems(report: Report, link: Linker): Item[] {
  const groups = new Map(report.groups.map((group) => [group.id, group]));
  return foldGroups(report).flatMap(({ finding, folded }) => {
    const group = groups.get(finding.group ?? '');
    if (group)
      return { key: digest(group.id), body: groupComment(group, finding, link), findings: [finding, ...folded] };
    return finding.severity === 'notice'
      ? []
      : { key: finding.fingerprint, body: findingComment(finding), findings: [finding] };
  });
}

async function placeInDiff(
  { repository }: Run,
  comparison: Comparison,
  items: readonly Item[],
  addedOnly: boolean,
): Promise<InlineComment[]> {
  const { head = '', touched } = comparison;
  const candidates = items
    .filter(({ findings }) => findings.some(({ path, line }) => line && touched.has(path)))
    .slice(0, MOST_INLINE * 10);
  const paths = new Set(candidates.flatMap(({ findings }) => findings.map(({ path }) => path)));
  const changes = comparison.own.filter(({ after }) => after && paths.has(after.path));
  const hunksOf = await readHunks(repository.git, await forkPoint(repository, comparison), head, changes);
  const shown = new Map(changes.map((change) => [change.after?.path, linesShown(hunksOf(change))]));
  const placed = candidates.flatMap(({ key, body, findings }) => {
    const spot = findings.find(({ path, line = 0 }) =>
      addedOnly ? shown.get(path)?.get(line) : shown.get(path)?.has(line),
    );
    return spot?.line ? { key, body, path: spot.path, line: spot.line } : [];
  });
  return placed.slice(0, MOST_INLINE);
}
