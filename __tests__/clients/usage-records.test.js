// The readers of usage records, on the files that the real clients write.
import { readUsage } from '../../src/agents/usage/read-usage.ts';
import { AGENTS } from '../../src/agents/index.ts';
import { Repo, tempDir } from '../support/repo.js';
import { Agent, withClients } from './support/agent.js';
import { CLIENTS, DRIVERS } from './support/drivers.js';
import { Recorder } from './support/recorder.js';

withClients('the metered tokens equal those that the model served', () => {
  test.each(CLIENTS)('%s, with a subagent, and then resumed and forked', async (client) => {
    const [recorder, home] = [new Recorder(), tempDir()];
    const repo = Repo.with(recorder.files);
    const readings = new Map();
    let served = 0;

    async function play(args, steps) {
      const earlier = recorder.calls().length;
      const agent = await Agent.start(client, repo, { home, args, hook: recorder.command });
      await steps(agent);
      await agent.finish();
      served += agent.model.tokens;
      const calls = recorder.calls().slice(earlier);
      for (const { payload } of calls.filter(({ event }) => !/^sessionstart/i.test(event)))
        for (const source of AGENTS[client].usage(payload, {}, home))
          readings.set(source.key, await readUsage(source, readings.get(source.key)?.bookmark));
      expect([...readings.values()].reduce((sum, { total }) => sum + total.tokens, 0)).toBe(served);
      return calls[0].payload.session_id ?? calls[0].payload.sessionId;
    }

    const session = await play([], async (agent) => {
      const helper = await agent.delegate();
      expect(await helper.shell('true')).toContain('status=0');
      await helper.handBack();
      await agent.shell('true');
    });
    const { resume, fork } = DRIVERS[client];
    await play(resume(session), (agent) => agent.shell('true'));
    if (fork) await play(fork(session), (agent) => agent.shell('true'));
    expect([...readings.values()].flatMap(({ problems }) => problems)).toEqual([]);
  });
});
