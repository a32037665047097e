import { z } from 'zod';
import { check } from '../check/commands/check.ts';

import { contextFor } from '../context/commands/context.ts';
import { within } from '../core/paths.ts';
import { SEVERITIES, STATUSES } from '../core/report.ts';
import { pathInRepository } from '../git/location.ts';
import { renderContext } from '../render/context.ts';
import { movedInitiatives, renderCheck } from '../render/findings.ts';
import { collisionsTool, leftOut } from './collisions-tool.ts';
import { nextTool, reviewTool, statusTool } from './initiative-tools.ts';
import { FEW, PAGE, offset, pageOf, paging, someGroups, withRest } from './page.ts';
import { findings, groups, initiative, initiatives, verdict } from './shapes.ts';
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
  statusTool,
  nextTool,
  reviewTool,
  defineTool({
    name: 'check',
    description:
      'Judges your working tree against the default branch by the rules of the pull request check. Call it before you commit. Each finding comes with its fix.',
    readOnly: true,
    input: {
      base: z.string().optional().describe('Another branch or commit to compare with.'),
      staged: z.boolean().optional().describe('Judge only what is staged.'),
      all: z.boolean().optional().describe('Audit everything, not only what you changed.'),
      path: z.string().optional().describe('Only findings in this file or folder, from the root.'),
      rule: z.string().optional().describe('Only findings of this rule.'),
      severity: z.enum(SEVERITIES).optional(),
      offset,
    },
    output: {
      verdict: verdict.describe('Of all findings, whatever the filters.'),
      findings,
      initiatives,
      groups,
      ...paging,
    },
    async run({ base, staged, all, path = '.', rule, severity, offset }, { repository }) {
      const folder = pathInRepository(repository.root, path);
      const report = await check(repository, { base, staged, all }, { env: process.env, via: 'mcp' });
      const matching = report.findings.filter(
        (one) =>
          within(one.path, folder) && (rule ?? one.rule) === one.rule && (severity ?? one.severity) === one.severity,
      );
      const page = pageOf(matching, PAGE, offset);
      const shown = {
        ...report,
        findings: page.items,
        initiatives: (report.initiatives.length > PAGE ? movedInitiatives(report) : report.initiatives).slice(0, PAGE),
        groups: someGroups(report.groups, report.groups.length > PAGE ? FEW : PAGE),
      };
      return {
        result: { ...shown, ...page },
        text: withRest(renderCheck(shown, PLAIN, report), page, 'path, rule or severity'),
      };
    },
  }),
  collisionsTool,
];
