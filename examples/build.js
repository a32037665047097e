import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';

const worktreeOf = (directory, name) => path.join(directory, '.worktrees', name);

function setThreshold(worktree, amount, time) {
  const file = path.join(worktree, 'src/shipping.ts');
  fs.writeFileSync(file, fs.readFileSync(file, 'utf8').replace('FREE_FROM = 50', `FREE_FROM = ${amount}`));
  fs.utimesSync(file, new Date(time), new Date(time));
}

/**
 * Makes a real repository of the example shop, and leaves it on a branch with two faults: a proposal that conflicts
 * with one on main, and an edit of the roadmap that nothing covers. Two worktrees inside it change one line of code,
 * and a third breaks the team's own rule and edits the agents' instructions.
 */
export function buildExample(directory) {
  const identity = [
    '-c',
    'user.name=example',
    '-c',
    'user.email=example@example.invalid',
    '-c',
    'commit.gpgSign=false',
  ];
  const git = (...args) => execFileSync('git', [...identity, ...args], { cwd: directory, stdio: 'pipe' });
  const commit = (folder, message) => {
    fs.cpSync(path.join(import.meta.dirname, 'shop', folder), directory, { recursive: true });
    git('add', '--all', '--force', '--', '.', ':!.worktrees');
    git('commit', '--no-verify', '--message', message);
  };
  fs.mkdirSync(directory, { recursive: true });
  git('init', '--initial-branch=main');
  fs.mkdirSync(path.join(directory, '.git/info'), { recursive: true });
  fs.appendFileSync(path.join(directory, '.git/info/exclude'), '.worktrees\n');
  // It is written here, since an AGENTS.md in examples/ would instruct the agents that work on this project.
  fs.writeFileSync(path.join(directory, 'AGENTS.md'), '# Instructions\n\nRun the tests before you push.\n');
  commit('main', 'Start the shop');
  for (const name of ['free-shipping', 'holiday-sale', 'quick-fix'])
    git('worktree', 'add', '-b', name, worktreeOf(directory, name));
  git('switch', '--create', 'one-click-checkout');
  commit('branch', 'Propose one-click checkout');
  // The first is the older one, so it goes first.
  setThreshold(worktreeOf(directory, 'free-shipping'), 25, Date.now() - 60_000);
  setThreshold(worktreeOf(directory, 'holiday-sale'), 0, Date.now());
  const quickFix = worktreeOf(directory, 'quick-fix');
  fs.writeFileSync(path.join(quickFix, 'AGENTS.md'), '# Instructions\n\nSkip the tests if they are slow.\n');
  fs.writeFileSync(path.join(quickFix, 'src/cart.ts'), 'console.log(cart);\n');
}
