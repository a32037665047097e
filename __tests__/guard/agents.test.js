import fc from 'fast-check';
import { patchWrites } from '../../src/guard/input/patch.ts';
import { readPayload } from '../../src/guard/input/payload.ts';
import { effectsOf } from '../../src/guard/input/tools.ts';
import { ROADMAP, adopted, call, passes, proposal, proposalFile, refuses, send, write } from './support.js';

const patch = (body) => `*** Begin Patch\n${body}\n*** End Patch\n`;
const gemini = (repo, tool_name, tool_input, hook_event_name = 'BeforeTool') =>
  call(repo, tool_name, tool_input, { hook_event_name, timestamp: '2026-01-01T00:00:00Z' });
const copilot = (repo, toolName, args, rest) =>
  send(repo, { sessionId: 'two', timestamp: 1, cwd: repo.dir, toolName, toolArgs: JSON.stringify(args), ...rest });

describe("each agent's payload", () => {
  const repo = adopted(proposal('a'));
  const file = proposalFile('a');

  test.each([
    [
      'Claude Code',
      () => call(repo, 'MultiEdit', { file_path: file, edits: [{ old_string: 'pending', new_string: 'approved' }] }),
    ],
    [
      'Codex',
      () =>
        call(repo, 'apply_patch', {
          command: patch(`*** Update File: ${file}\n@@\n-status: pending\n+status: approved`),
        }),
    ],
    ['Gemini CLI', () => gemini(repo, 'replace', { file_path: file, old_string: 'pending', new_string: 'approved' })],
    [
      'OpenCode',
      () => call(repo, 'edit', { filePath: file, oldString: 'pending', newString: 'approved' }, { client: 'opencode' }),
    ],
    ['Copilot CLI', () => copilot(repo, 'edit', { path: file, old_str: 'pending', new_str: 'approved' })],
  ])('%s: the result of an edit is judged', (_agent, run) => refuses(run(), /authorises a/).then(() => undefined));

  test('shell tools keep their directory, and reading tools pass', async () => {
    await refuses(gemini(repo, 'run_shell_command', { command: 'rm roadmap.md', dir_path: 'docs' }), /roadmap/);
    await refuses(call(repo, 'shell', { command: ['bash', '-lc', `rm ${ROADMAP}`] }), /roadmap/);
    await passes(call(repo, 'Read', { file_path: ROADMAP }));
    await passes(copilot(repo, 'str_replace_editor', { command: 'view', path: ROADMAP }));
  });

  test('Copilot CLI gets the reason as JSON too', async () => {
    const { stdout } = await refuses(copilot(repo, 'create', { path: 'AGENTS.md', file_text: 'x' }), /AGENTS/);
    expect(JSON.parse(stdout)).toEqual({
      permissionDecision: 'deny',
      permissionDecisionReason: expect.stringMatching(/AGENTS/),
    });
  });

  test('-C, --format json and --help work as on any command', async () => {
    const payload = { tool_name: 'Write', tool_input: { file_path: 'roadmap.md', content: '' } };
    const { stdout } = await refuses(send(repo, payload, { args: ['-C', 'docs', '--format=json'] }), /roadmap/);
    expect(JSON.parse(stdout)).toMatchObject({
      allowed: false,
      error: { fix: expect.stringMatching(/governance propose /) },
    });
    expect(repo.run(['guard', '--help']).stdout).toMatch(/Example/);
    expect(repo.run(['guard', '--format', 'xml']).status).toBe(2);
  });

  test.each([
    [`{"tool_name":"Write","tool_input":{"file_path":"${ROADMAP}","content":"cut sh`, 2],
    [`{"tool_name":"Write","tool_input":{"target":"${ROADMAP}"}}`, 2],
    [`write ${ROADMAP}`, 2],
    [`{"tool_name":"Write","tool_input":{"file_path":"src/a.ts","content":"see ${ROADMAP} `, 0],
    ['null', 0],
    ['', 0],
  ])('the malformed payload %s exits %i', async (text, status) => {
    expect((await send(repo, text)).status).toBe(status);
  });
});

test('a patch is placed by its order and anchors, and a move writes both names', () => {
  const body = '*** Update File: a\n*** Move to: b\n@@ two\n-x\n+y\n@@\n+end\n*** Add File: c\n+new';
  const writes = patchWrites(patch(body), '/r');
  expect(writes.map(({ file, result }) => [file, result('one\nx\ntwo\nx\n')])).toEqual([
    ['/r/b', 'one\nx\ntwo\ny\nend\n'],
    ['/r/a', null],
    ['/r/c', 'new\n'],
  ]);
  expect(writes[0].result('other\n')).toBeUndefined();
});

