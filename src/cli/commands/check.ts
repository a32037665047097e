import { Option } from 'commander';
import type { CheckOptions } from '../../core/options.ts';
import { defineCommand } from '../command.ts';
import { inRepository, reportOutcome, terminalFor } from '../reporting.ts';

export const check = defineCommand<CheckOptions>({
  usage: 'check',
  summary: 'judge a change against its base',
  example: 'governance check --base origin/main',
  formats: ['markdown', 'sarif'],
  options: (command) =>
    command
      .option('--base <ref>', "what to compare with (default: the remote's default branch, else main or master)")
      .addOption(new Option('--head <ref>', 'the commit to judge (default: the working tree)').conflicts('staged'))
      .option('--staged', 'judge the index')
      .option('--branches', 'also look for collisions with other worktrees and recent branches')
      .option('--all', 'audit everything at full severity, not only what the change touches'),
  run: (call) =>
    inRepository(call, async (repository, terminal) => {
      const report = await (await import('../../check/commands/check.ts')).check(repository, call.options);
      return reportOutcome(report, call.format, async () =>
        (await import('../../render/findings.ts')).renderCheck(report, terminal()),
      );
    }),
});

export const lint = defineCommand({
  usage: 'lint [file]',
  summary: 'run the document rules on one file (default: GOVERNANCE.md)',
  example: 'governance lint docs/GOVERNANCE.md',
  formats: ['markdown', 'sarif'],
  async run(call) {
    const { report, root } = await (await import('../../check/commands/lint.ts')).lint(call.directory, call.args[0]);
    return reportOutcome(report, call.format, async () =>
      (await import('../../render/findings.ts')).renderCheck(report, terminalFor(call, root)),
    );
  },
});

export const explain = defineCommand({
  usage: 'explain [rule]',
  summary: 'show what a rule checks, with examples, or list the rules',
  example: 'governance explain direct-edit',
  async run({ args: [name] }) {
    const { explainRule, listRules } = await import('../../check/commands/explain.ts');
    if (name !== undefined) {
      const rule = explainRule(name);
      return { json: rule, text: rule.help };
    }
    const rules = listRules();
    return {
      json: { rules },
      text: rules.map(({ id, severity, summary }) => `${id.padEnd(21)} ${severity.padEnd(8)} ${summary}`).join('\n'),
    };
  },
});
