import { Option } from 'commander';
import { CannotRun, messageOf } from '../../core/errors.ts';
import { printable } from '../../core/text.ts';
import { isRunning } from '../../git/running.ts';
import { defineCommand } from '../command.ts';
import { coordinate, identityOptions, wholeNumber, type Identity } from '../live.ts';

export const heartbeat = defineCommand<Identity & { while?: number; leave?: boolean }>({
  usage: 'heartbeat',
  summary: 'show that an agent is alive, and renew its claims',
  example: 'npm run build & governance heartbeat --while $! &',
  options: (command) =>
    identityOptions(command)
      .option('--while <pid>', 'go on beating for as long as this process runs', wholeNumber)
      .addOption(
        new Option('--leave', 'release everything and sign off, so as not to count as dead').conflicts('while'),
      ),
  run: (call) =>
    coordinate(call, async (live, coordinator) => {
      const { agent, while: pid, leave } = call.options;
      if (leave) {
        const result = await live.leave(coordinator);
        return { result, text: `${live.renderReleased(result)} It has signed off.` };
      }
      if (pid !== undefined && !isRunning(pid)) {
        const onWindows =
          process.platform === 'win32' ? ` Git Bash has ids of its own: give $(cat /proc/${pid}/winpid).` : '';
        throw new CannotRun(
          `No process has the id ${pid}.`,
          `Give --while the id of the agent's process or its job.${onWindows}`,
        );
      }
      const result = await live.heartbeat(coordinator);
      if (pid === undefined) return { result, text: live.renderHolding(result) };
      const onError = (error: unknown): void => console.error(`A heartbeat failed. ${printable(messageOf(error))}`);
      await live.heartbeatLoop(call.directory, { agent }, { goesOn: () => isRunning(pid), onError, ref: true });
      return { result, text: '' };
    }),
});
