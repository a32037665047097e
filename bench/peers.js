// The tools that teams use for these jobs today.
import { execSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { git, write } from './generate.js';
import { WORK } from './measure.js';

const modules = path.join(WORK, 'node_modules');
const bin = (name) => fs.realpathSync(path.join(modules, '.bin', name));

export function installPeers() {
  if (fs.existsSync(modules)) return;
  for (const file of ['package.json', 'package-lock.json'])
    write(WORK, { [file]: fs.readFileSync(path.join(import.meta.dirname, file)) });
  execSync('npm ci --ignore-scripts', { cwd: WORK, stdio: ['ignore', 2, 2] });
}

export function danger(cwd) {
  write(WORK, { 'danger/dangerfile.js': 'message(`${danger.git.modified_files.length} changed`);\n' });
  const args = [
    bin('danger'),
    'local',
    '--base',
    'main',
    '--dangerfile',
    path.relative(cwd, path.join(WORK, 'danger/dangerfile.js')),
  ];
  return { name: 'danger local', args, cwd, expect: /^exit 0[^]*1 changed/, warm: true };
}

export function remarkLint(cwd) {
  const schema = {
    type: 'object',
    required: ['status'],
    properties: { status: { type: 'string' }, targets: { type: 'array' } },
  };
  const plugins = ['remark-frontmatter', ['remark-lint-frontmatter-schema', { embed: schema }]];
  write(WORK, { 'remarkrc.json': JSON.stringify({ plugins }) });
  const files = git(cwd, ['ls-files', 'docs/initiatives/*/proposal.md']).split('\n');
  const args = [bin('remark'), '--rc-path', path.join(WORK, 'remarkrc.json'), '--no-stdout', '--frail', ...files];
  return { name: 'remark-cli with a frontmatter schema', args, cwd, expect: /^exit 0[^]*no issues found/ };
}

export const openspec = (cwd) => ({
  name: 'openspec validate --changes',
  args: [bin('openspec'), 'validate', '--changes'],
  cwd,
  expect: /^exit [01][^]*Totals: \d+ passed/,
});

/** It guards shell commands, and is started by a hook's shell as this tool is. */
export const safetyNet = (cwd) => ({
  name: 'cc-safety-net',
  shell: `exec node '${bin('cc-safety-net')}' hook --claude-code`,
  env: { CC_SAFETY_NET_NO_UPDATE_CHECK: '1' },
  cwd,
  expect: /^exit 0\n$/,
  warm: true,
});

export const bareNode = (cwd) => ({ name: 'node -e 0', args: ['-e', '0'], cwd, expect: /^exit 0/ });