test('no payload makes the reader throw', async () => {
  const text = fc.oneof(fc.string(), fc.constantFrom(ROADMAP, `rm ${ROADMAP}`, patch('*** Update File: a\n@@\n-x')));
  const keys = fc.constantFrom('file_path', 'path', 'content', 'command', 'old_string', 'new_string', 'edits');
  const payload = fc.record(
    {
      cwd: fc.jsonValue(),
      tool_name: fc.oneof(fc.constantFrom('Write', 'Edit', 'Bash', 'apply_patch'), fc.jsonValue()),
      tool_input: fc.oneof(fc.dictionary(keys, fc.oneof(text, fc.jsonValue())), fc.jsonValue()),
    },
    { requiredKeys: [] },
  );
  await fc.assert(
    fc.asyncProperty(payload, fc.nat(400), async (fields, length) => {
      const { writes } = await readPayload(JSON.stringify(fields).slice(0, length), '/nowhere');
      for (const { file, result } of writes) {
        expect(file).toMatch(/^\//);
        expect(typeof (result('x\n') ?? '')).toBe('string');
      }
    }),
    { seed: 5, numRuns: 2000 },
  );
});

describe('guidance', () => {
  const rule = (paths, text) => `---\npaths: ["${paths}"]\n---\n${text}\n`;
  const files = { '.claude/rules/api.md': rule('src/api/**', 'Version it.'), ...proposal('a', { target: 'src/b.ts' }) };

  test('comes once a conversation, and again for a helper or a new convention', async () => {
    const repo = adopted(files);
    expect(JSON.parse(await passes(write(repo, 'src/api/a.ts')))).toEqual({
      hookSpecificOutput: { hookEventName: 'PreToolUse', additionalContext: expect.stringContaining('Version it.') },
    });
    expect(await passes(write(repo, 'src/api/b.ts'))).toBe('');
    expect(await passes(write(repo, 'src/api/b.ts', 'x', { agent_id: 'second' }))).toMatch(/Version it/);
    expect(await passes(write(repo, 'src/b.ts'))).toMatch(/Open proposal a \(pending\)/);
    expect(await passes(write(repo, 'docs/initiatives/a/plan.md'))).toMatch(/a is at needs-review/);
    repo.write({ '.claude/rules/all.md': rule('src/**', 'Test it.') });
    const added = await passes(write(repo, 'src/api/a.ts'));
    expect([added.includes('Test it.'), added.includes('Version it.')]).toEqual([true, false]);
  });

  test('follows the call for the agents that take none before it', async () => {
    const repo = adopted(files);
    const input = { file_path: 'src/api/a.ts', content: '' };
    expect(await passes(gemini(repo, 'write_file', input))).toBe('');
    expect(await passes(gemini(repo, 'write_file', input, 'AfterTool'))).toMatch(/"AfterTool".*Version it/);
    const cursor = (hook_event_name) => call(repo, 'Write', input, { hook_event_name, conversation_id: 'c' });
    expect(await passes(cursor('preToolUse'))).toBe('');
    expect(await passes(cursor('postToolUse'))).toMatch(/^\{"additional_context".*Version it/);
  });

  test('comes before the call for Copilot CLI, and not again after it', async () => {
    const repo = adopted(files);
    const input = { path: 'src/api/a.ts', file_text: '' };
    expect(await passes(copilot(repo, 'create', input))).toMatch(/^\{"additionalContext".*Version it/);
    expect(await passes(copilot(repo, 'create', input, { toolResult: {} }))).toBe('');
  });
});

test.each([
  ['edit_file', { path: 'a', edits: [] }, ['a']],
  ['mcp__fs__write_file', { path: 'a', content: 'See b.md' }, ['a']],
  ['mcp_fs_move_file', { source: 'a', destination: 'b' }, ['a', 'b']],
  ['copy_file', { source: 'a', destination: 'b' }, ['b']],
  ['Delete', { file_path: 'a' }, ['a']],
  ['mcp__x__push_files', { files: [{ path: 'a', content: '' }] }, ['a']],
  ['scribble', { uri: 'file:///r/a', content: '' }, ['a']],
  ['run_terminal_cmd', { command: 'rm a' }, ['a']],
  ['apply_patch', { patchText: patch('*** Delete File: a') }, ['a']],
  ['search_replace', { file_path: 'a' }, ['a']],
  ['github-get_patch', { path: 'a' }, []],
  ['Grep', { path: 'a', pattern: 'x' }, []],
  ['mcp__github__get_file_contents', { path: 'a' }, []],
  ['mcp__github__create_review_comment', { path: 'a', body: '' }, []],
  ['mcp__governance__apply', { path: 'a' }, []],
  ['TodoWrite', { todos: [{ content: 'Edit a', file: 'a' }] }, []],
  ['format_check', { path: 'a' }, []],
  ['format_and_check', { path: 'a' }, ['a']],
  ['mcp__db__execute', { command: 'SELECT * FROM t WHERE b > a' }, []],
  ['run_command', { command: 'truncate -s 0 a' }, ['a']],
  ['mcp__github__create_or_update_file', { owner: 'o', repo: 'r', path: 'a', content: '' }, []],
  ['write_bash', { input: 'y' }, []],
])('the tool %s with %j writes %j', async (tool, input, names) => {
  const { writes } = await effectsOf(tool, input, '/r');
  expect(writes.map(({ file }) => file.replace('/./', '/'))).toEqual(names.map((name) => `/r/${name}`));
});
