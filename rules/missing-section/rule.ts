import { defineRule } from '../../src/check/rule.ts';
import { SECTION_IDS, SECTIONS } from '../../src/document/document.ts';
import { POLICY_PATH } from '../../src/policy/policy.ts';

export default defineRule({
  id: 'missing-section',
  severity: 'error',
  summary: 'One of the five sections of GOVERNANCE.md is absent, or holds nothing but headings and comments.',
  *check({ document, policy }) {
    if (!document) return;
    const { path, adopted, exists, content } = document;
    const related = policy.namesDocument ? [{ path: POLICY_PATH }] : [];
    if (adopted && !exists) {
      const fix = `Restore it${policy.namesDocument ? `, or take "document" out of ${POLICY_PATH}` : ' from the base'}.`;
      yield { path, related, message: `${path} does not exist, and this repository has adopted its format.`, fix };
    }
    if (!content) return;
    if (!adopted) {
      const message = 'This file is not in the five-section format, so the document rules pass it by.';
      yield {
        path,
        line: 1,
        atMost: 'notice',
        message,
        fix: 'Nothing, unless you want the format: "governance explain missing-section" shows it.',
      };
      return;
    }
    for (const [index, id] of SECTION_IDS.entries()) {
      const { name, heading, holds } = SECTIONS[id];
      const section = content.sections[id];
      if (section?.filled) continue;
      // An absent section is reported where it belongs, which is above the next one that is there.
      const neighbours = [...SECTION_IDS.slice(index), ...SECTION_IDS.slice(0, index).reverse()];
      const line = neighbours.map((other) => content.sections[other]?.line).find(Boolean) ?? 1;
      const message = `The ${name} section is ${section ? 'empty' : 'missing'}.`;
      yield {
        path,
        line,
        related,
        key: id,
        message,
        fix: section ? `Under this heading, say ${holds}.` : `Add "## ${heading}", and say ${holds}.`,
      };
    }
  },
});
