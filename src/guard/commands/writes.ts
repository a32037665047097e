import { join } from 'node:path';
import directEdit from '../../../rules/direct-edit/rule.ts';
import { sameSubstance, type Transition } from '../../approvals/decisions.ts';
import { readChange } from '../../approvals/read-change.ts';
import { readTransitions } from '../../approvals/read-transitions.ts';
import { evaluate } from '../../check/evaluate.ts';
import { noFacts } from '../../check/facts.ts';
import { Refusal } from '../../core/errors.ts';
import type { FileChange } from '../../core/snapshot.ts';
import { comparisonOf, nextStep, withWrites, type Comparison } from '../../git/comparison.ts';
import { readTexts } from '../../git/parsed-files.ts';
import type { Repository } from '../../git/repository.ts';
import { ignoredOf } from '../../git/trees.ts';
import { POLICY_PATH } from '../../policy/policy.ts';
import { policyIn, readPolicy } from '../../policy/read-policy.ts';
import { keepRefusedWrite } from '../../proposals/commands/refused-write.ts';
import { initiativesAt, ownersOf } from '../../proposals/discover.ts';
import { isAuthorised, isProposal } from '../../proposals/proposal.ts';
import { readProposals } from '../../proposals/read-initiatives.ts';
import type { BranchState } from '../read-branch.ts';
import { resultsOf, textOnDisk } from '../read-results.ts';
import { isGovernedProposal } from '../read-worktrees.ts';
import { directEditRefusal, submittedProposalRefusal, unseenProposalRefusal } from '../refusals.ts';
import type { Text, Write } from '../tool-call.ts';
import { onlyUndoes } from '../undo.ts';

/** Stands for a result that cannot be told. Only a proposal that opens the whole file covers it. */
const ANY_TEXT = '\uFFFD\n';

/** Refuses writes to shared files and proposals that `check` would hold against an agent. Gives the lesser findings. */
export async function judgeWrites(
  repository: Repository,
  state: BranchState,
  planned: readonly Write[],
  paths: readonly string[],
): Promise<string[]> {
  const { comparison, policy, doubt } = state;
  const resultAt = resultsOf(planned);
  const results = new Map(paths.map((path) => [path, resultAt(join(repository.root, path))]));
  const proposals = paths.filter((path) => isGovernedProposal(path, policy));
  for (const path of proposals.filter((one) => results.get(one) === undefined)) {
    await refuseUnseen(repository, state, path, planned);
    results.delete(path);
  }
  for (const path of await needNoProposal(repository, state, results)) results.delete(path);
  if (results.size === 0) return [];
  const [shared] = [...results.keys()].filter((path) => !proposals.includes(path));
  if (doubt && shared) throw new Refusal(`${shared} is shared, and cannot be judged. ${doubt.message}`, doubt.fix);

  const writes = new Map([...results].map(([path, text]) => [path, text === undefined ? ANY_TEXT : text]));
  const branch = takingIn(repository, comparison, [...writes.keys()]);
  const whole = await readChange(repository, withWrites(repository, branch, { writes }), state);
  const decided = whole.decisions.filter(({ decision }) => decision.files?.some((file) => writes.has(file)));
  if (proposals.length > 0 && decided.length > 0) {
    const { refuseAgent } = await import('../../proposals/commands/edit-session.ts');
    // The branch may hold a person's decision, or lack one that the base has, so the write alone must make it too.
    const step = nextStep(repository, branch, { writes });
    refuseAgent(await readChange(repository, step, state), policy);
    const altered = await alteredBy(repository, step, state);
    // A submitted proposal opens its targets on this branch, so it must not grow.
    const submitted = altered.find(({ after }) => after?.proposal.status === 'integrated')?.after?.proposal;
    if (submitted && policy.approval.agents !== 'always') throw submittedProposalRefusal(submitted.slug);
    if (altered.length > 0 && proposals.every((path) => !comparison.touched.has(path)))
      refuseAgent({ ...whole, decisions: decided }, policy);
  }

  const change = { ...whole, edits: whole.edits.filter(({ edit }) => writes.has(edit.path)) };
  const findings = evaluate({ ...noFacts(policy), change }, [directEdit]);
  const errors = findings.filter(({ severity }) => severity === 'error');
  if (errors.length === 0)
    return findings.filter(({ severity }) => severity === 'warning').map(({ message }) => message);
  const isKnown = errors.every(({ path }) => results.get(path) !== undefined);
  const refused = new Map(isKnown ? errors.map(({ path }) => [path, writes.get(path) ?? null]) : []);
  const name = isKnown ? (change.wayForward?.slug ?? '') : '';
  const record = { name, branch: await repository.branch(), commit: comparison.head };
  const isKept = keepRefusedWrite(repository, record, refused) && isKnown;
  const others = planned.length > errors.length || planned.some(({ tree }) => tree);
  throw directEditRefusal(errors, change, comparison, { isKnown, isKept, others });
}

