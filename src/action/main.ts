import * as core from '@actions/core';
import { context } from '@actions/github';
import { combineReports } from '../check/report.ts';
import { CannotRun, UserError, messageOf } from '../core/errors.ts';
import type { Report } from '../core/report.ts';
import { renderCollisions } from '../render/collisions.ts';
import { text } from '../render/escape.ts';
import { renderCheck } from '../render/findings.ts';
import { renderMarkdown } from '../render/markdown.ts';
import { renderReview } from '../render/review.ts';
import { addCollisions, deadlineOf, lookForCollisions } from './collisions.ts';
import { commitInPayload, pullSubject, subjectOf, wantsQueue } from './events.ts';
import { noteNewerPolicy } from './extends.ts';
import { connect, need } from './github/client.ts';
import { accountOf } from './github/pulls.ts';
import { judgeQueue, type Judgement } from './judge.ts';
import { SUMMARY_LIMIT, annotate, inert, setOutputs, writeSummary } from './log.ts';
import { failureNote, notRequiredNote } from './notes.ts';
import { OpenPulls } from './open-pulls.ts';
import { linker, publish, publishSummary } from './publish.ts';
import { Readings } from './readings.ts';
import type { Job, Payload, Run } from './run.ts';
import { layersAbove } from './stack.ts';
import { StatusNotSet, Statuses, labelOf } from './status.ts';
import { reachVerdict, type Progress } from './verdict.ts';
import { openWorkspace } from './workspace.ts';

/** Resolves to the exit code: 0 for a pass, 1 for a failure, and 2 where there is no verdict. */
export async function main(): Promise<number> {
  let statuses: Statuses | undefined;
  try {
    const token = core.getInput('github-token');
    const job = readJob(token);
    statuses = new Statuses(job);
    const commit = commitInPayload(job);
    if (commit !== undefined) await statuses.begin(commit, labelInPayload(job));
    const run = await start(job, token);
    const reports = wantsQueue(run) ? [await showQueue(run)] : await check(run, statuses);
    if (wantsQueue(run)) await noteNewerPolicy(run, context.serverUrl);
    if (reports.length === 0) core.info('This event leaves no change to judge.');
    const report = combineReports(reports);
    setOutputs(report);
    return report.verdict === 'pass' ? 0 : 1;
  } catch (error) {
    await statuses?.failUnsettled();
    const { message, fix } = explain(error);
    core.error(inert(`${message}\nFix: ${fix}`), { title: 'Governance could not be checked' });
    if (!(error instanceof UserError)) core.debug(inert(error instanceof Error ? (error.stack ?? '') : ''));
    core.setOutput('verdict', 'fail');
    await writeSummary(`\n${failureText(error)}`);
    return 2;
  }
}

function readJob(token: string): Job {
  if (!token) throw new CannotRun('The input "github-token" is empty.', "Leave it out to use the job's token.");
  const payload = context.payload as Payload;
  const siteUrl = `${context.serverUrl}/${context.repo.owner}/${context.repo.repo}`;
  return {
    event: context.eventName,
    payload,
    commit: context.sha,
    ref: context.ref,
    actor: accountOf(payload.sender ?? { login: context.actor }),
    // A run that follows another stands in for it, and guards that one's file.
    workflow: /\.github\/workflows\/[^@]+/.exec(
      payload.workflow_run?.path ?? process.env.GITHUB_WORKFLOW_REF ?? '',
    )?.[0],
    siteUrl,
    runUrl: `${siteUrl}/actions/runs/${context.runId}`,
    action: core.getInput('action').toLowerCase() || 'merge',
    github: connect(token, context.repo),
  };
}

function labelInPayload({ payload: { pull_request: pull, repository } }: Job): string | undefined {
  const target = (pull?.stack ?? pull)?.base?.ref;
  return pull && target && target !== (repository?.default_branch ?? target) ? labelOf(pull.number, target) : undefined;
}

