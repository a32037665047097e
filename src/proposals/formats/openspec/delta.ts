import { digest } from '../../../core/hash.ts';
import { composed } from '../../../core/text.ts';
import {
  blocksIn,
  cutAt,
  passagesOf,
  requirementName,
  requirementOf,
  withoutClosingMarks,
  type Passage,
} from './headings.ts';
import type { Delta, Named } from './model.ts';

const OPERATION = /^(added|modified|removed|renamed) requirements$/i;
/** Both match a trimmed line. The name may hold ticks of its own. */
const REMOVED_ITEM = /^[-*+]\s*`?###\s*Requirement:(.+?)`?$/;
const RENAMED_SIDE = /^(?:[-*+]\s*)?(FROM|TO):\s*`?###\s*Requirement:(.+?)`?$/;

export function parseDelta(text: string): Delta {
  const delta: Delta = {
    added: [],
    modified: [],
    removed: [],
    renamed: [],
    unpaired: [],
    bodyHash: digest(composed(text).trim()),
  };
  for (const section of cutAt(passagesOf(text), ({ depth }) => depth === 2).slice(1)) {
    const operation = OPERATION.exec(section[0]?.title ?? '')?.[1]?.toLowerCase();
    if (operation) delta.operationLine ??= section[0]?.line;
    if (operation === 'added' || operation === 'modified')
      for (const block of blocksIn(section))
        delta[operation].push({ ...requirementOf(block), text: composed(textOf(block)) });
    if (operation === 'removed') for (const named of section.flatMap(removedIn)) delta.removed.push(named);
    if (operation === 'renamed') pairRenames(section, delta);
  }
  return delta;
}

/** What a requirement says, without its heading and its spacing. */
const textOf = (block: readonly Passage[]): string =>
  block
    .flatMap(({ lines }) => lines)
    .slice(1)
    .map((line) => line.trimEnd())
    .filter(Boolean)
    .join('\n');

const linesIn = ({ prose, line }: Passage): { text: string; line: number }[] =>
  prose.map((text, offset) => ({ text: text.trim(), line: line + 1 + offset }));

function removedIn(passage: Passage): Named[] {
  const name = requirementName(passage);
  const listed = linesIn(passage).flatMap(({ text, line }) => {
    const item = REMOVED_ITEM.exec(text)?.[1];
    return item ? { name: withoutClosingMarks(item.trim()), line } : [];
  });
  return name === undefined ? listed : [{ name, line: passage.line }, ...listed];
}

function pairRenames(section: readonly Passage[], { renamed, unpaired }: Delta): void {
  let from: Named | undefined;
  for (const { text, line } of section.flatMap(linesIn)) {
    const [, side, typed] = RENAMED_SIDE.exec(text) ?? [];
    if (!typed) continue;
    const named = { name: withoutClosingMarks(typed.trim()), line };
    if (side === 'TO' && from) renamed.push({ from, to: named });
    else if (side === 'TO') unpaired.push({ ...named, side });
    else if (from) unpaired.push({ ...from, side: 'FROM' });
    from = side === 'FROM' ? named : undefined;
  }
  if (from) unpaired.push({ ...from, side: 'FROM' });
}
