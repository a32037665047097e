import { z } from 'zod';
import { nextWork } from '../check/commands/next.ts';
import { findInitiative, openView, reportOn, reviewFacts, status } from '../check/commands/views.ts';
import { lookAtLive } from '../coordination/commands/view.ts';
import { groupBy } from '../core/collections.ts';
import { within } from '../core/paths.ts';
import { RECOMMENDATIONS, STAGES, isClosed, type InitiativeReport, type ProposalReport } from '../core/report.ts';
import { pathInRepository } from '../git/location.ts';
import { agendaOf, summaryOf, keyOf } from '../render/agenda.ts';
import { renderNext } from '../render/next.ts';
import { renderProposals } from '../render/review.ts';
import { renderInitiatives, renderStatus } from '../render/status.ts';
import { FEW, PAGE, offset, pageOf, paging, someGroups, withRest } from './page.ts';
import { claims, findings, groups, initiatives, proposals, step, verdict } from './shapes.ts';
import { PLAIN, defineTool } from './tool.ts';

const urgency = ({ stage, actor, step }: InitiativeReport): number => (isClosed(stage) || !step ? 2 : actor ? 0 : 1);

export const statusTool = defineTool({
  name: 'status',
  description: `Lists initiatives with their stage, whose turn it is and the next step, ${PAGE} at a time and the open ones first. To get work, call next.`,
  readOnly: true,
  input: {
    slug: z.string().optional().describe('Only this initiative.'),
    stage: z.enum(STAGES).optional(),
    actor: z.enum(['agent', 'human']).optional(),
    offset,
  },
  output: {
    initiatives,
    findings,
    stages: z.record(z.string(), z.number()).describe('How many match at each stage.'),
    ...paging,
  },
  async run({ slug, stage, actor, offset }, { repository }) {
    const claims = actor === 'agent' ? (await lookAtLive(repository)).live?.claims : undefined;
    const report = await status(repository, { slug, stage, actor, claims });
    const page = pageOf(
      report.initiatives.toSorted((a, b) => urgency(a) - urgency(b)),
      PAGE,
      offset,
    );
    const byStage = groupBy(report.initiatives, (one) => one.stage);
    const stages = Object.fromEntries([...byStage].map(([name, own]) => [name, own.length]));
    const shown = { ...report, initiatives: page.items, findings: report.findings.slice(0, PAGE) };
    const text =
      page.total > 1
        ? renderInitiatives(shown, stages, PLAIN)
        : renderStatus(shown, PLAIN, (slug ?? stage ?? actor) !== undefined);
    return { result: { ...shown, ...page, stages }, text: withRest(text, page, 'stage or actor') };
  },
});

export const nextTool = defineTool({
  name: 'next',
  description:
    'Gives you the most useful initiative that is free for an agent, with what to read and do. Pass claim to reserve it. When its step is done, call again. If next is null, stop.',
  additive: true,
  input: {
    claim: z.boolean().optional().describe('Take "task:<slug>", so that no other agent gets it.'),
    ttl: z.string().optional().describe('How long the claim outlasts your last call. Default: "1h".'),
  },
  output: {
    next: step
      .omit({ actor: true, alternative: true })
      .extend({
        slug: z.string(),
        path: z.string(),
        stage: z.enum(STAGES),
        read: z.array(z.string()),
        targets: z.array(z.string()),
        claim: claims.element.optional(),
      })
      .nullable(),
    passedOver: z.array(z.object({ slug: z.string(), why: z.string() })).describe(`The first ${PAGE} that are taken.`),
    waiting: z.object({ person: z.number(), initiative: z.number() }).describe('How many wait for each.'),
  },
  async run(options, { repository, coordinator }) {
    const result = await nextWork(repository, coordinator, options);
    return { result: { ...result, passedOver: result.passedOver.slice(0, PAGE) }, text: renderNext(result, PLAIN) };
  },
});

export const reviewTool = defineTool({
  name: 'review',
  description: `Compares all open proposals: which conflict, overlap or have gone stale, with a recommendation for each. It gives ${PAGE} at a time, the most urgent first. Give a slug for the detail of one. It changes nothing.`,
  readOnly: true,
  input: {
    slug: z.string().optional().describe('Only this proposal.'),
    path: z.string().optional().describe('Only those with a target in this file or folder, from the root.'),
    recommendation: z.enum(RECOMMENDATIONS).optional(),
    branches: z.boolean().optional().describe('Add the proposals of other branches and worktrees.'),
    offset,
  },
  output: {
    verdict,
    summary: z.string().describe('About all proposals, whatever the filters.'),
    proposals,
    groups: groups.describe('The worst of those that these proposals are in.'),
    findings: findings.describe('The first of those about these proposals.'),
    ...paging,
  },
  async run({ slug, path, recommendation, branches, offset }, { repository }) {
    const view = await openView(repository);
    const facts = await reviewFacts(repository, view, { branches });
    const report = await reportOn(repository, view, facts, { begun: true });
    const foreign = facts.otherBranches.find((one) => one.slug === slug);
    const home = slug === undefined ? undefined : (foreign ?? findInitiative(facts.catalog, slug)).path;
    const folder = path === undefined ? undefined : pathInRepository(repository.root, path);
    const matches = (one: ProposalReport): boolean =>
      (home ?? one.path) === one.path &&
      (recommendation ?? one.recommendation) === one.recommendation &&
      (folder === undefined ||
        one.targets.some((target) => within(target.path, folder) || within(folder, target.path)));
    const order = new Map(
      agendaOf(report)
        .flatMap(({ about }) => about)
        .map((one, index) => [keyOf(one), index] as const)
        .reverse(),
    );
    const rank = (one: ProposalReport): number => order.get(keyOf(one)) ?? Number.MAX_SAFE_INTEGER;
    const page = pageOf(
      report.proposals.filter(matches).sort((a, b) => rank(a) - rank(b)),
      PAGE,
      offset,
    );
    const most = page.total > PAGE ? FEW : PAGE;
    const onPage = new Set(page.items.map(keyOf));
    const ownGroups = report.groups.filter((group) => group.proposals.some((member) => onPage.has(keyOf(member))));
    const isShown = (file: string): boolean => page.items.some((one) => within(file, one.path));
    const unfiltered = (slug ?? path ?? recommendation) === undefined;
    const ownFindings = report.findings.filter((one) => isShown(one.path) || (unfiltered && one.severity === 'error'));
    const shown = {
      ...report,
      proposals: page.items,
      groups: someGroups(ownGroups, most),
      findings: ownFindings.slice(0, most),
    };
    const steps = new Map(report.initiatives.map((one) => [one.path, one.step]));
    const listed = page.items.map((one) => ({
      ...one,
      command: one.source ? null : (steps.get(one.path)?.command ?? null),
    }));
    const summary = summaryOf(report);
    const left = ownGroups.length + ownFindings.length - shown.groups.length - shown.findings.length;
    const text = [
      summary,
      page.total === 0 && !unfiltered && 'No open proposal matches. The status tool also lists what is not one.',
      renderProposals({ ...shown, groups: ownGroups.slice(0, most) }, PLAIN),
      left > 0 && `${left} more groups and findings are about these. Give a slug, or call check with all and a path.`,
    ];
    return {
      result: { ...shown, ...page, summary, proposals: listed },
      text: withRest(text.filter(Boolean).join('\n\n'), page, 'slug, path or recommendation'),
    };
  },
});
