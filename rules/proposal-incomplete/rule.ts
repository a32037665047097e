import { defineRule, openProposals } from '../../src/check/rule.ts';
import { nearest } from '../../src/core/nearest.ts';
import { listOf } from '../../src/core/text.ts';
import { sectionsNamed } from '../../src/markdown/sections.ts';
import { BODY_SECTIONS, bodySections } from '../../src/proposals/body.ts';

/** Each guess compares a name with every section. */
const MOST_GUESSES = 20;

const sayAbsent = (slug: string, names: readonly string[]): [message: string, fix: string] => [
  `${slug} has no ${listOf(names, { most: Infinity, joiner: 'or' })}.`,
  `Write ${names.length > 1 ? 'each' : 'it'} under its own heading, as in "## ${names[0] ?? ''}".`,
];

const sayEmpty = (slug: string, names: readonly string[]): [message: string, fix: string] => [
  `In ${slug}, the ${names.length > 1 ? 'sections' : 'section'} ${listOf(names, { most: Infinity })} ${names.length > 1 ? 'are' : 'is'} empty.`,
  `Fill in ${listOf(names, { most: Infinity })}. A comment or a placeholder such as TODO does not count.`,
];

export default defineRule({
  id: 'proposal-incomplete',
  severity: 'warning',
  summary: 'An open proposal lacks a body section, a risk or targets, or has a target that cannot be used.',
  *check(facts) {
    for (const { proposal, body } of openProposals(facts)) {
      const { slug, file: path, risk, targets, badTargets } = proposal;
      if (!proposal.hasFrontmatter) {
        const fix = 'Start the file with status, risk and targets between two --- lines, with nothing above them.';
        yield { path, line: 1, message: `${slug} has no frontmatter, so it counts as pending, with no targets.`, fix };
      }
      if (proposal.hasFrontmatter && !risk) {
        const fix = 'Set "risk:" to additive, evolutionary or structural.';
        yield { path, line: proposal.riskLine, message: `${slug} has no risk, so it counts as structural.`, fix };
      }
      if (proposal.hasFrontmatter && targets.length + badTargets.length === 0) {
        const fix = 'List the files that it changes under "targets:".';
        yield { path, line: 1, message: `${slug} has no targets, so no conflict with it can be found.`, fix };
      }
      for (const problem of badTargets) yield { path, ...problem };

      const lacking = BODY_SECTIONS.filter((name) => body && !bodySections(body, name).some(({ filled }) => filled));
      if (body && lacking.length > 0) {
        const line = lacking.flatMap((name) => bodySections(body, name))[0]?.line ?? body.sections[0]?.line ?? 1;
        const empty = lacking.filter((name) => bodySections(body, name).length > 0);
        const absent = lacking.filter((name) => !empty.includes(name));
        const said = [
          ...(absent.length > 0 ? [sayAbsent(slug, absent)] : []),
          ...(empty.length > 0 ? [sayEmpty(slug, empty)] : []),
        ];
        const [message, fix] = [said.map(([what]) => what).join(' '), said.map(([, how]) => how).join(' ')];
        yield { path, line, key: 'body', message, fix };
      }

      const unclear = facts.integration.freshness.get(proposal)?.unclear ?? [];
      for (const [index, { target, sections }] of unclear.entries()) {
        const name = target.section ?? '';
        const twins = sectionsNamed(sections, name).map(({ line }) => String(line));
        const guess = nearest(name, index < MOST_GUESSES ? sections.map(({ title }) => title) : []);
        const place = { path, line: target.line, key: name };
        yield twins.length > 1
          ? {
              ...place,
              message: `${target.path} has the section "${name}" more than once, on lines ${listOf(twins)}.`,
              fix: 'Name the section above the one you mean, or the whole file.',
            }
          : {
              ...place,
              message: `${target.path} has no section "${name}".`,
              fix: `${guess ? `The nearest is "${guess}". ` : ''}If this proposal adds it, end the line with "# (new section)".`,
            };
      }
    }
  },
});
