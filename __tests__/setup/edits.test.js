import { AGENTS } from '../../src/agents/index.ts';
import { actionRefOf } from '../../src/setup/action-ref.ts';
import { withGuard, withServer } from '../../src/setup/agent-hooks.ts';
import { leadingCall, withHook } from '../../src/setup/hook-script.ts';
import { LEFTHOOK_JOBS, withJobs } from '../../src/setup/lefthook.ts';
import { settingAt, withSetting } from '../../src/setup/settings.ts';

test('settings keep their comments, hooks, tabs, line ends and byte order mark', () => {
  const before =
    '\uFEFF{\r\n\t// ours\r\n\t"hooks": {\r\n\t\t"PreToolUse": [\r\n\t\t\t{\r\n\t\t\t\t"matcher": "Bash"\r\n\t\t\t}\r\n\t\t]\r\n\t}\r\n}\r\n';
  const after = withGuard(before, 'claude');
  expect(after.startsWith(before.slice(0, before.indexOf('}') + 1))).toBe(true);
  expect(after).not.toMatch(/[^\r]\n|^ /m);
  expect(settingAt(after, ['hooks', 'PreToolUse'])).toEqual([
    { matcher: 'Bash' },
    { hooks: [expect.objectContaining({ type: 'command' })] },
  ]);
  expect(withGuard(after, 'claude')).toBe(after);
});

test.each(['[]', '{"hooks": []}', '{"hooks": {"PreToolUse": {}}}'])('settings of the shape %s are refused', (text) => {
  expect(() => withGuard(text, 'claude')).toThrow(/is not (an object|a list)/);
});

test.each([
  ['codex', 'model = "x"', /^model = "x"\n\n\[mcp_servers\.governance\]\ncommand = "sh"\n/],
  ['claude', '{"mcpServers": {"other": {}}}', /"other"[^]*"governance"/],
])('the MCP server is added for %s once', (name, before, pattern) => {
  const after = withServer(before, AGENTS[name].mcp);
  expect(after).toMatch(pattern);
  expect(withServer(after, AGENTS[name].mcp)).toBe(after);
});

test.each([
  ['# ours\npre-push: {}', `# ours\npre-push: {}\n\nextends:\n  - ${LEFTHOOK_JOBS}\n`],
  ['extends:\r\n  - a.yml # ours\r\n', `extends:\r\n  - ${LEFTHOOK_JOBS}\r\n  - a.yml # ours\r\n`],
  ['extends: []\n', `extends: [${LEFTHOOK_JOBS}]\n`],
  ['extends: a.yml # ours\n', `extends: [${LEFTHOOK_JOBS}, a.yml] # ours\n`],
  ['extends: [a.yml]\n', `extends: [${LEFTHOOK_JOBS}, a.yml]\n`],
])("lefthook's settings %j gain one entry", (before, after) => {
  expect(withJobs(before, 'lefthook.yml')).toBe(after);
  expect(withJobs(after, 'lefthook.yml')).toBe(after);
});

test("lefthook's settings in a form that cannot be edited are left to a person", () => {
  expect(() => withJobs('{ colors: false }\n', 'lefthook.yml')).toThrow(/cannot be edited safely/);
});

test('a setting that is added leaves the line before it as it was', () => {
  expect(withSetting('{\n  "a": ["b"]\n}\n', ['c'], { d: 1 })).toBe('{\n  "a": ["b"],\n  "c": {\n    "d": 1\n  }\n}\n');
});

test.each([
  ['#!/bin/sh\n', '# Ours\nset -e\nmake\n'],
  ['#!/bin/sh\n# Ours\n. "$(dirname -- "$0")/_/husky.sh"\n', '\nmake\n'],
  ['export NVM_DIR="$HOME/.nvm"\n[ -s "$NVM_DIR/nvm.sh" ] && \\. "$NVM_DIR/nvm.sh" # loads nvm\nnvm use\n', 'make\n'],
  ['eval "$(fnm env)"\n', '# Ours\nmake\n'],
  ['', 'PATH=bin:$PATH make\n'],
  ['', 'make\nexport PATH=bin:$PATH\n'],
])('the call goes between %j and %j', (before, after) => {
  const script = withHook(before + after, 'pre-commit', 'governance-run');
  expect(script).toBe(`${before}sh governance-run hook pre-commit "$@" || exit\n${after}`);
  expect(leadingCall(script, 'pre-commit', false)).toBeDefined();
});

const CALL = 'npx governance hook pre-commit';
test.each([
  [`#!/bin/sh\nset -eu\n# Ours\n${CALL} || exit 1\nmake\n`, false, true],
  [`${CALL}\r\n# Done\r\n`, false, true],
  [`${CALL}\nmake\n`, true, true],
  [`${CALL}\nmake\n`, false, false],
  [`${CALL} || true\nmake\n`, true, false],
  [`${CALL} || exit 0\nmake\n`, true, false],
  [`make\n${CALL} || exit\n`, true, false],
  [`make && ${CALL} || exit\n`, true, false],
  [`A=$(make) ${CALL} || exit\n`, true, false],
])('whether %j (sh -e: %s) can be tried without running make: %s', (script, stopsOnError, can) => {
  expect(leadingCall(script, 'pre-commit', stopsOnError) !== undefined).toBe(can);
});

test.each([
  ['git+ssh://git@github.com/acme/tool.git#0a1b', 'acme/tool@0a1b'],
  ['git@github.com:acme/tool.git#v1', 'acme/tool@v1'],
  ['acme/tool#v1', 'acme/tool@v1'],
  ['github:acme/tool', undefined],
  ['github:acme/tool#semver:^1', undefined],
  ['git+https://example.invalid/acme/tool.git#v1', undefined],
  ['../tool#v1', undefined],
])('the source %s is the Action %s', (source, ref) => {
  expect(actionRefOf(source)).toBe(ref);
});
