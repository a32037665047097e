import { defineCommand, type Call } from '../command.ts';
import { coordinate, identityOptions, loadLive, wholeNumber, type Identity } from '../live.ts';

type Options = Identity & { after?: number; limit?: number; follow?: boolean };

async function follow({ directory, format, options: { agent, after, limit } }: Call<Options>): Promise<undefined> {
  const live = await loadLive();
  const reader = new AbortController();
  process.stdout.on('error', () => reader.abort());
  await live.followEvents(directory, { agent }, { after, limit, signal: reader.signal }, ({ events, missed }) => {
    if (missed > 0) console.error(live.renderMissed(missed));
    for (const event of events) console.log(format === 'json' ? JSON.stringify(event) : live.renderEvent(event));
  });
}

export const events = defineCommand<Options>({
  usage: 'events',
  summary: 'show the log of claims, deaths, spending, votes and escalations',
  example: 'governance events --follow --after 120 --format json',
  options: (command) =>
    identityOptions(command)
      .option('--after <cursor>', 'start after the event with this id (default: show the newest)', wholeNumber)
      .option('--limit <count>', 'the most events to show (default: 100)', wholeNumber)
      .option('--follow', 'keep printing new events; as JSON, one object a line'),
  run: (call) =>
    call.options.follow
      ? follow(call)
      : coordinate(call, async (live, coordinator) => {
          const result = await live.readEvents(coordinator, call.options);
          return { result, text: live.renderEvents(result) };
        }),
});
