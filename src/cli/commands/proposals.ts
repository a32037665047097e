import { RISKS, type Finding, type Risk } from '../../core/report.ts';
import { listOf } from '../../core/text.ts';
import type { Moved } from '../../proposals/commands/move.ts';
import type { NewStatus } from '../../proposals/commands/set-status.ts';
import type { TerminalOptions } from '../../render/style.ts';
import { choice, defineCommand, type Call, type Outcome } from '../command.ts';
import { inRepository } from '../reporting.ts';

const RISK_DEFAULT = 'default: additive if every target is new, else evolutionary';

/** `quiet` names the rules whose findings the lines already account for. */
const outcome = (
  json: { findings: Finding[] },
  lines: string[],
  terminal: () => TerminalOptions,
  quiet: string[] = [],
): Outcome => ({
  json: { version: 1, ...json },
  text: async () =>
    (await import('../../render/findings.ts')).renderOutcome(
      lines,
      json.findings.filter(({ rule }) => !quiet.includes(rule)),
      terminal(),
    ),
});

export const propose = defineCommand<{
  summary?: string;
  rationale?: string;
  risk?: Risk;
  dependsOn?: string[];
  submit?: boolean;
  amend?: boolean;
  kept?: string[];
}>({
  usage: 'propose <slug> [path...]',
  summary: 'turn your edits of shared files, or the one that the guard refused, into a proposal',
  example: "governance propose test-command --summary 'Name the new test command.' --submit",
  options: (command) =>
    command
      .option('--summary <text>', 'what it does, for the reviewer')
      .option('--submit', 'keep the edits too, so that one review lands both')
      .option('--amend', 'bring a proposal that this branch has submitted up to date with your edits')
      .option('--kept <name...>', 'the refused writes to take, by the names that the guard printed')
      .option('--rationale <text>', 'the evidence behind it')
      .addOption(choice('--risk <risk>', RISK_DEFAULT, RISKS))
      .option('--depends-on <slug...>', 'initiatives that must land first'),
  run: (call) =>
    inRepository(call, async (repository, terminal) => {
      const [slug = '', ...paths] = call.args;
      const { summary, rationale, risk, dependsOn: dependencies, submit, amend, kept } = call.options;
      const { proposeEdits } = await import('../../proposals/commands/propose.ts');
      const request = {
        slug,
        paths,
        from: call.directory,
        summary,
        rationale,
        risk,
        dependencies,
        submit,
        amend,
        kept,
      };
      const proposed = await proposeEdits(repository, request);
      const { proposedLines, ASKING_RULES } = await import('../../render/proposed.ts');
      return outcome(proposed, proposedLines(proposed), terminal, ASKING_RULES);
    }),
});

export const submit = defineCommand({
  usage: 'submit <slug>',
  summary: "make a pending proposal's exact changes, so that one review lands both",
  example: 'governance submit test-command',
  run: (call) =>
    inRepository(call, async (repository, terminal) => {
      const { submitProposal } = await import('../../proposals/commands/submit.ts');
      const submitted = await submitProposal(repository, call.args[0] ?? '');
      const { submittedLines, ASKING_RULES } = await import('../../render/proposed.ts');
      return outcome(submitted, submittedLines(submitted), terminal, ASKING_RULES);
    }),
});

export const create = defineCommand<{
  target?: string[];
  create?: string[];
  delete?: string[];
  risk?: Risk;
  dependsOn?: string[];
  summary?: string;
}>({
  usage: 'new <slug>',
  summary: 'start a proposal, with its targets pinned',
  example: "governance new faster-search --target 'docs/roadmap.md#Spring'",
  options: (command) =>
    command
      .option(
        '--target <path...>',
        'a file, directory or path#Section that it changes; a file that does not exist is created',
      )
      .option('--create <path...>', 'a file or section that it adds')
      .option('--delete <path...>', 'a file, directory or section that it removes')
      .addOption(choice('--risk <risk>', RISK_DEFAULT, RISKS))
      .option('--depends-on <slug...>', 'initiatives that must land first')
      .option('--summary <text>', 'fills in the Summary'),
  run: (call) =>
    inRepository(call, async (repository, terminal) => {
      const { target = [], create: added = [], delete: removed = [], risk, dependsOn, summary } = call.options;
      const targets = [
        ...target.map((name) => ({ target: name })),
        ...added.map((name) => ({ target: name, op: 'create' as const })),
        ...removed.map((name) => ({ target: name, op: 'delete' as const })),
      ];
      const { createProposal } = await import('../../proposals/commands/new.ts');
      const written = await createProposal(repository, {
        slug: call.args[0] ?? '',
        targets,
        risk,
        dependencies: dependsOn,
        summary,
        from: call.directory,
      });
      const lines = [
        `Created ${written.file}.`,
        `Fill in its ${summary ? '' : 'Summary, '}Proposed Changes and Rationale, then commit it for review.`,
      ];
      return outcome(written, lines, terminal, ['proposal-incomplete', 'approval-gate', 'quorum']);
    }),
});

