import { POLICY, call, passes, refuses, shell, write } from '../guard/support.js';
import { Repo } from '../support/repo.js';
import { lines, withRule } from './support.js';

/** The first call fills the guard's cache, so that the others take the quick look. */
async function guarded(rule, files, branch = 'work') {
  const repo = Repo.with({ [POLICY]: withRule(rule), '.gitignore': '.env\n*.log\nvendor/\nkeys/\n', ...files });
  if (branch !== 'main') repo.branch(branch);
  await shell(repo, 'touch first.log');
  return repo;
}

test('a file that git ignores is guarded, whatever is done to it', async () => {
  const repo = await guarded("{ forbid: { paths: ['**/.env*', keys/live], by: agent } }", { 'app/a.ts': '1\n' });
  await refuses(write(repo, '.env'), /\.env: This change touches \.env and is by an agent/);
  repo.write({ 'app/.env': 'A=1\n', 'vendor/lib/.env.sample': 'A=\n', 'keys/live/a': '1\n', 'keys/old/a': '1\n' });
  for (const command of ['rm app/.env', 'make > app/.env', 'rm -r app'])
    await refuses(shell(repo, command), /app\/\.env/);
  for (const command of ['rm -r keys', 'rm -r keys/live']) await refuses(shell(repo, command), /keys\/live\/a/);
  await passes(shell(repo, 'rm -rf vendor keys/old'));
  await passes(write(repo, 'a.ts'));
});

test('a line is refused when it is new, and not when it is left, moved with its file or taken out', async () => {
  const repo = await guarded('{ forbid: { paths: test, content: only } }', {
    'test/a.ts': 'only\n',
    'notes.md': 'only notes\n',
  });
  await refuses(write(repo, 'test/a.ts', 'only\nb\nonly\n'), /test\/a\.ts:3: /);
  await passes(write(repo, 'test/a.ts', 'only\nb\n'));
  await passes(shell(repo, 'mv test/a.ts test/b.ts'));
  await refuses(shell(repo, 'mv notes.md test/b.ts'), /test\/b\.ts:1: /);
  repo.write({ 'test/a.ts': 'only\nonly 1\nonly 2\n' });
  await passes(write(repo, 'test/a.ts', 'only\nmended\nonly 2\n'));
});

test('the known words of a shell write count, though its result cannot be told', async () => {
  const repo = await guarded(String.raw`{ forbid: { content: ['\.only\(', '^debug$', '[^ -~]'] } }`, {
    'a.ts': 'it.only(\nit(\n',
  });
  const refused = [
    'echo "it.only($(date)" > a.ts',
    'cat > b.ts <<E\n$(date)\ndebug\nE',
    "sed -i 's/it(/it.only(/' a.ts",
    "perl -pi -e 's|it\\(|it\\.only\\(|' a.ts",
    "sed 's/it(/it.only(/' a.ts > b.ts",
  ];
  const passed = [
    "sed '/it.only(/d' a.ts > b.ts",
    "awk '!/it.only(/' a.ts | sort >> b.ts",
    "sed -i 's/it.only(/it(/' a.ts",
    "sed -i '/it.only(/d' a.ts",
    "sed -i 's/it/debug/' a.ts",
    'echo "debug$(date)" >> a.ts',
    'cat > a.ts <<E\nit.only(\n$(date)\nE',
    'make > a.ts',
  ];
  for (const command of refused) await refuses(shell(repo, command), /[ab]\.ts: This change adds a line/);
  for (const command of passed) await passes(shell(repo, command));
});

test("a notebook's cell is refused for a new line, and not for one that it keeps", async () => {
  const notebook = JSON.stringify({ cells: [{ id: 'a', source: ['debug("old")\n', 'run()'] }] }, null, 1);
  const repo = await guarded('{ forbid: { content: debug } }', { 'a.ipynb': notebook });
  const editCell = (new_source, edit_mode) =>
    call(repo, 'NotebookEdit', { notebook_path: repo.path('a.ipynb'), cell_id: 'a', new_source, edit_mode });
  await refuses(editCell('run()\ndebug("new")'), /a\.ipynb: This change adds a line/);
  await passes(editCell('debug("old")\nwalk()'));
  await passes(editCell('debug("new")', 'delete'));
});

test('an agent may take back what the branch did', async () => {
  const repo = await guarded('{ forbid: { paths: db } }', { 'db/a.sql': 'old\n' });
  repo.commit({ 'db/a.sql': 'new\n', 'db/b.sql': 'new\n' });
  await passes(shell(repo, 'echo old > db/a.sql; rm db/b.sql'));
  await refuses(shell(repo, 'rm db/a.sql'), /Leave db\/a\.sql as on the base/);
});

test('a limit counts the whole branch, and stops only a write that goes further', async () => {
  const repo = await guarded('{ forbid: [{ lines_over: 20 }, { files_over: 3 }] }');
  await passes(write(repo.commit({ 'a.ts': lines(8) }), 'b.ts', lines(8)));
  repo.write({ 'b.ts': lines(8) });
  await refuses(write(repo, 'c.ts', lines(5)), /edits 21 lines/);
  await refuses(shell(repo, 'touch c d'), /edits 4 files/);
  await passes(write(repo, 'build.log', lines(50)));
  await passes(write(repo.write({ 'a.ts': lines(30) }), 'a.ts', lines(29)));
  for (const command of ["sed -i '5,$d' a.ts", "sed -i 's/1/one/' a.ts"]) await passes(shell(repo, command));
  await refuses(shell(repo, 'echo "more $(date)" >> a.ts'), /edits \d+ lines/);
});

test('what may yet be met is advice, given once, and "require" waits for the push', async () => {
  const repo = await guarded('{ forbid: { paths: db }, unless: { approval: dba }, require: { paths: test } }');
  expect(await passes(write(repo, 'db/a.sql'))).toContain('will need an approval');
  expect(await passes(write(repo, 'db/b.sql'))).toBe('');
});

test('a rule about the branch holds for every write there that can land', async () => {
  const repo = await guarded('{ forbid: { branch: main, by: agent } }', {}, 'main');
  await refuses(write(repo, 'a'), /is on the branch main/);
  await passes(write(repo, 'build.log'));
  await passes(write(repo.branch('work'), 'a'));
});

test('a named agent writes within its paths, the initiatives and what git ignores', async () => {
  const repo = await guarded('{ require: { draft: false } }', {
    'GOVERNANCE.md': '---\nagents: { triage: { paths: [support] } }\n---\n',
    'billing/old.ts': '1\n',
  });
  const as = (name) => ({ env: { GOVERNANCE_AGENT: name } });
  await refuses(write(repo, 'billing/a.ts', 'x\n', as('triage')), /gives it only "support"\. \(outside-authority\)/);
  await refuses(shell(repo, 'rm -r billing', as('triage')), /billing\/old\.ts/);
  for (const file of ['support/a.ts', 'docs/initiatives/a/plan.md', 'build.log'])
    await passes(write(repo, file, 'x\n', as('triage')));
  await passes(write(repo, 'billing/a.ts', 'x\n', as('other')));
});
