import type { Command } from 'commander';
import { defineCommand } from '../command.ts';
import { coordinate, identityOptions, type Identity } from '../live.ts';

const ballotOptions = (command: Command): Command =>
  identityOptions(command).option('--commit <revision>', 'the commit in question (default: HEAD)');

export const vote = defineCommand<Identity & { commit?: string; withdraw?: boolean }>({
  usage: 'vote <action>',
  summary: 'vote for an action on one commit',
  example: 'governance vote deploy --agent review-bot',
  options: (command) => ballotOptions(command).option('--withdraw', 'take your vote back'),
  run: (call) =>
    coordinate(call, async (live, coordinator) => {
      const { commit, withdraw } = call.options;
      const result = await live.vote(coordinator, { action: call.args[0] ?? '', commit, withdraw });
      return { result, text: `${withdraw ? 'Withdrawn.' : 'Counted.'} ${live.renderTally(result)}` };
    }),
});

export const gate = defineCommand<Identity & { commit?: string }>({
  usage: 'gate <action>',
  summary: 'exit 1 until an action has the votes that the policy requires',
  example: 'governance gate deploy && ./deploy.sh',
  options: ballotOptions,
  run: (call) =>
    coordinate(call, async (live, coordinator) => {
      const result = await live.gate(coordinator, { action: call.args[0] ?? '', commit: call.options.commit });
      return { result, text: live.renderTally(result), refused: !result.open };
    }),
});
