import { defineRule } from '../../src/check/rule.ts';
import { clip, shellWord } from '../../src/core/text.ts';
import type { Cause, Stale } from '../../src/proposals/conflicts/freshness.ts';
import { targetName } from '../../src/proposals/proposal.ts';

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

export default defineRule({
  id: 'proposal-stale',
  severity: 'warning',
  summary: 'A target has changed since the proposal was written, or its exact change does not apply.',
  *check({ integration }) {
    for (const stale of [...integration.freshness.values()].flatMap((freshness) => freshness.stale)) {
      const { proposal, target, line } = stale;
      const [message, fix] = describe(stale);
      const path = target.file ?? proposal.file;
      yield { path, line, key: targetName(target), message, fix, related: [{ path: target.path }] };
    }
  },
});
