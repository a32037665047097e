import fs from 'node:fs';
import { Agent, until, withClients } from './support/agent.js';
import { CLIENTS, DRIVERS } from './support/drivers.js';
import { adopt } from './support/project.js';

/** Copilot CLI writes its records while it waits for the model, and the mock answers faster than any model. */
function recordsWritten({ home, model }) {
  const folder = `${home}/.copilot/session-state`;
  const written = () =>
    fs
      .readdirSync(folder, { recursive: true })
      .filter((name) => name.endsWith('events.jsonl'))
      .flatMap((name) => fs.readFileSync(`${folder}/${name}`, 'utf8').match(/"session\.usage_record"/g) ?? []).length;
  return until(
    () => model.replies === 0 || written() === model.replies,
    () => `Copilot CLI has recorded ${written()} of ${model.replies} replies.`,
  );
}

withClients('a budget stops a client that reports nothing', () => {
  test.each(CLIENTS)('%s', async (client) => {
    // Each reply counts as 1,000 tokens, so the third one passes the limit.
    const { repo } = adopt([client], { governance: { budget: { max_tokens: 2500 } }, mcp: false });
    const agent = await Agent.start(client, repo);
    const files = [1, 2, 3, 4, 5].map((number) => `src/${number}.js`);
    let told = '';
    for (const file of files) {
      if (client === 'copilot' && told !== null) await recordsWritten(agent);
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
