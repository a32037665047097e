import { z } from 'zod';
import { check } from '../check/commands/check.ts';
import { review, status } from '../check/commands/views.ts';
import { contextFor } from '../context/commands/context.ts';
import { STAGES, STATUSES } from '../core/report.ts';
import { renderContext } from '../render/context.ts';
import { renderCheck } from '../render/findings.ts';
import { renderReview } from '../render/review.ts';
import { renderStatus } from '../render/status.ts';
import { collisionsTool, leftOut } from './collisions-tool.ts';
import { findings, groups, initiative, initiatives, proposals, verdict } from './shapes.ts';
import { PLAIN, defineTool } from './tool.ts';

export const viewTools = [
  defineTool({
    name: 'context',
    description:
      "Tells you what to know before you change some paths: the conventions and the team's rules that apply, whether a file is shared, which open proposals target it, and who else is changing it.",
    readOnly: true,
    input: { paths: z.array(z.string()).min(1).describe('From the root. They need not exist yet.') },
    output: {
      paths: z.array(
        z.object({
          path: z.string(),
          shared: z.boolean().describe('Whether it changes only through a proposal.'),
          reason: z.string().optional().describe('Why, if it is shared only through a link or an import.'),
          conventions: z.array(z.string()),
          rules: z.array(z.object({ id: z.string(), severity: z.string(), sentence: z.string() })).optional(),
          initiative: initiative.nullable(),
          proposals: z.array(z.object({ slug: z.string(), file: z.string(), status: z.enum(STATUSES).nullable() })),
          changing: z
            .array(z.object({ name: z.string(), worktree: z.string().optional(), files: z.array(z.string()) }))
            .optional()
            .describe('The other worktrees and branches that have changed it and have not landed.'),
        }),
      ),
      conventions: z.array(z.object({ file: z.string(), text: z.string() })),
      everywhere: z.array(z.string()).describe('Convention files that apply to every path.'),
      unreadable: z.array(z.object({ path: z.string(), message: z.string() })),
      leftOut: leftOut.optional(),
    },
    async run({ paths }, { repository }) {
      const result = await contextFor(repository, paths);
      return { result, text: renderContext(result, PLAIN) };
    },
  }),
  defineTool({
    name: 'status',
    description:
      'Lists initiatives with their stage, who acts next and the next step. Use actor "agent" to find work that you may take up.',
    readOnly: true,
    input: {
      slug: z.string().optional().describe('Only this initiative.'),
      stage: z.enum(STAGES).optional(),
      actor: z.enum(['agent', 'human']).optional(),
    },
    output: { initiatives, findings },
    async run({ slug, stage, actor }, { repository }) {
      const result = await status(repository, { slug, stage, actor });
      return { result, text: renderStatus(result, PLAIN, (slug ?? stage ?? actor) !== undefined) };
    },
  }),
  defineTool({
    name: 'review',
    description:
      'Compares all open proposals: which conflict, overlap or have gone stale, with a recommendation for each. It changes nothing.',
    readOnly: true,
    input: { branches: z.boolean().optional().describe('Add the proposals of other branches and worktrees.') },
    output: { verdict, proposals, groups, findings },
    async run({ branches }, { repository }) {
      const result = await review(repository, { branches });
      return { result, text: renderReview(result, PLAIN) };
    },
  }),
  defineTool({
    name: 'check',
    description:
      'Judges your working tree against the default branch by the rules of the pull request check. Call it before you commit. Each finding comes with its fix.',
    readOnly: true,
    input: {
      base: z.string().optional().describe('Another branch or commit to compare with.'),
      staged: z.boolean().optional().describe('Judge only what is staged.'),
      all: z.boolean().optional().describe('Audit everything, not only what you changed.'),
    },
    output: { verdict, findings, initiatives, groups },
    async run({ base, staged, all }, { repository }) {
      const result = await check(repository, { base, staged, all }, { env: process.env, via: 'mcp' });
      return { result, text: renderCheck(result, PLAIN) };
    },
  }),
  collisionsTool,
];
