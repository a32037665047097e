import { defineRule, type Draft } from '../../src/check/rule.ts';
import { groupBy, unique } from '../../src/core/collections.ts';
import type { Location } from '../../src/core/report.ts';
import { clip, listOf, plural, shellWord } from '../../src/core/text.ts';
import { describeLanding, type Cause, type Stale } from '../../src/proposals/conflicts/freshness.ts';
import { STALE_WORDS } from '../../src/proposals/conflicts/recommend.ts';
import { nameOf, targetName } from '../../src/proposals/proposal.ts';

function by(cause: Cause | undefined): string {
  if (typeof cause === 'object') return ` by ${cause.id.slice(0, 7)} ("${clip(cause.subject, 72)}", ${cause.author})`;
  return cause ? ` by ${cause}` : '';
}

function describe(stale: Stale): [message: string, fix: string] {
  const { proposal, target, cause } = stale;
  const [name, slug] = [targetName(target), proposal.slug];
  const refresh = `run: governance refresh ${shellWord(slug)}`;
  switch (stale.kind) {
    case 'no-requirement':
      return [
        `${slug} ${target.op === 'delete' ? 'renames' : 'modifies'} "${target.section ?? ''}", which ${target.path} does not have${cause ? `: it was removed${by(cause)}` : ''}.`,
        `Use the name that the spec has, or ${target.op === 'delete' ? 'take this entry out' : 'move it under "## ADDED Requirements"'}.`,
      ];
    case 'deleted':
      return [
        `${name} was deleted${by(cause)} after ${slug} was written.`,
        `Take the target out or name another, then ${refresh}`,
      ];
    case 'renamed':
      return [
        `${target.path} was renamed to ${stale.to}${by(cause)} after ${slug} was written.`,
        `Name ${stale.to} as the target, then ${refresh}`,
      ];
    case 'misfit':
      return [
        cause
          ? `${target.path} was changed${by(cause)}, and the exact change of ${slug} now ${stale.why}.`
          : `The exact change of ${slug} to ${target.path} ${stale.why}.`,
        `Rewrite the diff against the file as it is, with context that fits one place, then ${refresh}`,
      ];
    case 'landing':
      return [
        `${slug} is pending, and has started to land: ${describeLanding(stale)}${cause ? `, ${stale.done > 1 ? 'one of them ' : ''}deleted${by(cause)}` : ''}.${stale.others > 0 ? ` ${plural(stale.others, 'other target has', 'other targets have')} changed too.` : ''}`,
        `If the rest is done too, close it: governance archive ${shellWord(slug)}\nOtherwise take out what is done, then ${refresh}`,
      ];
    case 'in-place':
      return [
        `What ${slug} proposes for ${name} was already done${by(cause)}.`,
        'Take this target out, or close the proposal if nothing else is left.',
      ];
    case 'created':
    case 'modified':
      return [
        `${name} was ${stale.kind === 'created' ? 'created' : 'changed'}${by(cause)} after ${slug} was written.`,
        proposal.format.fixes.stale(slug),
      ];
  }
}

const placeOf = ({ proposal, target, line }: Stale): Location => ({
  path: target.file ?? proposal.file,
  line,
  source: proposal.source,
});

function draftOf(stale: Stale): Draft {
  const [message, fix] = describe(stale);
  return { ...placeOf(stale), key: targetName(stale.target), message, fix, related: [{ path: stale.target.path }] };
}

const MOST_NAMED = 20;

/** One finding for all that a change makes stale. Where that is a single target here, it is that target's own. */
function summaryOf(all: readonly Stale[]): Draft[] {
  const [first] = all;
  if (!first) return [];
  if (all.length === 1 && !first.proposal.source) return [draftOf(first)];
  const byProposal = [...groupBy(all, ({ proposal }) => proposal)].map(([proposal, own]) => ({
    proposal,
    own,
    stale: own[0] as Stale,
  }));
  const names = unique(byProposal.map(({ proposal }) => proposal.source?.label ?? proposal.slug));
  const byReason = groupBy(byProposal.slice(0, MOST_NAMED), ({ own, stale }) => {
    const more = own.length > 1 ? `, and ${plural(own.length - 1, 'more target')} too` : '';
    return `${targetName(stale.target)} ${STALE_WORDS[stale.kind]}${more}`;
  });
  const reasons = [...byReason].map(([reason, alike]) => {
    const whose = alike.map(({ proposal }) => nameOf(proposal));
    const isOfAll = alike.length > 1 && alike.length === byProposal.length;
    return `For ${isOfAll ? 'each' : listOf(whose, { most: MOST_NAMED })}, ${reason}.`;
  });
  const here = all.find(({ proposal }) => !proposal.source);
  const places = byProposal.flatMap(({ stale }) => (stale === here ? [] : placeOf(stale)));
  const targets = unique(all.map(({ target }) => target.path)).map((path) => ({ path }));
  return [
    {
      ...(here ? placeOf(here) : { path: first.target.path }),
      key: 'made stale',
      aboutOthers: true,
      atMost: here ? undefined : 'warning',
      message: [`Merging this makes ${listOf(names, { most: MOST_NAMED })} stale.`, ...reasons].join(' '),
      fix: `Nothing, if this change is meant. Once it has landed, "governance review" asks for ${byProposal.length > 1 ? 'them' : 'that proposal'} to be brought up to date.`,
      related: [...places, ...targets],
    },
  ];
}

export default defineRule({
  id: 'proposal-stale',
  severity: 'warning',
  summary: 'A target has changed since the proposal was written, or its exact change does not apply.',
  check: ({ integration }) => [...integration.stale.map(draftOf), ...summaryOf(integration.madeStale)],
});
