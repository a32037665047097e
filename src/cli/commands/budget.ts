import { defineCommand } from '../command.ts';
import { coordinate, identityOptions, type Identity } from '../live.ts';

export const spend = defineCommand<Identity & { tokens?: string; initiative?: string }>({
  usage: 'spend [cost]',
  summary: "record spending against the run's budget; exits 1 at the limit",
  example: 'governance spend 0.25 --tokens 18000',
  options: (command) =>
    identityOptions(command)
      .option('--tokens <count>', 'the tokens that were used')
      .option('--initiative <slug>', 'what it was for (default: the one that the branch or a task claim names)'),
  run: (call) =>
    coordinate(call, async (live, coordinator) => {
      const result = await live.spend(coordinator, { ...call.options, cost: call.args[0] });
      return { result, text: live.renderSpent(result), refused: result.refusal !== undefined };
    }),
});

export const resume = defineCommand<Identity>({
  usage: 'resume',
  summary: 'for a person: lift a pause or halt, and start a new run where the budget is spent',
  example: 'governance resume',
  options: (command) =>
    command
      .option('--agent <name>', 'who is resuming, for the event log')
      .option('--run <name>', 'start this run from zero too, even if its budget is not spent'),
  run: (call) =>
    coordinate(call, async (live, coordinator) => {
      const result = await live.resume(coordinator, call.options.run);
      return { result, text: live.renderResumed(result) };
    }),
});
