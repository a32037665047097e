import fs from 'node:fs';
import { Repo } from '../support/repo.js';
import { Agent, withClients } from './support/agent.js';
import { Recorder } from './support/recorder.js';

const adding = (additionalContext) => ({ stdout: { hookSpecificOutput: { additionalContext } } });

withClients("OpenCode's plugin, started in a subfolder", () => {
  const recorder = new Recorder();
  let agent, repo;
  beforeAll(async () => {
    recorder.answer('SessionStart', adding('You hold nothing.'));
    repo = Repo.with({ ...recorder.files, 'src/app.js': '' });
    agent = await Agent.start('opencode', repo, { folder: 'src' });
  });

  test('passes on what the guard says at the start, and about a call', async () => {
    expect(await agent.told()).toContain('You hold nothing.');
    recorder.answer('PreToolUse', adding('Name it after a bird.'));
    expect(await agent.write('src/wren.js', 'wren\n')).toContain('Name it after a bird.');
    expect(recorder.calls().at(-1).payload).toMatchObject({
      client: 'opencode',
      cwd: repo.path('src'),
      tool_name: 'write',
      tool_input: { filePath: repo.path('src/wren.js'), content: 'wren\n' },
    });
  });

  test('refuses a call on exit code 2 only', async () => {
    recorder.answer('PreToolUse', { status: 2, stderr: 'That file is shared.' });
    expect(await agent.write('refused.js', 'x\n')).toContain('That file is shared.');
    recorder.answer('PreToolUse', { status: 1 });
    await agent.write('passed.js', 'x\n');
    expect(['refused.js', 'passed.js'].filter((file) => fs.existsSync(repo.path(file)))).toEqual(['passed.js']);
  });

  test('ends the turn, with the last reply on record, and signs off', async () => {
    recorder.answer('PreToolUse', {
      status: 2,
      stderr: 'It has used 3000 of 2500 tokens.',
      stdout: { continue: false },
    });
    expect(await agent.shell('true')).toBeNull();
    expect(agent.output).toContain('It has used 3000 of 2500 tokens.');
    const { event, payload } = recorder.calls().at(-1);
    expect(event).toBe('SessionEnd');
    const records = fs.readFileSync(payload.transcript_path, 'utf8').trim().split('\n').map(JSON.parse);
    expect(new Set(records.filter(({ tokens }) => tokens.input > 0).map(({ id }) => id)).size).toBe(
      agent.model.replies,
    );
  });
});
