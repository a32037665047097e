import { fold } from '../core/text.ts';
import type { Block, Heading } from '../markdown/blocks.ts';
import { isPlaceholder } from '../markdown/inline.ts';
import { SECTION_IDS, type SectionId } from './document.ts';
import { phaseWordOf, titlesOf } from './vocabulary.ts';

export interface FoundSection {
  line: number;
  blocks: Block[];
}

const NUMBERING = /^\P{L}*(?:(?:[ivx]+|[a-e])[.)]\s|(?:phase|step|part|section)\s+\d\S*)?\P{L}*/iu;

/** The section that a heading names by title, or by its phase word as a tag or the whole title. */
function nameOf(heading: string): { id: SectionId; byTitle: boolean } | undefined {
  // A phase word in capitals is a tag even with nothing to set it off, as in "OWN 소유 구조".
  const parts = heading
    .split(/[()[\]{}:|/·—–→,]| - |\b(OWN|CONTRACT|LAYER|SHARPEN)\b(?![ -]*[A-Z\d]{2})/)
    .map((part: string | undefined) => fold((part ?? '').replace(NUMBERING, '')));
  const titled = SECTION_IDS.filter((id) =>
    titlesOf(id)
      .map(fold)
      .some((title) => parts.includes(title) || parts.includes(`${title}s`)),
  );
  const tagged = SECTION_IDS.filter((id) => parts.some((part) => part === phaseWordOf(id)));
  const [id, other] = titled.length > 0 ? titled : tagged;
  // A heading that lists several phases introduces them, and is none of them.
  return id && !other ? { id, byTitle: titled.length > 0 } : undefined;
}

/** The blocks after a heading, up to the next one of its level or above, or the next of `stops`. */
export function blocksUnder(blocks: readonly Block[], index: number, stops?: ReadonlySet<Block>): Block[] {
  const { depth } = blocks[index] as Heading;
  let end = index + 1;
  for (let next = blocks[end]; next; next = blocks[++end]) {
    if (next.kind === 'heading' && (next.depth <= depth || stops?.has(next))) break;
  }
  return blocks.slice(index + 1, end);
}

/**
 * Finds the five sections. Where several headings name one, a full title beats a phase word and a higher level beats
 * a lower, so an introduction's "### OWN" or a unit's "### Contract: Intake" is not taken for the section.
 */
export function findSections(blocks: readonly Block[]): Partial<Record<SectionId, FoundSection>> {
  const candidates = blocks.flatMap((block, index) => {
    const name = block.kind === 'heading' && nameOf(block.text);
    return name ? { id: name.id, block, index, rank: block.depth + (name.byTitle ? 0 : 10) } : [];
  });
  const chosen = SECTION_IDS.flatMap((id) => {
    const own = candidates.filter((candidate) => candidate.id === id);
    const best = own.reduce((rank, candidate) => Math.min(rank, candidate.rank), Infinity);
    return own.filter(({ rank }) => rank === best);
  });
  const stops = new Set(chosen.map(({ block }) => block));
  const sections: Partial<Record<SectionId, FoundSection>> = {};
  for (const { id, block, index } of chosen) {
    const section = (sections[id] ??= { line: block.line, blocks: [] });
    if (section.blocks.length > 0) section.blocks.push(block);
    for (const inner of blocksUnder(blocks, index, stops)) section.blocks.push(inner);
  }
  return sections;
}

/** The text of a block: one string a line or cell. */
export const textsOf = (block: Block): string[] =>
  block.kind === 'table' ? [...block.header, ...block.rows.flatMap(({ cells }) => cells)] : [block.text];

export const hasContent = (blocks: readonly Block[]): boolean =>
  blocks.some((block) => block.kind === 'table' || (block.kind === 'line' && !isPlaceholder(block.text)));