/** The branch's change with the written files in it, so that each is compared with what the branch started from. */
function takingIn(repository: Repository, comparison: Comparison, paths: readonly string[]): Comparison {
  // A rename counts under both names, and a write may take back either.
  const changes = comparison.changes.flatMap<FileChange>(({ before, after }) =>
    before && after && before.path !== after.path ? [{ before }, { after }] : { before, after },
  );
  // The base may have moved on, but a file that the branch has not touched lies on disk as it was.
  const untouched = paths
    .filter((path) => !comparison.touched.has(path) && comparison.before.entry(path))
    .flatMap((path) => {
      const text = textOnDisk(join(repository.root, path));
      const { executable } = comparison.before.entry(path) ?? {};
      const entry = typeof text === 'string' && { ...repository.contents.imagine(path, text), executable };
      return entry ? { before: entry, after: entry } : [];
    });
  return comparisonOf(comparison, [...changes, ...untouched]);
}

/** A proposal that is still pending here may be approved on the base, where the write would alter it. */
async function alteredBy(repository: Repository, step: Comparison, { policy }: BranchState): Promise<Transition[]> {
  const { transitions } = await readTransitions(repository, step, policy.initiatives);
  return transitions.filter(({ before, after }) => !before || !after || !sameSubstance(before, after));
}

/** The shared files that are only being put back, are ignored by git, or are a policy under repair. */
async function needNoProposal(
  repository: Repository,
  { comparison: { from, after }, policy }: BranchState,
  results: ReadonlyMap<string, Text>,
): Promise<string[]> {
  const paths = [...results.keys()].filter((path) => !isGovernedProposal(path, policy));
  const untracked = paths.filter((path) => !from.entry(path) && !after.entry(path));
  const [textOf, ignored, current] = await Promise.all([
    readTexts(
      repository,
      paths.flatMap((path) => from.entry(path) ?? []),
    ),
    ignoredOf(repository.git, untracked),
    results.has(POLICY_PATH)
      ? readPolicy(repository, policyIn(after), (await import('../../../rules/index.ts')).rules)
      : undefined,
  ]);
  return paths.filter((path) => {
    const entry = from.entry(path);
    const original = entry ? textOf(entry).value : null;
    return (
      ignored.includes(path) ||
      (path === POLICY_PATH && current?.problems !== undefined && results.get(path) !== null) ||
      (original !== undefined && onlyUndoes(original, textOnDisk(join(repository.root, path)), results.get(path)))
    );
  });
}

/** A write that cannot be foreseen may go to a proposal only where no decision is in sight. */
async function refuseUnseen(
  repository: Repository,
  { comparison, policy }: BranchState,
  path: string,
  planned: readonly Write[],
): Promise<void> {
  if (policy.approval.agents === 'always') return;
  const root = policy.initiatives;
  const [initiative] = await readProposals(repository, initiativesAt(comparison.after, ownersOf([path], root), root));
  const proposal = initiative && isProposal(initiative) ? initiative : undefined;
  const isSubmitted = proposal?.status === 'integrated' && comparison.touched.has(path);
  const authorised = proposal !== undefined && (isAuthorised(proposal) || isSubmitted);
  const speaksOfStatus = planned.some(({ hint = '' }) => /status|approved|in.progress|integrated/i.test(hint));
  if (authorised || speaksOfStatus) throw unseenProposalRefusal(path, initiative?.slug, authorised);
}
