import { groupBy, unique } from '../../core/collections.ts';
import { RISKS, type ProposalReport, type QueueBatch } from '../../core/report.ts';
import { compare } from '../../core/text.ts';
import { referenceTo } from '../proposal.ts';

/** Additive proposals make one batch, evolutionary ones a batch for each shared file, and structural ones stand alone. */
export function queueOf(proposals: readonly ProposalReport[]): QueueBatch[] {
  const pending = proposals.filter(({ undecided }) => undecided);
  const byKind = groupBy(pending, ({ risk, formatName }) => risk ?? formatName);
  return unique([...RISKS, ...byKind.keys()]).flatMap((kind) => {
    const all = byKind.get(kind) ?? [];
    const [first] = all;
    if (!first) return [];
    const { risk, formatName } = first;
    const untargeted = risk === 'additive' ? [all] : risk === 'structural' ? all.map((one) => [one]) : undefined;
    const batches = untargeted?.map((own) => ({ target: null, own })) ?? byTarget(all);
    return batches.map(({ target, own }) => ({ risk, formatName, target, proposals: own.map(referenceTo) }));
  });
}

/** Puts each proposal with the target that it shares with most others, so that it is listed once. */
function byTarget(proposals: readonly ProposalReport[]): { target: string | null; own: ProposalReport[] }[] {
  const users = groupBy(
    proposals.flatMap(({ targets }) => [...new Set(targets.map(({ path }) => path))]),
    (path) => path,
  );
  const busiest = ({ targets }: ProposalReport): string | null =>
    targets
      .map(({ path }) => path)
      .sort((a, b) => (users.get(b)?.length ?? 0) - (users.get(a)?.length ?? 0) || compare(a, b))[0] ?? null;
  return [...groupBy(proposals, busiest)]
    .map(([target, own]) => ({ target, own }))
    .sort((a, b) => b.own.length - a.own.length);
}
