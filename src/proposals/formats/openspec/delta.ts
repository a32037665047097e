import { digest } from '../../../core/hash.ts';
import type { Operation } from '../../../core/report.ts';
import { linesOf } from '../../../core/text.ts';
import { outlineOf } from '../../../markdown/outline.ts';
import type { Section } from '../../../markdown/sections.ts';
import type { Target } from '../../proposal.ts';

/** One file of an OpenSpec change: the requirements that it adds to, changes in or takes from one spec. */
export interface Delta {
  requirements: Omit<Target, 'path'>[];
  bodyHash: string;
}

const OPERATIONS: Record<string, Operation> = { added: 'create', modified: 'modify', removed: 'delete' };
const REQUIREMENT = /^Requirement:\s*(.+)/i;
/** REMOVED and RENAMED may list their headings: "- FROM: `### Requirement: Old name`". */
const LISTED = /^\s*(?:[-*+]\s*)?(?:(FROM|TO):\s*)?`?###\s*Requirement:([^`]+)(?:`\s*)?$/i;

export function parseDelta(text: string): Delta {
  const lines = linesOf(text);
  const requirements: Delta['requirements'] = [];
  const add = (name: string, op: Operation, line: number, block?: Section): void => {
    const replacement =
      block &&
      lines
        .slice(block.line, block.end)
        .map((own) => own.trimEnd())
        .filter(Boolean)
        .join('\n');
    requirements.push({
      section: `Requirement: ${name.trim()}`,
      op,
      line,
      replacement,
      result: block?.hash,
      mustExist: op !== 'create',
    });
  };
  let region: { kind: string; end: number } | undefined;
  for (const section of outlineOf(text).sections) {
    const kind = /^(added|modified|removed|renamed)\s+requirements?$/i.exec(section.title)?.[1]?.toLowerCase();
    const name = REQUIREMENT.exec(section.title)?.[1];
    const op = region && section.line <= region.end ? OPERATIONS[region.kind] : undefined;
    if (name && op) add(name, op, section.line, op === 'delete' ? undefined : section);
    if (!kind) continue;
    region = { kind, end: section.end };
    if (kind !== 'removed' && kind !== 'renamed') continue;
    lines.slice(section.line, section.end).forEach((line, offset) => {
      const [, side, listed] = (!line.startsWith('#') && line.length < 1000 && LISTED.exec(line)) || [];
      if (listed) add(listed, side?.toUpperCase() === 'TO' ? 'create' : 'delete', section.line + offset + 1);
    });
  }
  // A requirement that is renamed and modified in one change does not exist under its new name yet.
  const created = new Set(requirements.filter(({ op }) => op === 'create').map(({ section }) => section));
  return {
    requirements: requirements.filter(({ op, section }) => op !== 'modify' || !created.has(section)),
    bodyHash: digest(text.trim()),
  };
}
