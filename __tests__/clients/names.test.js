// The guard, the MCP server and the commands must agree on who is calling.
import fs from 'node:fs';
import { Agent, withClients } from './support/agent.js';
import { adopt, holders } from './support/project.js';

/** Claims over MCP, and then writes in the conversation's own working directory. */
async function writesItsClaim(conversation, repo) {
  await conversation.mcp('claim', { resources: ['src/app.js'] });
  expect(holders(repo)).toHaveProperty(['src/app.js']);
  expect(await conversation.shell("echo '// mine' >> src/app.js")).toContain('status=0');
}

withClients('an agent may write what it has claimed over MCP', () => {
  test('Codex, with GOVERNANCE_AGENT', async () => {
    const { repo } = adopt(['codex']);
    const agent = await Agent.start('codex', repo, { env: { GOVERNANCE_AGENT: 'alice' } });
    await writesItsClaim(agent, repo);
    expect(holders(repo)).toEqual({ 'src/app.js': 'alice' });
    // Codex wants a person's approval for a destructive tool, and nobody is there to give it.
    expect(await agent.mcp('release', {})).toContain('released');
    expect(holders(repo)).toEqual({});
    await agent.finish();
  });

  test('Claude Code, after it has entered a worktree', async () => {
    const { repo } = adopt(['claude']);
    const agent = await Agent.start('claude', repo);
    await agent.mcp('claim', { resources: ['src/early.js'] });
    await agent.call({ name: 'EnterWorktree', input: { name: 'feature' } });
    expect(fs.existsSync(repo.path('.claude/worktrees/feature'))).toBe(true);
    await writesItsClaim(agent, repo);
    expect(repo.read('.claude/worktrees/feature/src/app.js')).toContain('// mine');
    expect(holders(repo)).toEqual({ 'src/app.js': 'worktrees/feature', 'src/early.js': 'worktrees/feature' });
    await agent.finish();
  });

  test('a subagent of Claude Code, in a worktree of its own', async () => {
    const { repo } = adopt(['claude']);
    const agent = await Agent.start('claude', repo);
    const helper = await agent.delegate({ isolation: 'worktree' });
    expect(await helper.shell('pwd')).toContain('.claude/worktrees/');
    await writesItsClaim(helper, repo);
    await helper.handBack();
    expect(holders(repo)['src/app.js']).toMatch(/^worktrees\//);
    await agent.finish();
  });
});

withClients("in Codex's sandbox", () => {
  test('claim works, or points to MCP', async () => {
    const { repo } = adopt(['codex']);
    const agent = await Agent.start('codex', repo);
    for (const file of ['src/before-the-store-exists.js', 'src/after.js']) {
      const told = await agent.governance(`claim ${file}`);
      expect(told).toMatch(/status=0|MCP/);
      expect(told).not.toMatch(/delete/i);
      await agent.mcp('claim', { resources: [file] });
    }
    await agent.finish();
  });
});
