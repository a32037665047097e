import {
  GROUP_KINDS,
  type ChangeReport,
  type Finding,
  type GroupReport,
  type InitiativeReport,
  type ProposalReport,
  type Report,
  type Stage,
} from '../core/report.ts';
import { compare } from '../core/text.ts';
import type { Catalog } from '../proposals/catalog.ts';
import { groupId } from '../proposals/conflicts/describe.ts';
import type { Group } from '../proposals/conflicts/groups.ts';
import { queueOf } from '../proposals/conflicts/queue.ts';
import type { Advice } from '../proposals/conflicts/recommend.ts';
import { stageOf } from '../proposals/lifecycle.ts';
import { isProposal, referenceTo, riskOf, statusOf, type Proposal } from '../proposals/proposal.ts';
import { byUrgency } from './evaluate.ts';
import type { Facts } from './facts.ts';

export interface Checked {
  change: ChangeReport;
  /** The stage on the base, by the initiative's path now. */
  previousStages: ReadonlyMap<string, Stage>;
  /** The initiatives that the change touches. The others are as on the base. */
  touched: ReadonlySet<string>;
}

export function buildReport(facts: Facts, findings: readonly Finding[], checked?: Checked): Report {
  const { document, integration, change } = facts;
  const initiatives = initiativesOf(facts).map((one) => (checked ? withPreviousStage(one, checked) : one));
  const notInReview = new Set(initiatives.flatMap(({ path, stage }) => (stage === 'needs-review' ? [] : path)));
  const proposals = [...integration.advice]
    .map(([proposal, advice]) => ({
      ...proposalReport(proposal, advice, facts.catalog),
      stale: Boolean(integration.freshness.get(proposal)?.stale[0]),
      undecided:
        proposal.status === 'pending' && !proposal.source && !proposal.underWay && !notInReview.has(proposal.path),
    }))
    .sort((a, b) => compare(a.path, b.path));
  const groups = integration.groups.map((group) => groupReport(group, integration.advice));
  return {
    version: 1,
    verdict: verdictOf(findings),
    findings: findings.toSorted(byUrgency),
    initiatives,
    groups: groups.sort((a, b) => GROUP_KINDS.indexOf(a.kind) - GROUP_KINDS.indexOf(b.kind) || compare(a.id, b.id)),
    proposals,
    queue: queueOf(proposals),
    decisions: [...(change?.decisions.map(({ report }) => report) ?? []), ...(facts.team?.decisions ?? [])],
    document: document?.exists
      ? { path: document.path, adopted: document.adopted, maturity: document.content?.maturity ?? null }
      : undefined,
    change: checked?.change,
  };
}

const verdictOf = (findings: readonly Finding[]): Report['verdict'] =>
  findings.some(({ severity }) => severity === 'error') ? 'fail' : 'pass';

export function withFindings(report: Report, more: readonly Finding[]): Report {
  const findings = [...report.findings, ...more].sort(byUrgency);
  return { ...report, verdict: verdictOf(findings), findings };
}

/** The reports of changes that landed one after another, as one. */
export function combineReports(reports: readonly Report[]): Report {
  const all = <Key extends 'findings' | 'initiatives' | 'groups' | 'proposals' | 'queue' | 'decisions'>(
    key: Key,
  ): Report[Key] => reports.flatMap((report): unknown[] => report[key]) as Report[Key];
  return {
    ...reports.at(-1),
    version: 1,
    verdict: reports.some(({ verdict }) => verdict === 'fail') ? 'fail' : 'pass',
    findings: all('findings').sort(byUrgency),
    initiatives: all('initiatives'),
    groups: all('groups'),
    proposals: all('proposals'),
    queue: all('queue'),
    decisions: all('decisions'),
  };
}

export interface Standings extends Pick<Facts, 'evidence'> {
  integration: Pick<Facts['integration'], 'advice'>;
}

/** Each initiative in view, with its stage and its next step. */
export const initiativesOf = ({ evidence, integration }: Standings): InitiativeReport[] =>
  evidence
    .map((one) => stageOf(one, isProposal(one.initiative) ? integration.advice.get(one.initiative) : undefined))
    .sort((a, b) => compare(a.path, b.path));

const withPreviousStage = (now: InitiativeReport, { touched, previousStages }: Checked): InitiativeReport => ({
  ...now,
  previousStage: touched.has(now.path) ? (previousStages.get(now.path) ?? null) : now.stage,
});

const recommended = ({ recommendation, reason }: Advice): Pick<Advice, 'recommendation' | 'reason'> => ({
  recommendation,
  reason,
});

const proposalReport = (
  proposal: Proposal,
  advice: Advice,
  catalog: Catalog,
): Omit<ProposalReport, 'stale' | 'undecided'> => ({
  ...referenceTo(proposal),
  file: proposal.file,
  formatName: proposal.format.name,
  status: statusOf(proposal),
  risk: riskOf(proposal),
  targets: proposal.targets.map(({ path, section, op }) => ({ path, section: section ?? null, op })),
  dependencies: proposal.dependencies.map(({ name }) => name),
  requires: catalog
    .dependenciesOf(proposal)
    .map(({ name, on }) => ({ name, path: on?.path ?? null, status: on && isProposal(on) ? on.status : null })),
  ...recommended(advice),
});

const groupReport = (group: Group, advice: ReadonlyMap<Proposal, Advice>): GroupReport => ({
  id: groupId(group),
  target: group.path,
  section: group.section ?? null,
  kind: group.kind,
  proposals: group.members.map(({ placed: { proposal, target, op }, kind, rivals }) => ({
    ...referenceTo(proposal),
    file: target.file ?? proposal.file,
    line: target.line,
    op,
    kind,
    rivals: rivals.map(({ placed }) => referenceTo(placed.proposal)),
    ...recommended(advice.get(proposal) as Advice),
  })),
  conflicts: group.conflicts.map(([a, b]) => [a.path, b.path]),
});
