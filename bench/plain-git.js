// node plain-git.js BASE REF...: the baseline for collisions. It merges each ref into the base, and then each pair that
// shares a file, in one order and one process. It prints how many pairs conflict.
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';

const [base, ...refs] = process.argv.slice(2);
const objects = fs.mkdtempSync(path.join(os.tmpdir(), 'plain-git-'));
const env = { ...process.env, GIT_OBJECT_DIRECTORY: objects, GIT_ALTERNATE_OBJECT_DIRECTORIES: '.git/objects' };
const git = (args, input) => spawnSync('git', args, { env, input, encoding: 'utf8', maxBuffer: Infinity });

const landed = refs.flatMap((ref) => {
  const { status, stdout } = git(['merge-tree', '--write-tree', '--no-messages', base, ref]);
  if (status !== 0) return [];
  const files = git(['diff-tree', '-r', '-z', '--name-only', base, stdout.trim()]).stdout.split('\0').slice(0, -1);
  const commit = git(['commit-tree', stdout.trim(), '-p', base, '-p', ref, '-m', 'Land']).stdout.trim();
  return { ref, commit, files: new Set(files) };
});
const pairs = landed.flatMap((a, index) =>
  landed
    .slice(index + 1)
    .filter((b) => [...a.files].some((file) => b.files.has(file)))
    .map((b) => `${a.commit} ${b.ref}\n`),
);
const merges = git(['merge-tree', '--stdin', '--no-messages'], pairs.join('')).stdout.split('\0\0');
console.log(`${merges.filter((merge) => merge.startsWith('0')).length} of ${pairs.length} pairs conflict`);
fs.rmSync(objects, { recursive: true });
