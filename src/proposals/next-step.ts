// The one answer to "what next". Every view shows what this file decides.
import type { NextStep, Option, Stage, StepAction } from '../core/report.ts';
import { listOf, shellWord } from '../core/text.ts';
import type { Advice } from './conflicts/recommend.ts';
import { deletesWhole, exactForTarget, isAuthorised, type Proposal } from './proposal.ts';

/** A step without its reason. */
export type Step = Omit<NextStep, 'why'>;

export const forAgent = (action: StepAction, what: string, command: string | null = null): Step => ({
  action,
  actor: 'agent',
  what,
  command,
});
export const forPerson = (...step: Parameters<typeof forAgent>): Step => ({ ...forAgent(...step), actor: 'human' });
export const forNobody = (...step: Parameters<typeof forAgent>): Step => ({ ...forAgent(...step), actor: null });

/** `./` keeps a slug that starts with a dash from being read as an option. */
export const commandFor = (name: string, { slug }: { slug: string }): string =>
  `governance ${name} ${shellWord(slug.replace(/^-/, './-'))}`;

/** A step in one line, with its command last. */
export const inOneLine = ({ what, command }: Option): string =>
  command ? `${what.replace(/\.$/, '')}: ${command}` : what;

/** Whether `apply` and `submit` can make all of a proposal, with nothing left to do by hand. */
export const isAllExact = (proposal: Proposal): boolean =>
  proposal.targets.length > 0 &&
  proposal.badTargets.length === 0 &&
  proposal.strayDiff === undefined &&
  proposal.targets.every((target) => deletesWhole(target) || exactForTarget(proposal, target));

export const isReadyToApply = (proposal: Proposal): boolean => isAuthorised(proposal) && isAllExact(proposal);

/** The step that an open proposal's stage calls for, unless the review of it calls for another. */
export function stepAfterReview(
  proposal: Proposal,
  stage: Stage,
  own: NextStep | null,
  advice: Advice,
): NextStep | null {
  const step = stepPast(proposal, advice) ?? (isAuthorised(proposal) ? stepToLand(proposal, stage, advice) : undefined);
  // Its own files have said so already, and in the words that `deriveStage` gives too.
  if (advice.obstacle?.kind === 'unreadable' && own?.action === 'repair') return own;
  if (step) return { ...step, why: advice.reason };
  return own && (own.action === 'approve' || own.action === 'review') ? { ...own, why: advice.reason } : own;
}

/** What stands in a proposal's way is a person's to clear, or else is waited out. It is never an agent's turn. */
function stepPast(proposal: Proposal, { obstacle, reason }: Advice): Step | undefined {
  const { file, format } = proposal;
  const ours = (command: string): string | null => (format.recordsApproval ? command : null);
  const decline = (why: string): string => `${commandFor('decline', proposal)} --reason ${shellWord(why)}`;
  const close = (what: string, why = reason): Pick<Step, 'alternative'> =>
    format.recordsApproval ? { alternative: { what, command: decline(why) } } : {};
  const refresh = (what: string): Step => forPerson('refresh', what, ours(commandFor('refresh', proposal)));
  switch (obstacle?.kind) {
    case undefined:
      return undefined;
    case 'done':
      return forPerson('decline', 'Close it, since nothing is left to approve.', decline(reason));
    case 'declined-dependency':
      return {
        ...forPerson('decline', 'Decline it too.', decline(reason)),
        alternative: { what: `If it can stand alone, take the dependency out of ${file}.`, command: null },
      };
    case 'reverted':
      return {
        ...forPerson('decline', 'Close it, unless it is wanted again.', decline(reason)),
        alternative: {
          what: 'To land it again, apply it and have that approved.',
          command: commandFor('apply', proposal),
        },
      };
    case 'landing':
      return {
        ...forPerson('close', 'If the rest of it is done too, close it.', commandFor('archive', proposal)),
        alternative: {
          what: `Otherwise take what is done out of ${file}, then pin the rest.`,
          command: commandFor('refresh', proposal),
        },
      };
    case 'stale':
      if (!format.recordsApproval) return refresh(`Have ${obstacle.file} rewritten from the spec as it is now.`);
      return obstacle.edit === undefined
        ? refresh(`Have ${file} brought up to date with its targets, then pin them.`)
        : {
            ...refresh(`First ${obstacle.edit}, in ${file}. Then pin its targets.`),
            ...close('If it is no longer wanted, decline it.'),
          };
    case 'refused':
      return forPerson('repair', `Mend ${obstacle.place}. ${obstacle.fix}`);
    case 'unreadable':
      return forPerson('repair', `Repair ${file}.`);
    case 'conflict':
      return {
        ...forPerson('resolve', `Have it reworked so that it can land after ${obstacle.winner}.`),
        ...close('If only one of them is wanted, decline this one.'),
      };
    case 'cycle':
      return forPerson('resolve', `Take one dependency out of the cycle, in ${file} or another proposal.`);
    case 'unknown-dependency':
      return forPerson(
        'resolve',
        `Correct ${listOf(obstacle.names)} under "dependencies:" in ${file}, or take it out.`,
      );
    case 'waits':
      return forNobody('wait', `Wait for ${listOf(obstacle.names)}.`);
  }
}

function stepToLand(proposal: Proposal, stage: Stage, { made, landing, landsAfter = [] }: Advice): Step | undefined {
  if (made === 'all') return forPerson('integrate', 'Mark it integrated.', commandFor('integrate', proposal));
  const applies = isAllExact(proposal) && made !== 'some';
  if (stage === 'in-flight' && !applies) return undefined;
  if (made && stage !== 'ready-to-integrate' && (landing || isAllExact(proposal)))
    return forPerson(
      'integrate',
      'Have the rest of its changes made by hand, then mark it integrated.',
      commandFor('integrate', proposal),
    );
  // A parent lands last, so the work of its sub-initiatives cannot wait for it.
  const lands = applies || stage === 'ready-to-integrate';
  const awaited = landsAfter.filter((slug) => lands || !proposal.slug.startsWith(`${slug}/`));
  if (awaited.length > 0) return forNobody('wait', `Wait for ${listOf(awaited)} to land.`);
  if (!applies) return undefined;
  const apply = forAgent('apply', 'Make its exact changes, and commit the result.', commandFor('apply', proposal));
  return stage === 'in-flight' ? { ...apply, actor: null } : apply;
}