export const refresh = defineCommand({
  usage: 'refresh <slug>',
  summary: "pin a proposal's targets as they are now",
  example: 'governance refresh faster-search',
  run: (call) =>
    inRepository(call, async (repository, terminal) => {
      const written = await (
        await import('../../proposals/commands/new.ts')
      ).refreshProposal(repository, call.args[0] ?? '');
      const line =
        written.repinned.length > 0
          ? `Pinned ${listOf(written.repinned)} in ${written.file}.`
          : `The pins of ${written.slug} are current.`;
      return outcome(written, [line], terminal, ['approval-gate', 'quorum']);
    }),
});

const isAgent = (): boolean => Boolean(process.env.GOVERNANCE_AGENT);

const decide =
  (status: NewStatus) =>
  (call: Call<{ reason?: string }>): Promise<Outcome> =>
    inRepository(call, async (repository, terminal) => {
      const { setStatus } = await import('../../proposals/commands/set-status.ts');
      const decided = await setStatus(repository, {
        slugs: call.args,
        status,
        reason: call.options.reason,
        asAgent: isAgent(),
      });
      const lines = decided.proposals.map(({ slug, file, from, to }) =>
        from === to ? `${slug} is already ${to}.` : `${slug}: ${from} → ${to}, in ${file}`,
      );
      return outcome(decided, lines, terminal, ['proposal-overlap']);
    });

export const approve = defineCommand({
  usage: 'approve <slug...>',
  summary: 'record the approval of proposals; a review of the pull request makes it count',
  example: 'governance approve faster-search',
  run: decide('approved'),
});

export const decline = defineCommand({
  usage: 'decline <slug...>',
  summary: 'decline proposals, and record why',
  example: "governance decline faster-search --reason 'Superseded by search-v2'",
  options: (command) => command.requiredOption('--reason <text>', 'kept in the proposal'),
  run: decide('declined'),
});

export const apply = defineCommand<{ dryRun?: boolean }>({
  usage: 'apply <slug...>',
  summary: 'make the exact changes of approved proposals, all or nothing',
  example: 'governance apply faster-search --dry-run',
  options: (command) => command.option('--dry-run', 'verify and report, and write nothing'),
  run: (call) =>
    inRepository(call, async (repository, terminal) => {
      const applied = await (
        await import('../../proposals/commands/apply.ts')
      ).applyProposals(repository, call.args, call.options);
      const names = listOf(applied.proposals, { most: 10 });
      const lines = [
        applied.dryRun
          ? `Would apply ${names}. Nothing was written.`
          : `Applied ${names}, now integrated. Review the result and commit it.`,
        ...applied.files.map(({ path, action }) => `  ${action.padEnd(8)} ${path}`),
      ];
      return outcome(applied, lines, terminal);
    }),
});

export const start = defineCommand({
  usage: 'start <slug...>',
  summary: 'record that work on an approved proposal has begun',
  example: 'governance start faster-search',
  run: decide('in-progress'),
});

export const integrate = defineCommand({
  usage: 'integrate <slug...>',
  summary: 'record that the work of an approved proposal is done',
  example: 'governance integrate faster-search',
  run: decide('integrated'),
});

async function movedOutcome(moved: Moved, terminal: () => TerminalOptions): Promise<Outcome> {
  const { movedLines } = await import('../../render/proposed.ts');
  // A move brings the initiative into view, and changes nothing that these rules say about it.
  return outcome(moved, movedLines(moved), terminal, ['proposal-overlap', 'proposal-conflict', 'proposal-incomplete']);
}

export const archive = defineCommand({
  usage: 'archive <slug...>',
  summary: 'move initiatives to the archive folder',
  example: 'governance archive faster-search',
  run: (call) =>
    inRepository(call, async (repository, terminal) => {
      const { archiveInitiatives } = await import('../../proposals/commands/move.ts');
      return movedOutcome(await archiveInitiatives(repository, call.args, { asAgent: isAgent() }), terminal);
    }),
});

export const rename = defineCommand({
  usage: 'rename <old> <new>',
  summary: 'give an initiative another slug, and mend the proposals that depend on it',
  example: 'governance rename faster-search search-index',
  run: (call) =>
    inRepository(call, async (repository, terminal) => {
      const [name = '', slug = ''] = call.args;
      const { renameInitiative } = await import('../../proposals/commands/move.ts');
      return movedOutcome(await renameInitiative(repository, name, slug, { asAgent: isAgent() }), terminal);
    }),
});
