// Holds the result equal to having git merge every pair of random branches, in both orders.
import fc from 'fast-check';
import { collisionsWith, findCollisions } from '../../src/collisions/commands/find.ts';
import { Repo } from '../support/repo.js';
import { inside, lines, pairsOf } from './support.js';

const FOLDERS = ['a', 'a/deep', 'b', 'c', 'new'];
const NAMES = ['one', 'two', 'three.union', 'four.solid'];
const file = (text, mode = '100644') => ({ text, mode });
const START = {
  '.gitattributes': file('*.union merge=union\n*.solid -merge\n'),
  picture: file('\0picture'),
  module: file('1'.repeat(40), '160000'),
  link: file('a/one', '120000'),
  ...Object.fromEntries(
    ['a/one', 'a/two', 'a/deep/one', 'b/one', 'b/three.union', 'b/four.solid', 'c/two'].map((path) => [
      path,
      file(lines({}, path)),
    ]),
  ),
};

const under = (path, folder) => path === folder || path.startsWith(`${folder}/`);
const remove = (files, path) => Object.keys(files).forEach((one) => under(one, path) && delete files[one]);
function put(files, path, entry) {
  for (const one of Object.keys(files)) if (under(one, path) || under(path, one)) delete files[one];
  files[path] = entry;
}
function edit(files, { path, n, m }, count = 1) {
  const { text, mode } = files[path];
  if (mode === '160000') return void (files[path] = file(String((m % 3) + 2).repeat(40), mode));
  const all = text.split('\n');
  all.splice(n % 24, count, ...(m % 4 === 0 ? [] : Array.from({ length: count }, (_, at) => `edit ${m % 3} ${at}`)));
  files[path] = file(all.join('\n') || 'x', mode);
}
function move(files, from, to) {
  const moved = Object.entries(files).filter(([path]) => under(path, from));
  remove(files, from);
  for (const [path, entry] of moved) put(files, to + path.slice(from.length), entry);
}

const STEPS = {
  edit,
  rewrite: (files, step) => edit(files, step, 14),
  delete: (files, { path }) => remove(files, path),
  add: (files, { target, m }) => put(files, target, file(lines({}, `new ${m % 2}`))),
  copy: (files, { path, target }) => put(files, target, files[path]),
  restore: (files, { n }) => put(files, ...Object.entries(START)[1 + (n % 10)]),
  rename: (files, { path, target }) => move(files, path, target),
  renameFolder: (files, { n, m }) => move(files, FOLDERS[n % 4], FOLDERS[m % 5]),
  deleteFolder: (files, { n }) => remove(files, FOLDERS[n % 4]),
  fileForFolder: (files, { n }) => put(files, FOLDERS[n % 5], file('a file\n')),
  folderForFile: (files, { path }) => put(files, `${path}/inner`, file('inner\n')),
  mode: (files, { path, m }) =>
    files[path].mode === '100644' && (files[path] = file(files[path].text, m % 3 ? '100755' : '120000')),
};

const number = fc.integer({ min: 0, max: 599 });
const kind = fc.constantFrom(...Object.keys(STEPS), ...Array(7).fill('edit'), 'add', 'rename');
const steps = fc.array(fc.record({ kind, pick: number, n: number, m: number }), { minLength: 1, maxLength: 2 });
const scenario = fc.record({
  main: fc.array(steps, { minLength: 3, maxLength: 3 }),
  branches: fc.array(fc.record({ from: number, merges: number, steps }), { minLength: 14, maxLength: 14 }),
});

/** Branches start on any commit of main or on each other, and some have merged another commit and kept their own files. */
function build({ main, branches }) {
  const commits = [];
  const stream = [];
  const data = (text) => `data ${Buffer.byteLength(text)}\n${text}\n`;
  const commit = (ref, parents, made = []) => {
    const files = { ...(commits[parents[0]] ?? START) };
    for (const step of made) {
      const paths = Object.keys(files).filter((path) => path !== '.gitattributes');
      const target = `${FOLDERS[step.n % 5]}/${NAMES[step.m % 4]}`;
      if (paths.length > 0) STEPS[step.kind](files, { ...step, path: paths[step.pick % paths.length], target });
    }
    const mark = commits.push(files);
    stream.push(
      `commit refs/heads/${ref}\nmark :${mark}\ncommitter t <t@example.invalid> ${1_700_000_000 + mark} +0000\ndata 0\n`,
      ...parents.map((parent, index) => `${index === 0 ? 'from' : 'merge'} :${parent + 1}\n`),
      'deleteall\n',
      ...Object.entries(files).map(([path, { mode, text }]) =>
        mode === '160000' ? `M ${mode} ${text} ${path}\n` : `M ${mode} inline ${path}\n${data(text)}`,
      ),
    );
  };
  commit('main', []);
  main.forEach((made, index) => commit('main', [index], made));
  branches.forEach(({ from, merges, steps: made }, index) => {
    const parents = [
      from % (from % 3 === 0 ? commits.length : 4),
      ...(merges % 9 === 1 ? [merges % commits.length] : []),
    ];
    commit(`b${index}`, [...new Set(parents)], made);
  });
  const repo = Repo.empty();
  expect(repo.spawn('git', ['fast-import', '--quiet'], { input: stream.join('') }).stderr).toBe('');
  repo.write({ '.gitattributes': START['.gitattributes'].text });
  return { repo, names: branches.map((_, index) => `b${index}`) };
}

