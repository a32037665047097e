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
      const result = await live.claim(coordinator, { resources: call.args, ttl: call.options.ttl });
      return { result, text: live.renderClaimed(result) };
    }),
});

export const release = defineCommand<Identity & { all?: boolean }>({
  usage: 'release [resources...]',
  summary: 'give up your claims',
  example: "governance release 'src/api/**'",
  options: (command) => identityOptions(command).option('--all', 'release everything that you hold'),
  run: (call) =>
    coordinate(call, async (live, coordinator) => {
      const result = await live.release(coordinator, { resources: call.args, all: call.options.all });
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
