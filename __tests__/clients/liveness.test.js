// No MCP server runs here, so only the hooks can tell whether the agent is alive.
import { setTimeout as sleep } from 'node:timers/promises';
import { Agent, until, withClients } from './support/agent.js';
import { CLIENTS } from './support/drivers.js';
import { adopt, gitFolders, holders, rivalClaims } from './support/project.js';

const DEAD_AFTER_MS = 2000;

/** Starts a client, and has it claim a file by command. */
async function holdingAFile(client, governance) {
  const { repo, origin } = adopt([client], { governance, mcp: false });
  const agent = await Agent.start(client, repo, { writable: gitFolders(repo, origin) });
  expect(await agent.governance('claim src/app.js')).toContain('status=0');
  return { repo, agent };
}

withClients('claims follow the process of the client', () => {
  test.each(CLIENTS)('%s keeps them while it thinks, and loses them when it is killed', async (client) => {
    const { repo, agent } = await holdingAFile(client, { heartbeat: { dead_after_ms: DEAD_AFTER_MS } });
    await sleep(1.5 * DEAD_AFTER_MS);
    const whileAlive = rivalClaims(repo, 'src/app.js');
    await agent.kill();
    expect(whileAlive).toMatchObject({ status: 1, output: expect.stringContaining('main-worktree') });
    await until(
      () => rivalClaims(repo, 'src/app.js').status === 0,
      () => 'The claim outlives its agent.',
      10 * DEAD_AFTER_MS,
    );
  });

  test.each(CLIENTS)('%s gives them up when it exits', async (client) => {
    const { repo, agent } = await holdingAFile(client);
    await agent.finish();
    expect(holders(repo)).toEqual({});
    expect(repo.run(['events']).stdout).toContain('agent.left');
  });
});
