import { describeRun, usageOf } from '../coordination/budget.ts';
import { describeBallot, type Tally } from '../coordination/gates.ts';
import type { EventPage, Freed, Holding, Released, Resumed, Spent } from '../coordination/replies.ts';
import type { Ballot } from '../coordination/state.ts';
import { spanBetween, toTheSecond } from '../coordination/time.ts';
import type { LiveEvent } from '../core/live.ts';
import { listOf, plural, printable, shellWord } from '../core/text.ts';

const text = (...lines: (string | false | null | undefined)[]): string =>
  lines.flatMap((line) => (line ? printable(line) : [])).join('\n');

export const withNotices = (notices: readonly string[], rest: string): string =>
  [text(...notices.map((notice) => `note: ${notice}`)), rest].filter(Boolean).join('\n');

export const renderHolding = ({ agent, now, claims }: Holding): string =>
  text(...claims.map(({ resource, expires }) => `${agent} holds ${resource} for ${spanBetween(now, expires)}.`)) ||
  text(`${agent} is alive and holds nothing.`);

/** For an agent on the command line, which has no server to beat for it. */
export function renderClaimed(holding: Holding): string {
  const { agent, now, claims } = holding;
  const freed = claims.find(({ freedIfSilent }) => freedIfSilent)?.freedIfSilent;
  if (!freed) return renderHolding(holding);
  const command = `governance heartbeat --agent ${shellWord(agent)} --while <pid> &`;
  const hint = `Each call renews that, but ${spanBetween(now, freed)} of silence ends it. Before long work, start: ${command}`;
  return `${renderHolding(holding)}\n${text(hint)}`;
}

export const renderReleased = ({ agent, released, unclaimed }: Released): string =>
  text(
    released.length > 0 && `${agent} released ${listOf(released, { most: 10 })}.`,
    unclaimed.length > 0 && `Nobody held ${listOf(unclaimed, { most: 10, joiner: 'or' })}.`,
    released.length + unclaimed.length === 0 && `${agent} held nothing.`,
  );

export const renderFreed = ({ by, freed, unclaimed }: Freed): string =>
  text(
    ...freed.map(({ resource, agent }) => `Freed ${resource}, which ${agent} held.`),
    unclaimed.length > 0 && `Nobody held ${listOf(unclaimed, { most: 10, joiner: 'or' })}.`,
    freed.length > 0 && `The event log says that ${by} did this. Each holder is told at its next call.`,
  );

export const renderSpent = ({ run, refusal }: Spent): string =>
  refusal
    ? text(`Recorded. ${refusal.message}`, `fix: ${refusal.fix}`)
    : text(`Recorded. ${describeRun(run)}${run.state === 'warning' ? ' The budget is nearly spent.' : ''}`);

export const renderResumed = ({ lifted, restarted }: Resumed): string =>
  text(
    lifted && `The ${lifted} is lifted.`,
    ...restarted.map((run) => `Run "${run.name}" starts again from zero, after ${usageOf(run)}.`),
  ) || 'Nothing to resume: work is not stopped, and no budget is spent.';

export const voteCommand = ({ action, commit }: Ballot, voter?: string): string =>
  `governance vote ${shellWord(action)} --commit ${commit.slice(0, 12)} --agent ${voter ? shellWord(voter) : '<name>'}`;

export function renderTally(tally: Tally, via: 'cli' | 'mcp' = 'cli'): string {
  const { action, gated, open, voters, missing, unopenable } = tally;
  if (!gated) return text(`${action} needs no votes: the policy does not list it in approval.required_for.`);
  const lead = via === 'mcp' ? 'Agents vote with the tool "vote". A person must cast their own, with' : 'To vote';
  return text(
    `The gate for ${describeBallot(tally)} is ${open ? 'open.' : `closed. It needs ${listOf(missing)}.`}`,
    voters.length > 0 && `Voted: ${listOf(voters, { most: 10 })}.`,
    unopenable,
    !open && !unopenable && `${lead}: ${voteCommand(tally)}`,
  );
}

export const renderEvent = ({ id, at, type, message }: LiveEvent): string =>
  printable(`${id}  ${toTheSecond(at)}  ${type}  ${message}`);

export const renderMissed = (missed: number): string =>
  `${plural(missed, 'event')} after that cursor ${missed === 1 ? 'is' : 'are'} no longer kept.`;

export const renderEvents = ({ events, cursor, more, missed }: EventPage): string =>
  text(
    missed > 0 && renderMissed(missed),
    ...events.map(renderEvent),
    more && `There are more: governance events --after ${cursor}`,
  ) || 'No events.';
