import fs from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { Agent, withClients } from './support/agent.js';
import { CLIENTS, DRIVERS } from './support/drivers.js';
import { adopt } from './support/project.js';

withClients('a budget stops a client that reports nothing', () => {
  test.each(CLIENTS)('%s', async (client) => {
    // Each reply counts as 1,000 tokens, so the third one passes the limit.
    const { repo } = adopt([client], { governance: { budget: { max_tokens: 2500 } }, mcp: false });
    const agent = await Agent.start(client, repo);
    const files = [1, 2, 3, 4, 5].map((number) => `src/${number}.js`);
    let told = '';
    for (const file of files) {
      // Copilot CLI writes its records a moment late, and the mock answers faster than any model.
      if (client === 'copilot') await sleep(1000);
      if (told !== null) told = await agent.write(file, 'x\n');
    }
    await agent.finish();

    // A client may record a reply only after that reply's call has run.
    const written = files.filter((file) => fs.existsSync(repo.path(file)));
    expect([files.slice(0, 2), files.slice(0, 3)]).toContainEqual(written);
    expect(told).toEqual(DRIVERS[client].canEndTurn ? null : expect.stringMatching(/budget/i));
    expect(repo.json('claims').runs).toMatchObject([{ tokens: agent.model.tokens, state: 'spent' }]);
  });
});
