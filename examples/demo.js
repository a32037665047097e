// Runs the built command on the example shop, and shows what a developer and a reviewer would see.
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { buildExample } from './build.js';

const cli = path.join(import.meta.dirname, '../dist/governance.cjs');
const directory = fs.mkdtempSync(path.join(os.tmpdir(), 'governance-demo-'));
buildExample(directory);

function show(title, expected, ...args) {
  console.log(`\n━━ ${title}\n$ governance ${args.join(' ')}\n`);
  const { status } = spawnSync(process.execPath, [cli, ...args], { cwd: directory, stdio: 'inherit' });
  if (status !== expected) process.exitCode = 1;
}

show('Two agents change one line, and neither has committed', 0, 'collisions');
// These changes have errors on purpose, so exit 1 is the right answer.
show("A third breaks the team's own rule, and edits its own instructions", 1, 'check', '-C', '.worktrees/quick-fix');
show('A branch edits the roadmap: in the terminal, and at git push', 1, 'check');
show('As the comment on the pull request', 1, 'check', '--format', 'markdown');
console.log(`\nThe repository is kept. Try: node ${path.relative('.', cli)} review -C ${directory}`);
