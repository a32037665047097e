import { AGENT_NAMES, type AgentName } from '../../agents/index.ts';
import { CannotRun, Refusal } from '../../core/errors.ts';
import type { SetupOptions } from '../../setup/read-setup.ts';
import { choice, defineCommand } from '../command.ts';
import { inRepository } from '../reporting.ts';
import { exitOnSignals } from '../signals.ts';

type InitOptions = Omit<SetupOptions, 'agents'> & { agent?: AgentName[]; yes?: boolean; dryRun?: boolean };

async function confirm(question: string): Promise<boolean> {
  const { createInterface } = await import('node:readline/promises');
  const terminal = createInterface({ input: process.stdin, output: process.stderr });
  const closed = new Promise<string>((resolve) => terminal.once('close', () => resolve('')));
  const answer = await Promise.race([terminal.question(`${question} [y/N] `).catch(() => ''), closed]);
  terminal.close();
  return /^\s*y/i.test(answer);
}

export const init = defineCommand<InitOptions>({
  usage: 'init',
  summary: 'set up the policy, the workflow, git hooks, the guard and a starter GOVERNANCE.md',
  example: 'governance init --yes --solo',
  options: (command) =>
    command
      .option('-y, --yes', 'do not ask')
      .option('--dry-run', 'say what would be done, and write nothing')
      .option('--solo', 'approve your own pull requests; this cannot tell you from an agent that holds your login')
      .addOption(choice('--agent <name...>', 'the coding agents to guard (default: those found)', AGENT_NAMES))
      .option('--mcp', 'register "governance mcp" with those agents')
      .option(
        '--action <owner/repo@ref>',
        'where the workflow gets the Action (default: where this copy came from, else a copy)',
      )
      .option('--update', 'bring what an earlier init wrote up to this version, and keep your edits'),
  run: (call) =>
    inRepository(call, async (repository) => {
      const workflow = await import('../../setup/commands/init.ts');
      const { renderChanges, renderInstallation } = await import('../../render/setup.ts');
      const options = { ...call.options, agents: call.options.agent };
      if (!options.yes && !options.dryRun) {
        const plan = await workflow.init(repository, { ...options, dryRun: true });
        if (plan.changes.length > 0) {
          if (!process.stdin.isTTY)
            throw new CannotRun(
              'init asks before it writes, and there is no terminal.',
              'Add --yes, or look first with --dry-run.',
            );
          console.error(`${renderChanges(plan, call.colour).join('\n')}\n`);
          if (!(await confirm('Go ahead?')))
            throw new Refusal('Nothing was written.', 'See "governance init --help" for the choices.');
          if (plan.agents.length > 0)
            options.mcp ??= await confirm('Also register "governance mcp" with your coding agents?');
        }
      }
      const done = await workflow.init(repository, options);
      return { json: done, text: renderInstallation(done, call.colour) };
    }),
});

export const doctor = defineCommand<{ wholeHooks?: boolean }>({
  usage: 'doctor',
  summary: 'check that each layer is active here, and say how to repair those that are not',
  example: 'governance doctor',
  options: (command) =>
    command.option('--whole-hooks', 'also try the git hooks that cannot be tried without running your own commands'),
  run: (call) =>
    inRepository(call, async (repository) => {
      exitOnSignals();
      const options = { ...call.options, directory: call.directory };
      const checks = await (await import('../../setup/commands/doctor.ts')).doctor(repository, options);
      const fails = checks.some(({ state }) => state === 'failing');
      return {
        json: { version: 1, verdict: fails ? 'fail' : 'pass', checks },
        text: async () => (await import('../../render/setup.ts')).renderDiagnoses(checks, call.colour),
        exitCode: fails ? 1 : 0,
      };
    }),
});
