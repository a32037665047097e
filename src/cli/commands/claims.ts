import { Option } from 'commander';
import { CannotRun, Refusal } from '../../core/errors.ts';
import { defineCommand } from '../command.ts';
import { coordinate, identityOptions, type Identity } from '../live.ts';

export const claim = defineCommand<Identity & { ttl?: string }>({
  usage: 'claim <resources...>',
  summary: 'reserve files, directories, globs or task:<id> for one agent, all or none',
  example: "governance claim 'src/api/**' task:42 --ttl 30m",
  options: (command) =>
    identityOptions(command).option('--ttl <time>', 'how long the claim outlasts your last call (default: 1h)'),
  run: (call) =>
    coordinate(call, async (live, coordinator) => {
      try {
        const result = await live.claim(coordinator, { resources: call.args, ttl: call.options.ttl });
        return { result, text: live.renderClaimed(result) };
      } catch (error) {
        if (error instanceof Refusal)
          await live.recordRefusal(coordinator.repository, 'claim', error.message, call.options);
        throw error;
      }
    }),
});

export const release = defineCommand<Identity & { all?: boolean; force?: boolean; reason?: string }>({
  usage: 'release [resources...]',
  summary: "give up your claims, or as a person free another's",
  example: "governance release 'src/api/**'",
  options: (command) =>
    identityOptions(command)
      .option('--all', 'release everything that you hold')
      .addOption(new Option('--force', 'for a person: free these claims, whoever holds them').conflicts('all'))
      .option('--reason <text>', 'why you force it, for the event log'),
  run: (call) =>
    coordinate(call, async (live, coordinator) => {
      const { all, force, reason } = call.options;
      if (force) {
        const result = await live.forceRelease(coordinator, { resources: call.args, reason });
        return { result, text: live.renderFreed(result) };
      }
      if (reason !== undefined) throw new CannotRun('--reason is only for --force.', 'Leave it out, or add --force.');
      const result = await live.release(coordinator, { resources: call.args, all });
      return { result, text: live.renderReleased(result) };
    }),
});

export const claims = defineCommand<Identity>({
  usage: 'claims',
  summary: 'show who holds what, the budget, and whether work is stopped',
  example: 'governance claims --format json',
  options: identityOptions,
  run: (call) =>
    coordinate(call, async (live, coordinator) => {
      const { renderLive } = await import('../../render/live.ts');
      const result = await live.readState(coordinator);
      return { result, text: renderLive(result, call.colour, Infinity) };
    }),
});
