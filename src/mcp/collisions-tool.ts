import { z } from 'zod';
import { headlineOf } from '../collisions/agenda.ts';
import { findCollisions } from '../collisions/commands/find.ts';
import { narrow } from '../collisions/narrow.ts';
import { behindBase, type Collision } from '../collisions/report.ts';
import { CannotRun } from '../core/errors.ts';
import { listOf } from '../core/text.ts';
import { pathInRepository } from '../git/location.ts';
import { renderCollisions, renderPairs } from '../render/collisions.ts';
import { PLAIN, defineTool } from './tool.ts';

/** Clients wait a minute for a tool. What was merged until then is kept for the next call. */
const TIME_LIMIT = 20_000;
const PAGE = 10;
const MOST_NAMES = 50;
const MOST_FILES = 3;

const lines = z.object({ line: z.number(), count: z.number(), text: z.array(z.string()) });
const numbers = z.array(z.object({ number: z.string(), path: z.string(), takenBy: z.string(), free: z.string() }));

export const leftOut = z
  .array(z.object({ message: z.string(), fix: z.string() }))
  .describe('What could not be compared.');

const shortened = (collision: Collision): Collision => ({
  ...collision,
  paths: collision.paths.slice(0, PAGE),
  files: collision.files.slice(0, MOST_FILES).map((file) => ({ ...file, places: file.places.slice(0, 1) })),
});

export const collisionsTool = defineTool({
  name: 'collisions',
  description:
    "Shows which worktrees and branches git cannot merge together, with both sides' lines and the order to merge them in. Give your branch as change to see your own rivals. It changes nothing.",
  readOnly: true,
  input: {
    change: z.string().optional().describe('Only the collisions of this branch or worktree.'),
    path: z.string().optional().describe('Only those in this file or folder, from the root.'),
    base: z.string().optional().describe('The branch that they will be merged into, if it is not the default one.'),
    offset: z.number().int().min(0).optional().describe('The nextOffset of an earlier answer.'),
  },
  output: {
    base: z.string(),
    summary: z.string().describe('About the whole clone, whatever the filters.'),
    total: z.number().describe('How many collisions match.'),
    nextOffset: z.number().optional().describe('Set if there are more.'),
    collisions: z.array(
      z.object({
        between: z.array(z.string()),
        kind: z.enum(['conflict', 'number']),
        first: z.string().describe('The one that should land first.'),
        routine: z.boolean().describe('It lies only in lock files, changelogs or generated files.'),
        paths: z.array(z.string()).describe(`The first ${PAGE}.`),
        files: z.array(
          z.object({
            path: z.string(),
            places: z.array(z.array(lines)).describe('Sides are in the order of between.'),
          }),
        ),
        numbers,
      }),
    ),
    behind: z
      .array(z.object({ name: z.string(), conflictsWithBase: z.array(z.string()), numbersTakenOnBase: numbers }))
      .describe('Changes that must be updated from the base before they can be compared.'),
    order: z.array(z.string()).describe(`The first ${MOST_NAMES} changes that match, in the order to merge them.`),
    leftOut,
  },
  async run({ change, path, base, offset = 0 }, { repository }) {
    const whole = await findCollisions(repository, { base, deadline: Date.now() + TIME_LIMIT });
    const name = whole.changes.find((one) => change && [one.name, one.worktree].includes(change))?.name;
    if (change !== undefined && name === undefined && whole.notices.length === 0)
      throw new CannotRun(
        `No worktree or recent branch named "${change}" has work that ${whole.base} lacks.`,
        whole.order.length > 0 ? `Give one of these: ${listOf(whole.order, { most: 20 })}.` : 'Nothing can collide.',
      );
    const report = narrow(whole, { change: name ?? change, path: path && pathInRepository(repository.root, path) });
    const behind = report.changes.filter(behindBase);
    const end = offset + PAGE;
    const page = {
      collisions: report.collisions.slice(offset, end).map(shortened),
      changes: behind.slice(offset, end),
    };
    const nextOffset = end < Math.max(report.collisions.length, behind.length) ? end : undefined;
    const text =
      change === undefined && path === undefined && offset === 0
        ? renderCollisions(whole, PLAIN)
        : renderPairs({ ...report, ...page }, PLAIN);
    const more = `There are more. Narrow them by change or path, or call again with offset ${end}.`;
    return {
      result: {
        base: report.base,
        summary: headlineOf(whole, (one) => one),
        total: report.collisions.length,
        nextOffset,
        collisions: page.collisions,
        behind: page.changes.map((one) => ({ ...one, conflictsWithBase: one.conflictsWithBase.slice(0, PAGE) })),
        order: report.order.slice(0, MOST_NAMES),
        leftOut: report.notices.slice(0, PAGE),
      },
      text: nextOffset ? `${text}\n\n${more}` : text,
    };
  },
});
