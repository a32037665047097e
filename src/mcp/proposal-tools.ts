import { z } from 'zod';
import { CannotRun } from '../core/errors.ts';
import { OPERATIONS, RISKS, STATUSES, type Finding } from '../core/report.ts';
import { archiveInitiatives, renameInitiative } from '../proposals/commands/move.ts';
import { createProposal } from '../proposals/commands/new.ts';
import { proposeEdits } from '../proposals/commands/propose.ts';
import { setStatus } from '../proposals/commands/set-status.ts';
import { submitProposal } from '../proposals/commands/submit.ts';
import { renderOutcome } from '../render/findings.ts';
import { ASKING_RULES, movedLines, proposedLines, submittedLines } from '../render/proposed.ts';
import { findings } from './shapes.ts';
import { PLAIN, defineTool } from './tool.ts';

const files = z.array(z.object({ path: z.string(), action: z.enum(['created', 'modified', 'deleted']) }));

const moved = {
  moves: z.array(z.object({ slug: z.string(), from: z.string(), to: z.string() })),
  mended: z.array(z.object({ slug: z.string(), file: z.string() })),
  retargeted: z.array(z.object({ slug: z.string(), file: z.string() })),
  notes: z.array(z.string()),
  findings,
};

const told = (lines: string[], found: readonly Finding[]): string =>
  renderOutcome(
    lines,
    found.filter(({ rule }) => !ASKING_RULES.includes(rule)),
    PLAIN,
  );

export const proposalTools = [
  defineTool({
    name: 'propose',
    description:
      'Writes a new proposal, which is the only way to change a shared file. Without targets, it takes your edits of shared files, or the write that the guard last refused, as exact changes. With targets, you give the changes. Then commit, push and open a pull request, which a person approves.',
    input: {
      slug: z.string().describe('Such as "faster-search", or "parent/child" for a sub-initiative.'),
      targets: z
        .array(
          z.strictObject({
            target: z.string().describe('A path from the root, or "path#Section".'),
            op: z.enum(OPERATIONS).optional().describe('Default: modify, or create for a file that does not exist.'),
          }),
        )
        .min(1)
        .optional(),
      paths: z.array(z.string()).optional().describe('Without targets: only the edits in these files and folders.'),
      submit: z
        .boolean()
        .optional()
        .describe('Without targets: keep the edits too, so that one review lands both. Otherwise they are taken back.'),
      amend: z
        .boolean()
        .optional()
        .describe('Without targets: add the edits to this proposal, which your branch has submitted.'),
      kept: z
        .array(z.string())
        .optional()
        .describe('Without targets: the refused writes to take, as the guard named them.'),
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
    output: {
      slug: z.string(),
      file: z.string(),
      files: files.optional(),
      notes: z.array(z.string()).optional(),
      findings,
    },
    async run({ targets, changes, paths, submit, amend, kept, ...request }, { repository, identity }) {
      if (targets ? [paths, submit, amend, kept].some(Boolean) : changes !== undefined)
        throw new CannotRun(
          targets
            ? '"paths", "submit", "amend" and "kept" are for edits that you have made, and do not go with "targets".'
            : '"changes" needs "targets".',
          'To propose your edits, give neither targets nor changes. Otherwise give both, and then call submit.',
        );
      if (targets) {
        const result = await createProposal(repository, { ...request, targets, changes }, { identity });
        return { result, text: renderOutcome([`Created ${result.file}.`], result.findings, PLAIN) };
      }
      const result = await proposeEdits(repository, { ...request, paths, submit, amend, kept }, { identity });
      return { result, text: told(proposedLines(result), result.findings) };
    },
  }),
  defineTool({
    name: 'submit',
    description:
      "Makes a pending proposal's exact changes on your branch and marks it integrated, so that one approving review lands both. It approves nothing. Then commit, push and open a pull request.",
    idempotent: true,
    input: { slug: z.string() },
    output: { files, findings },
    async run({ slug }, { repository, identity }) {
      const result = await submitProposal(repository, slug, { identity });
      return { result, text: told(submittedLines(result), result.findings) };
    },
  }),
  defineTool({
    name: 'set_status',
    description:
      'Approves a proposal or moves it on: in-progress when you start approved work, integrated when it has landed, declined or archived to close it. You may approve only as far as approval.agents in the policy allows, which by default is never.',
    idempotent: true,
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
  defineTool({
    name: 'archive',
    description:
      'Moves an initiative to the archive folder, with its status. Closing one that is approved or in progress takes a person.',
    idempotent: true,
    input: { slug: z.string() },
    output: moved,
    async run({ slug }, { repository, identity }) {
      const result = await archiveInitiatives(repository, [slug], { asAgent: true, identity });
      return { result, text: told(movedLines(result), result.findings) };
    },
  }),
  defineTool({
    name: 'rename',
    description: 'Gives an initiative another slug, and mends the proposals that depend on it. It keeps its approval.',
    input: { slug: z.string(), to: z.string() },
    output: moved,
    async run({ slug, to }, { repository, identity }) {
      const result = await renameInitiative(repository, slug, to, { asAgent: true, identity });
      return { result, text: told(movedLines(result), result.findings) };
    },
  }),
];
