import { Agent, withClients } from './support/agent.js';
import { addWorktree, adopt, gitFolders, holders } from './support/project.js';

const TEAM = ['claude', 'codex', 'gemini'];
const LIST = 'src/list.txt';

withClients('three clients at once, each in its own worktree', () => {
  test('claim one file, are told who has it, take turns and lose nothing', async () => {
    const { repo, origin } = adopt(TEAM, { files: { [LIST]: 'start\n' } });
    const agents = new Map();
    for (const client of TEAM) {
      const worktree = addWorktree(repo, client);
      agents.set(client, await Agent.start(client, worktree, { writable: gitFolders(worktree, origin) }));
    }
    const all = (names, act) => Promise.all(names.map((name) => act(agents.get(name), name)));
    await all(TEAM, (agent, name) => agent.write(`src/${name}.js`, `// ${name}\n`));

    const order = [];
    for (let waiting = TEAM; waiting.length > 0; waiting = waiting.filter((name) => !order.includes(name))) {
      const answers = await all(waiting, (agent) => agent.mcp('claim', { resources: [LIST] }));
      const holder = holders(repo)[LIST];
      const winner = waiting.find((name) => holder === `worktrees/${name}`);
      expect(answers).toEqual(waiting.map(() => expect.stringContaining(holder)));

      await all(
        waiting.filter((name) => name !== winner),
        async (agent) => {
          expect(await agent.edit(LIST, 'start', 'taken over')).toContain(holder);
          expect(agent.repo.read(LIST)).toBe('start\n');
        },
      );

      const agent = agents.get(winner);
      const update = order.length > 0 ? `git merge --ff-only ${order.at(-1)}` : 'true';
      expect(await agent.shell(update)).toContain('status=0');
      expect(await agent.shell(`echo ${winner} >> ${LIST}`)).toContain('status=0');
      expect(await agent.shell(`git add src && git commit -m ${winner} && git push origin HEAD`)).toContain('status=0');
      await agent.mcp('release', { resources: [LIST] });
      order.push(winner);
    }
    await all(TEAM, (agent) => agent.finish());

    const last = order.at(-1);
    expect(origin.git('show', `${last}:${LIST}`).split('\n')).toEqual(['start', ...order]);
    for (const name of TEAM) expect(origin.git('show', `${last}:src/${name}.js`)).toBe(`// ${name}`);
    expect(holders(repo)).toEqual({});
  });
});