/** Git names no file where a folder's files were moved to several places. */
const named = (paths) => (paths.length > 0 ? [...new Set(paths)].sort() : expect.arrayContaining([expect.any(String)]));

function mergeEverything(repo, names) {
  const merge = (pairs) =>
    repo
      .spawn('git', ['merge-tree', '--stdin', '--no-messages', '--name-only'], {
        input: pairs.map((pair) => `${pair.join(' ')}\n`).join(''),
      })
      .stdout.split('\0\0', pairs.length)
      .map((record) => record.split('\0'))
      .map(([clean, tree, ...paths]) => ({
        clean: clean === '1',
        tree,
        paths: paths.map((path) => path.replace(/~.*/, '')),
      }));
  const landings = merge(names.map((name) => ['main', name])).map((merged, index) => ({
    ...merged,
    name: names[index],
  }));
  const unchanged = repo.git('rev-parse', 'main^{tree}');
  const open = landings.filter(({ clean, tree }) => clean && tree !== unchanged);
  for (const one of open) {
    one.commit = repo.git('commit-tree', one.tree, '-p', 'main', '-p', one.name, '-m', 'Land');
    one.history = repo.git('rev-list', one.name).split('\n');
  }
  const holds = (a, b) => a.history.includes(b.history[0]);
  const orders = open.flatMap((a) => open.filter((b) => !holds(a, b) && !holds(b, a)).map((b) => [a, b]));
  const merges = merge(orders.map(([a, b]) => [a.commit, b.name]));
  const blocked = orders
    .map(([a, b], index) => ({ names: [a.name, b.name], ...merges[index] }))
    .filter(({ clean }) => !clean);
  const pathsOf = (pair) =>
    blocked.filter((one) => pair.every((name) => one.names.includes(name))).flatMap(({ paths }) => paths);
  return {
    behind: Object.fromEntries(landings.filter(({ clean }) => !clean).map(({ name, paths }) => [name, named(paths)])),
    blocked: Object.fromEntries(blocked.map((one) => [one.names.join(' blocks '), named(pathsOf(one.names))])),
  };
}

const verdictsOf = ({ changes, collisions }) => ({
  behind: Object.fromEntries(
    changes
      .filter(({ conflictsWithBase }) => conflictsWithBase.length > 0)
      .map(({ name, conflictsWithBase }) => [name, conflictsWithBase.toSorted()]),
  ),
  blocked: Object.fromEntries(
    collisions.flatMap(({ between, cleanIfFirst, paths }) =>
      [between, between.toReversed()]
        .filter(([first]) => first !== cleanIfFirst)
        .map((order) => [order.join(' blocks '), paths]),
    ),
  ),
});

const RUNS = Number(process.env.GOVERNANCE_TEST_RUNS ?? 12);

test(
  'the collisions are those that merging every pair finds, cached or not, for all or for one',
  async () => {
    let found = 0;
    const property = fc.asyncProperty(scenario, async (drawn) => {
      const { repo, names } = build(drawn);
      const changes = names.map((name) => ({ name, commit: repo.git('rev-parse', name) }));
      const forOne = await inside(repo, collisionsWith, { change: changes[6], others: changes });
      const report = await inside(repo, findCollisions, { refs: names });
      expect(report.notices).toEqual([]);
      expect(verdictsOf(report)).toEqual(mergeEverything(repo, names));
      expect(await inside(repo, findCollisions, { refs: names })).toEqual(report);
      expect(pairsOf(forOne)).toEqual(pairsOf(report).filter((pair) => pair.split('+').includes('b6')));
      found += report.collisions.length;
    });
    await fc.assert(property, { seed: 14, numRuns: RUNS, endOnFailure: true });
    expect(found).toBeGreaterThan(RUNS * 3);
  },
  RUNS * 10_000,
);