async function start(job: Job, token: string): Promise<Run> {
  const { payload, github } = job;
  const comment = core.getInput('comment').toLowerCase() || 'true';
  if (comment !== 'true' && comment !== 'false')
    throw new CannotRun(`The input "comment" is "${comment}".`, 'Use true or false.');
  const seconds = core.getInput('collision-seconds') || '60';
  if (!(Number(seconds) > 0 && Number(seconds) <= 3600))
    throw new CannotRun(`The input "collision-seconds" is "${seconds}".`, 'Use a number from 1 to 3600.');
  const { repository, origin } = await openWorkspace(context.serverUrl, token);
  const defaultBranch =
    payload.repository?.default_branch ??
    (await need('the default branch', 'contents: read', github.api.rest.repos.get(github.repo))).data.default_branch;
  return {
    ...job,
    comment: comment === 'true',
    collisionSeconds: Number(seconds),
    defaultBranch,
    repository,
    origin,
    readings: new Readings(github),
    openPulls: new OpenPulls(job),
  };
}

/** Judges what the event is about, and then the layers that are stacked on it. Gives the reports on the former. */
async function check(run: Run, statuses: Statuses): Promise<Report[]> {
  const own: Progress = { pulls: [], judged: [] };
  try {
    await reachVerdict(run, statuses, subjectOf, own);
  } catch (error) {
    // The status comes first, since a comment can hang too.
    await statuses.failUnsettled();
    if (error instanceof StatusNotSet) await showAll(run, own);
    if (!own.status?.superseded)
      for (const pull of own.pulls) await publishSummary(run, pull, failureText(error), false);
    throw error;
  }
  const above: Progress[] = [];
  const [layers] = await Promise.allSettled([judgeLayersAbove(run, statuses, own, above)]);
  if (layers.status === 'rejected') await statuses.failUnsettled();
  // Every status is set by now, so nothing that follows can delay or change one.
  const deadline = deadlineOf(run);
  const reports: Report[] = [];
  for (const progress of [own, ...above]) {
    await lookForCollisions(run, progress, deadline);
    if (progress === own) reports.push(...(await showAll(run, own)));
    await publishAll(run, progress);
  }
  if (layers.status === 'rejected') throw layers.reason;
  const [pull] = own.pulls;
  const note = pull && (await notRequiredNote(run, pull));
  if (note) await writeSummary(`\n${note}`);
  return reports;
}

async function judgeLayersAbove(
  run: Run,
  statuses: Statuses,
  { pulls: [pull] }: Progress,
  done: Progress[],
): Promise<void> {
  const above = pull && run.action === 'merge' ? await layersAbove(run, pull) : [];
  for (const { head } of above) await statuses.begin(head.commit);
  for (const { number, head } of above) {
    const upper: Progress = { pulls: [], judged: [] };
    await reachVerdict(run, statuses, (again) => pullSubject(again, number, head.commit), upper);
    done.push(upper);
  }
}

async function showQueue(run: Run): Promise<Report> {
  const judgement = await judgeQueue(run);
  await addCollisions(run, judgement, deadlineOf(run));
  return show(run, judgement);
}

async function showAll(run: Run, { judged }: Progress): Promise<Report[]> {
  const reports: Report[] = [];
  for (const judgement of judged) {
    const note = failureNote(judgement);
    if (note) await writeSummary(`${note}\n`);
    if (!judgement.other) reports.push(await show(run, judgement));
  }
  return reports;
}

async function publishAll(run: Run, { pulls, judged, status }: Progress): Promise<void> {
  for (const pull of status?.superseded ? [] : pulls) {
    const judgement = judged.find((one) => one.pull?.number === pull.number);
    if (judgement) await publish(run, pull, judgement);
  }
}

/** The log, the annotations and the job summary, which need no permission. */
async function show(run: Run, { report, comparison }: Judgement): Promise<Report> {
  core.info(inert((wantsQueue(run) ? renderReview : renderCheck)(report, { colour: false })));
  if (wantsQueue(run) && report.collisions?.changes.length)
    core.info(inert(renderCollisions(report.collisions, { colour: false })));
  annotate(report);
  const rest = 'The file in the output "report-path" has them all.';
  await writeSummary(renderMarkdown(report, { link: linker(run, comparison), limit: SUMMARY_LIMIT, rest }));
  return report;
}

const explain = (error: unknown): UserError =>
  error instanceof UserError
    ? error
    : new CannotRun(
        messageOf(error),
        'This is a fault in governance-reviewer. Run the job again with debug logging, and report it.',
      );

function failureText(error: unknown): string {
  const { message, fix } = explain(error);
  return [
    '### ❌ Governance could not be checked',
    ...message.split('\n').map((line) => text(line)),
    `**Fix:** ${text(fix)}`,
  ].join('\n\n');
}
