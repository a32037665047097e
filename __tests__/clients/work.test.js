// One session of each client in a linked worktree, from its start to its push. The tests of a client run in order.
import fs from 'node:fs';
import { Agent, withClients } from './support/agent.js';
import { CLIENTS } from './support/drivers.js';
import { ROADMAP, ROADMAP_TEXT, addWorktree, adopt, gitFolders, holders, rivalClaims } from './support/project.js';

const CONVENTION = { '.cursor/rules/birds.mdc': '---\nglobs: src/**\n---\nName each constant after a bird.\n' };

for (const client of CLIENTS)
  withClients(`${client} in a worktree`, () => {
    let agent, repo, origin, worktree;
    beforeAll(async () => {
      ({ repo, origin } = adopt([client], { files: CONVENTION }));
      worktree = addWorktree(repo, 'side');
      worktree.run(['claim', 'src/begun.js']);
      agent = await Agent.start(client, worktree, { writable: gitFolders(worktree, origin) });
    });
    afterAll(() => agent?.finish());

    test('is told at its start what it holds', async () => {
      expect((await agent.told()).includes('src/begun.js')).toBe(true);
    });

    test('makes an ordinary write, and is told its convention', async () => {
      expect(await agent.write('src/wren.js', 'export const wren = 1;\n')).toContain('after a bird');
      expect(worktree.read('src/wren.js')).toBe('export const wren = 1;\n');
    });

    test('is refused an edit of a shared file', async () => {
      expect(await agent.edit(ROADMAP, '- Search', '- Billing')).toMatch(/ROADMAP\.md.*proposal/s);
      expect(worktree.read(ROADMAP)).toBe(ROADMAP_TEXT);
    });

    test('is refused a shell write to a shared file, in the first worktree too', async () => {
      for (const place of [worktree, repo]) {
        expect(await agent.shell(`echo '- More' >> '${place.path(ROADMAP)}'`)).toMatch(/ROADMAP\.md.*proposal/s);
        expect(place.read(ROADMAP)).toBe(ROADMAP_TEXT);
      }
    });

    test("writes a file that it has claimed, and not another's", async () => {
      await agent.mcp('claim', { resources: ['src/mine.js'] });
      expect(holders(repo)).toHaveProperty(['src/mine.js']);
      expect(rivalClaims(repo, 'src/mine.js').status).toBe(1);
      await agent.write('src/mine.js', 'mine\n');
      expect(worktree.read('src/mine.js')).toBe('mine\n');

      expect(rivalClaims(repo, 'src/theirs.js').status).toBe(0);
      expect(await agent.write('src/theirs.js', 'mine\n')).toContain('rival');
      expect(fs.existsSync(worktree.path('src/theirs.js'))).toBe(false);
    });

    test('commits and pushes', async () => {
      expect(await agent.shell('git add src && git commit -m Work && git push origin HEAD')).toContain('status=0');
      expect(origin.git('show', 'side:src/wren.js')).toBe('export const wren = 1;');
    });

    test("cannot push a program's edit of a shared file", async () => {
      await agent.write('edit.cjs', `require('fs').appendFileSync('${ROADMAP}', '- More\\n');\n`);
      await agent.shell('node edit.cjs');
      expect(worktree.read(ROADMAP)).toContain('- More');
      const told = await agent.shell('git commit -am Direct && git push origin HEAD:refs/heads/direct');
      expect(origin.git('branch', '--list', 'direct')).toBe('');
      expect(told).toMatch(/ROADMAP\.md.*proposal/s);
    });
  });

// In a linked worktree git tells its hooks where the repository is, so they need not look for it.
withClients("in a clone's first worktree, with the package installed outside it", () => {
  test('Copilot CLI commits and pushes', async () => {
    const { repo, origin } = adopt(['copilot'], { mcp: false });
    const agent = await Agent.start('copilot', repo);
    expect(await agent.shell('git commit --allow-empty -m Mine && git push origin HEAD')).toContain('status=0');
    expect(origin.git('log', '-1', '--format=%s', 'work')).toBe('Mine');
    await agent.finish();
  });
});

withClients("with Claude Code's hooks beside its own", () => {
  test('Copilot CLI is told each thing once, and metered once', async () => {
    const governance = { budget: { max_tokens: 100_000 } };
    const { repo } = adopt(['claude', 'copilot'], { governance, files: CONVENTION, mcp: false });
    const agent = await Agent.start('copilot', repo);
    expect((await agent.told()).match(/governance knows you as/g)).toHaveLength(1);
    expect((await agent.write('src/wren.js', 'x\n')).match(/after a bird/g)).toHaveLength(1);
    expect((await agent.shell('git commit -anm Work')).match(/gets round the git hooks/g)).toHaveLength(1);
    await agent.finish();
    expect(repo.json('claims').runs).toMatchObject([{ tokens: agent.model.tokens }]);
  });

  test('and without its own, Copilot CLI is still guarded', async () => {
    const { repo } = adopt(['claude'], { files: CONVENTION, mcp: false });
    const agent = await Agent.start('copilot', repo);
    expect(await agent.write('src/wren.js', 'x\n')).toContain('after a bird');
    expect(await agent.edit(ROADMAP, '- Search', '- Billing')).toMatch(/ROADMAP\.md.*proposal/s);
    await agent.finish();
  });
});

withClients('in a subfolder', () => {
  test.each(CLIENTS.filter((client) => client !== 'gemini'))('%s is guarded', async (client) => {
    const { repo } = adopt([client], { mcp: false });
    const agent = await Agent.start(client, repo, { folder: 'src', writable: [repo.dir] });
    expect(await agent.shell(`echo '- More' >> '${repo.path(ROADMAP)}'`)).toMatch(/ROADMAP\.md.*proposal/s);
    await agent.finish();
  });
});
