import { clip } from '../../../core/text.ts';
import { blocksIn, cutAt, headingOf, passagesOf, requirementName, requirementOf, type Passage } from './headings.ts';
import type { Spec } from './model.ts';

const isSection = (passage: Passage | undefined, title: RegExp): boolean =>
  passage?.depth === 2 && title.test(passage.title);

export function parseSpec(text: string): Spec {
  const passages = passagesOf(text);
  const sections = cutAt(passages, ({ depth }) => depth === 2);
  const found = sections.findIndex(([head]) => isSection(head, /^requirements$/i));
  const at = found < 0 ? sections.length : found;
  const section = sections[at] ?? [];
  const blocks = blocksIn(section);
  const before = [...sections.slice(0, at).flat(), ...section.slice(0, section.length - blocks.flat().length)];
  const after = sections.slice(at + 1).flat();
  const appended = found < 0 ? [{ title: 'Requirements', depth: 2, line: 1, filled: false }] : [];
  return {
    before: [...before.slice(1).map(headingOf), ...appended],
    requirements: blocks.map(requirementOf),
    after: after.map(headingOf),
    malformed: malformationIn(passages, new Set(section)),
    extraLine: extraAbove(before) ?? blocks.map(extraIn).find(Boolean) ?? after[0]?.line,
  };
}

function malformationIn(passages: readonly Passage[], inRequirements: ReadonlySet<Passage>): Spec['malformed'] {
  const seen = new Set<string>();
  for (const passage of passages) {
    const { line, title, unspaced } = passage;
    if (isSection(passage, /^(added|modified|removed|renamed)\s+requirements$/i)) {
      const why = `has the heading "${clip(title, 40)}", which belongs only in a change`;
      return { line, why, fix: 'Put its requirements under one "## Requirements" heading.' };
    }
    const name = unspaced ? undefined : requirementName(passage);
    if (name === undefined) continue;
    if (!inRequirements.has(passage)) {
      const why = `has the requirement "${clip(name, 120)}" outside its "## Requirements" section`;
      return { line, why, fix: 'Move it under "## Requirements".' };
    }
    if (seen.has(name))
      return { line, why: `has two requirements named "${clip(name, 120)}"`, fix: 'Merge the two, or rename one.' };
    seen.add(name);
  }
  return undefined;
}

/** Above its requirements, a plain spec has a bare title and its purpose. */
function extraAbove(passages: readonly Passage[]): number | undefined {
  let inPurpose = false;
  for (const [index, passage] of passages.entries()) {
    if (passage.depth <= 2) inPurpose = isSection(passage, /^purpose$/i);
    const isFrame = index === 0 || (index === 1 && passage.depth === 1) || isSection(passage, /^requirements$/i);
    if (!inPurpose && (passage.filled || !isFrame)) return Math.max(passage.line, 1);
  }
  return undefined;
}

const LIST_ITEM = /^\s*(?:[-*+]|\d{1,9}[.)])\s/;

/** A plain requirement has a statement with no table or HTML, and then scenarios of one unbroken list each. */
function extraIn(block: readonly Passage[]): number | undefined {
  let inScenarios = false;
  for (const [index, { title, depth, line, prose }] of block.entries()) {
    const isScenario = depth === 4 && /^Scenario:/i.test(title);
    if (index > 0 && !isScenario && (inScenarios || depth < 4)) return line;
    inScenarios ||= isScenario;
    let list: 'ahead' | 'open' | 'closed' = 'ahead';
    for (const [offset, text] of prose.entries()) {
      if (text.trim() === '') {
        if (list === 'open') list = 'closed';
        continue;
      }
      if (list === 'ahead' && LIST_ITEM.test(text)) list = 'open';
      const isBlock = inScenarios ? /^[|<>]|^[-=]+\s*$/.test(text) : /^\s*[|<]/.test(text);
      if (isBlock || (inScenarios && list !== 'open')) return line + 1 + offset;
    }
  }
  return undefined;
}
