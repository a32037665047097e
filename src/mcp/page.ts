// An answer goes into an agent's context whole, so each list comes a page at a time.
import { z } from 'zod';
import { unique } from '../core/collections.ts';
import { OPERATIONS, type GroupReport } from '../core/report.ts';

export const PAGE = 10;
/** How much of a second list comes with a page of a long one. */
export const FEW = 3;

export const offset = z.number().int().min(0).optional().describe('The nextOffset of an earlier answer.');

export const paging = {
  total: z.number().describe('How many match.'),
  nextOffset: z.number().optional().describe('Set if there are more.'),
};

export interface Page<T> {
  items: T[];
  total: number;
  nextOffset?: number;
}

export function pageOf<T>(all: readonly T[], size: number, from = 0): Page<T> {
  const end = from + size;
  return { items: all.slice(from, end), total: all.length, nextOffset: end < all.length ? end : undefined };
}

/** A group is cut to its first members, among which is one for each operation, so that a conflict keeps both sides. */
export const someGroups = (groups: readonly GroupReport[], most: number): GroupReport[] =>
  groups.slice(0, most).map((group) => {
    const sides = OPERATIONS.flatMap(
      (op) => group.proposals.find((member) => member.op === op && member.kind === group.kind) ?? [],
    );
    return {
      ...group,
      proposals: unique([...sides, ...group.proposals]).slice(0, most),
      conflicts: group.conflicts.slice(0, most),
    };
  });

/** A page's text, and how to get the rest. */
export const withRest = (text: string, { total, nextOffset }: Page<unknown>, filters: string): string =>
  nextOffset === undefined
    ? text
    : `${text}\n\n${total - nextOffset} more match. Narrow them by ${filters}, or call again with offset ${nextOffset}.`;
