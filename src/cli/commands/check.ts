import { Option } from 'commander';
import type { CheckOptions } from '../../core/options.ts';
import { printable } from '../../core/text.ts';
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
      const { judgeCheck } = await import('../../check/commands/check.ts');
      const { report, facts } = await judgeCheck(repository, call.options);
      const asText = async (): Promise<string> =>
        (await import('../../render/findings.ts')).renderCheck(report, terminal());
      return reportOutcome(report, call.format, asText, { root: repository.root, teamRules: facts.policy.teamRules });
    }),
});

export const lint = defineCommand({
  usage: 'lint [file]',
  summary: 'run the document rules on one file (default: GOVERNANCE.md)',
  example: 'governance lint docs/GOVERNANCE.md',
  formats: ['markdown', 'sarif'],
  async run(call) {
    const { report, root } = await (await import('../../check/commands/lint.ts')).lint(call.directory, call.args[0]);
    const asText = async (): Promise<string> =>
      (await import('../../render/findings.ts')).renderCheck(report, terminalFor(call, root));
    return reportOutcome(report, call.format, asText, { root });
  },
});

export const explain = defineCommand({
  usage: 'explain [rule]',
  summary: 'show what a rule checks, with examples, or list the rules',
  example: 'governance explain direct-edit',
  async run({ directory, args: [name] }) {
    const { explainRule, isBuiltIn, listRules, teamRulesAround } = await import('../../check/commands/explain.ts');
    const teamRules = name !== undefined && isBuiltIn(name) ? [] : await teamRulesAround(directory);
    if (name !== undefined) {
      const rule = explainRule(name, teamRules, (await import('../../render/rule-page.ts')).pageOf);
      return { json: { version: 1, ...rule }, text: rule.help };
    }
    const rules = listRules(teamRules);
    const width = Math.max(...rules.map(({ id }) => id.length)) + 1;
    return {
      json: { version: 1, rules },
      text: rules
        .map(({ id, severity, summary }) => `${id.padEnd(width)} ${severity.padEnd(8)} ${printable(summary)}`)
        .join('\n'),
    };
  },
});
