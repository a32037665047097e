// Commits held in memory and written straight into a bare repository, so that only a merge starts git.
// A commit is `{ id, parents, files }`, and `files` is `{ [path]: { mode, text } }`.
import { createHash } from 'node:crypto';
import fs from 'node:fs';
import path from 'node:path';
import { deflateSync } from 'node:zlib';
import { Repo } from '../../support/repo.js';

export const [FILE, EXECUTABLE, LINK] = ['100644', '100755', '120000'];

const hash = (object) => createHash('sha1').update(object).digest('hex');

function addObject(objects, type, body) {
  const object = Buffer.concat([Buffer.from(`${type} ${Buffer.byteLength(body)}\0`), Buffer.from(body)]);
  const id = hash(object);
  objects.set(id, object);
  return id;
}

function addTree(objects, files, folder = '') {
  const inside = Object.keys(files).filter((file) => file.startsWith(folder));
  // A folder's name keeps its slash here, which gives git's order.
  const names = new Set(inside.map((file) => /^[^/]+\/?/.exec(file.slice(folder.length))[0]));
  const entries = [...names].sort().flatMap((name) => {
    const file = files[folder + name];
    const id = file ? addObject(objects, 'blob', file.text) : addTree(objects, files, folder + name);
    return [Buffer.from(`${file?.mode ?? '40000'} ${name.replace('/', '')}\0`), Buffer.from(id, 'hex')];
  });
  return addObject(objects, 'tree', Buffer.concat(entries));
}

const objectFile = (id) => `objects/${id.slice(0, 2)}/${id.slice(2)}`;
const gitFolder = (config) => ({ HEAD: 'ref: refs/heads/main\n', 'refs/.keep': '', 'objects/.keep': '', config });

function readFiles(dir, folder = '') {
  return fs.readdirSync(path.join(dir, folder), { withFileTypes: true }).flatMap((entry) => {
    const [name, file] = [folder + entry.name, path.join(dir, folder, entry.name)];
    if (entry.isDirectory()) return name === '.git' ? [] : readFiles(dir, `${name}/`);
    if (entry.isSymbolicLink()) return [[name, { mode: LINK, text: fs.readlinkSync(file) }]];
    return [[name, { mode: fs.statSync(file).mode & 0o100 ? EXECUTABLE : FILE, text: fs.readFileSync(file, 'utf8') }]];
  });
}

/** A commit and all before it, parents first. */
export function ancestors(commit, found = new Set()) {
  if (found.has(commit)) return found;
  for (const parent of commit.parents) ancestors(parent, found);
  return found.add(commit);
}

export const contains = (commit, other) => ancestors(commit).has(other);

/** A commit and its first parents, newest first. */
export const firstParents = (commit) => (commit ? [commit, ...firstParents(commit.parents[0])] : []);

export class History {
  #time = Date.UTC(2026, 10, 1) / 1000;
  #written = new Set();

  constructor(dir) {
    this.dir = dir;
    this.origin = new Repo(path.join(dir, 'origin')).write(gitFolder('[core]\nbare = true\n'));
    this.scratch = new Repo(path.join(dir, 'scratch'));
    const alternates = { 'objects/info/alternates': this.origin.path('objects') };
    new Repo(this.scratch.path('.git')).write({ ...gitFolder(''), ...alternates });
  }

  commit(files, parents, message) {
    const objects = new Map();
    const person = `tester <tester@example.invalid> ${(this.#time += 60)} +0000`;
    const header = [`tree ${addTree(objects, files)}`, ...parents.map(({ id }) => `parent ${id}`)].join('\n');
    const id = addObject(objects, 'commit', `${header}\nauthor ${person}\ncommitter ${person}\n\n${message}\n`);
    for (const [name, object] of objects) {
      if (!this.#written.has(name)) this.origin.write({ [objectFile(name)]: deflateSync(object) });
      this.#written.add(name);
    }
    return { id, parents, files, objects };
  }

  /** The files that a git command leaves when it is run on a commit, or nothing if it meets a conflict. */
  #after(commit, ...args) {
    this.scratch.write({ '.git/HEAD': `${commit.id}\n` }).git('reset', '--quiet', '--hard');
    const { status, output } = this.scratch.spawn('git', args);
    if (status === 0) return Object.fromEntries(readFiles(this.scratch.dir));
    if (!output.includes('CONFLICT')) throw new Error(`git ${args.join(' ')}: ${output}`);
  }

  merge(into, commit, ...options) {
    if (options.length === 0 && contains(commit, into)) return commit.files;
    return this.#after(into, 'merge', '--no-commit', '--no-ff', ...options, commit.id);
  }

  revert(on, commit) {
    if (on === commit) return commit.parents[0].files;
    return this.#after(on, 'revert', '--no-commit', '--mainline=1', commit.id);
  }

  /** Copies the commits of `head` that none of `upstreams` has. Gives the last copy, or nothing on a conflict. */
  rebase(head, onto, upstreams = [onto]) {
    let tip = onto;
    for (const commit of ancestors(head)) {
      if (commit.parents.length > 1 || upstreams.some((upstream) => contains(upstream, commit))) continue;
      const files = this.#after(tip, 'cherry-pick', '--no-commit', commit.id);
      if (!files) return;
      tip = this.commit(files, [tip], 'Rebased');
    }
    return tip;
  }

  /** The merge bases of two commits. The first is the one that `git diff one...other` starts from. */
  mergeBases(one, other) {
    const common = [...ancestors(one)].filter((commit) => contains(other, commit));
    const best = common.filter((commit) => !common.some(({ parents }) => parents.includes(commit)));
    if (best.length === 1) return best;
    const ids = this.origin.git('merge-base', '--all', one.id, other.id).split('\n');
    return ids.map((id) => best.find((commit) => commit.id === id));
  }

  /** What actions/checkout leaves by default: one commit, detached, with no history. Gives the folder. */
  checkout(commit) {
    const workspace = new Repo(fs.mkdtempSync(path.join(this.dir, 'workspace-')));
    const remote = `[remote "origin"]\nurl = file://${this.origin.dir}\nfetch = +refs/heads/*:refs/remotes/origin/*\n`;
    const line = `${commit.id}\n`;
    const git = new Repo(workspace.path('.git')).write(gitFolder(`[gc]\nauto = 0\n${remote}`));
    git.write({ HEAD: line, shallow: line, 'refs/remotes/event/commit': line });
    for (const [id, object] of commit.objects) git.write({ [objectFile(id)]: deflateSync(object) });
    workspace.git('reset', '--quiet', '--hard');
    return workspace.dir;
  }
}
