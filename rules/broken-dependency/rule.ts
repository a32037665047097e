import { defineRule } from '../../src/check/rule.ts';
import { listOf } from '../../src/core/text.ts';
import { leafOf } from '../../src/proposals/catalog.ts';
import { isProposal, type Initiative } from '../../src/proposals/proposal.ts';

const fileOf = ({ files }: Initiative): { path: string }[] => (files.proposal ? [{ path: files.proposal.path }] : []);

export default defineRule({
  id: 'broken-dependency',
  severity: 'warning',
  summary: 'An open proposal depends on an unknown or declined one, or on itself through a cycle.',
  *check({ catalog, evidence, vanished, declinedBefore, otherBranches }) {
    const inView = new Set(evidence.map(({ initiative }) => initiative));
    const leaves = new Set([...inView, ...vanished].map(({ slug }) => leafOf(slug)));
    for (const proposal of catalog.open) {
      if (!inView.has(proposal) && !proposal.dependencies.some(({ name }) => leaves.has(leafOf(name)))) continue;
      const { slug, file: path } = proposal;
      const cycle = catalog.cycleOf(proposal);
      for (const { name, line, on } of catalog.dependenciesOf(proposal)) {
        const place = { path, line, key: name };
        if (!on) {
          const old = vanished.find((one) => leafOf(one.slug) === leafOf(name));
          if (!old && otherBranches.some((other) => leafOf(other.slug) === leafOf(name))) continue;
          const fate = old?.movedTo ? `this change renames it to ${old.movedTo}` : 'this change deletes it';
          yield {
            ...place,
            related: old && [{ path: old.file }],
            message: `${slug} depends on "${name}", and ${old ? fate : 'there is no such initiative'}.`,
            fix: old?.movedTo
              ? `Write ${old.movedTo} in its place. "governance rename OLD NEW" does that for every dependent.`
              : 'Use a slug that "governance status" lists, or take it out.',
          };
        } else if (isProposal(on) && on.status === 'declined') {
          if (!inView.has(proposal) && declinedBefore?.includes(on.path)) continue;
          yield {
            ...place,
            related: [{ path: on.file, line: on.statusLine }],
            message: `${slug} depends on ${on.slug}, which was declined.`,
            fix: 'Take the dependency out, or decline this proposal too.',
          };
        } else if (isProposal(on) && cycle?.has(on)) {
          const others = [...new Set([on, ...take(cycle, 5)])].filter((member) => member !== proposal);
          const through =
            others.length > 0
              ? `, in a cycle with ${listOf([...others.slice(0, 3).map((member) => member.slug), ...(others.length > 3 ? ['others'] : [])])}`
              : '';
          yield {
            ...place,
            related: fileOf(on),
            message: `${slug} depends on itself${through}.`,
            fix: 'Take out one dependency, so that one of them can land first.',
          };
        }
      }
    }
  },
});

function* take<T>(items: Iterable<T>, count: number): Generator<T> {
  for (const item of items) {
    if (count-- === 0) return;
    yield item;
  }
}
