// node bench/collisions.js [goals] [crowd] [--repo PATH] [--base main] [--refs refs/remotes/pr] [--rounds N]
import fs from 'node:fs';
import path from 'node:path';
import { parseArgs } from 'node:util';
import { git, importCommits, write } from './generate.js';
import { cold, command } from './jobs.js';
import { WORK, cell, race, table, times } from './measure.js';

const text = (value) => ({ type: 'string', default: value });
const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { repo: text(), base: text('main'), refs: text('refs/remotes/pr'), rounds: text('5') },
});
const rounds = Number(values.rounds);

const [FILES, LINES, HISTORY] = [2000, 400, 300];
const fileName = (file) => `src/${file % 40}/file-${file}.ts`;
const textOf = (file, edits) =>
  Array.from({ length: LINES }, (_, line) => edits.get(line) ?? `export const value${line} = ${file};`).join('\n');

/** Branches that start on the last commits of a busy main. Each edits four files, and some files are popular. */
function busyRepository(branches, worktrees) {
  const directory = path.join(WORK, `collisions-${branches}-${worktrees}`);
  if (fs.existsSync(`${directory}/.git/ready`)) return directory;
  console.error(`Making ${path.basename(directory)}…`);
  let seed = 1;
  const random = (bound) => Math.floor(((seed = (seed * 48_271) % 2_147_483_647) / 2_147_483_647) * bound);
  const states = [new Map()];
  const editing = (state, who) => {
    const [next, files] = [new Map(state), {}];
    for (let count = 0; count < 4; count++) {
      const file = random(random(random(FILES) + 20) + 20);
      const [edits, start] = [new Map(next.get(file)), random(LINES)];
      for (let line = start; line < start + 8; line++) edits.set(line, `// ${who}, line ${line}`);
      files[fileName(file)] = textOf(file, next.set(file, edits).get(file));
    }
    return { next, files };
  };
  const all = Array.from({ length: FILES }, (_, file) => [fileName(file), textOf(file, new Map())]);
  const history = Array.from({ length: HISTORY }, (_, index) => {
    const { next, files } = editing(states.at(-1), `main ${index}`);
    states.push(next);
    return { files };
  });
  for (const folder of [directory, `${directory}.worktrees`]) fs.rmSync(folder, { recursive: true, force: true });
  fs.mkdirSync(directory, { recursive: true });
  git(directory, ['init', '--quiet', '--initial-branch=main']);
  importCommits(directory, [{ files: Object.fromEntries(all) }, ...history]);
  git(directory, ['reset', '--quiet', '--hard']);

  // Only branches with a recent commit are found without being named.
  const data = (content) => `data ${content.length}\n${content}\n`;
  const stream = Array.from({ length: branches }, (_, index) => {
    const behind = random(60);
    const files = Object.entries(editing(states[HISTORY - behind], `branch ${index}`).files);
    const head = `commit refs/remotes/pr/${index}\ncommitter bench <bench@example.invalid> now\ndata 0\nfrom main~${behind}\n`;
    return head + files.map(([file, content]) => `M 100644 inline ${file}\n${data(content)}`).join('');
  });
  git(directory, ['fast-import', '--quiet', '--date-format=now'], stream.join(''));
  git(directory, ['pack-refs', '--all']);
  for (let index = 0; index < worktrees; index++) {
    const folder = `${directory}.worktrees/${index}`;
    git(directory, ['worktree', 'add', '--quiet', '-b', `agent-${index}`, folder, 'main']);
    write(folder, editing(states[HISTORY], `agent ${index}`).files);
  }
  // Git reads every file that is from the same second as its index, until a later command writes the index again.
  for (let index = 0; index < worktrees; index++) git(`${directory}.worktrees/${index}`, ['status', '--short']);
  write(directory, { '.git/ready': '' });
  return directory;
}

const ANSWER = /^exit 0\n\d+ changes for .*: \d+ collide with each other(?![^\n]*Not everything)/;

/** Against plain git. In a clone that is given, this removes the tool's cache and changes nothing else. */
async function goals() {
  const directory = values.repo ?? busyRepository(150, 0);
  const refs = git(directory, ['for-each-ref', '--format=%(refname:short)', values.refs]).split('\n');
  const ours = command(directory, ['collisions', '--base', values.base, ...refs], ANSWER, { name: 'collisions' });
  const args = [path.join(import.meta.dirname, 'plain-git.js'), values.base, ...refs];
  const plain = { name: 'plain git', args, cwd: directory, expect: /^exit 0\n[1-9]\d* of \d+ pairs conflict/ };
  const [theirs, ...own] = await race([plain, cold(ours), ours], rounds);
  const row = table(`Collisions among ${refs.length} branches`, ['Cache', 'Ours', 'Plain git', 'Ratio', 'Goal', '']);
  for (const [index, least] of [2, 20].entries()) {
    const ratio = theirs.time / own[index].time;
    if (ratio < least) process.exitCode = 1;
    const verdict = ratio < least ? '**missed**' : 'met';
    row(['cold', 'warm'][index], cell(own[index]), cell(theirs), `${times(ratio)} faster`, `${least}×`, verdict);
  }
}

async function crowd() {
  const row = table('Collisions in a crowd', ['Worktrees', 'Branches', 'Cold', 'Warm']);
  for (const [worktrees, branches] of [
    [5, 100],
    [50, 1000],
  ]) {
    const job = command(busyRepository(branches, worktrees), ['collisions'], ANSWER);
    row(worktrees, branches, ...(await race([cold(job), job], 1)).map(cell));
  }
}

fs.mkdirSync(WORK, { recursive: true });
for (const [name, part] of Object.entries({ goals, crowd }))
  if (positionals.length === 0 || positionals.includes(name)) await part();
