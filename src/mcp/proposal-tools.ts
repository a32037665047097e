import { z } from 'zod';
import { OPERATIONS, RISKS, STATUSES } from '../core/report.ts';
import { createProposal } from '../proposals/commands/new.ts';
import { setStatus } from '../proposals/commands/set-status.ts';
import { renderOutcome } from '../render/findings.ts';
import { findings } from './shapes.ts';
import { PLAIN, defineTool } from './tool.ts';

export const proposalTools = [
  defineTool({
    name: 'propose',
    description:
      'Writes a new proposal, which is the only way to change a shared file. It never overwrites one. Commit the file that it names, and a person reviews it.',
    input: {
      slug: z.string().describe('Such as "faster-search", or "parent/child" for a sub-initiative.'),
      targets: z
        .array(
          z.strictObject({
            target: z.string().describe('A path from the root, or "path#Section".'),
            op: z.enum(OPERATIONS).optional().describe('Default: modify, or create for a file that does not exist.'),
          }),
        )
        .min(1),
      summary: z.string().optional(),
      changes: z
        .string()
        .optional()
        .describe(
          'Proposed Changes, in Markdown. For an exact change, write "### <target>" and then a fenced diff block.',
        ),
      rationale: z.string().optional(),
      risk: z.enum(RISKS).optional().describe('Default: additive if every target is new, else evolutionary.'),
      dependencies: z.array(z.string()).optional().describe('Slugs that must land first.'),
    },
    output: { slug: z.string(), file: z.string(), findings },
    async run(request, { repository, identity }) {
      const result = await createProposal(repository, request, { identity });
      return { result, text: renderOutcome([`Created ${result.file}.`], result.findings, PLAIN) };
    },
  }),
  defineTool({
    name: 'set_status',
    description:
      'Approves a proposal or moves it on: in-progress when you start approved work, integrated when it has landed, declined or archived to close it. You may approve only as far as approval.agents in the policy allows, which by default is never.',
    input: {
      slug: z.string(),
      status: z.enum(STATUSES).exclude(['pending']),
      reason: z.string().optional().describe('Required to decline.'),
    },
    output: {
      proposals: z.array(
        z.object({ slug: z.string(), file: z.string(), from: z.enum(STATUSES), to: z.enum(STATUSES) }),
      ),
      findings,
    },
    async run({ slug, status, reason }, { repository, identity }) {
      const result = await setStatus(repository, { slugs: [slug], status, reason, asAgent: true, identity });
      const lines = result.proposals.map((one) => `${one.slug} is ${one.to}, in ${one.file}.`);
      return { result, text: renderOutcome(lines, result.findings, PLAIN) };
    },
  }),
];
