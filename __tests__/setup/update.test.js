// `init --update` on what version 0.1.0 wrote.
import fs from 'node:fs';
import { load } from 'js-yaml';
import { CLI, Repo } from '../support/repo.js';
import { PROVEN, REFUSED, hookStates, init, problems, push, script, withDirectEdit } from './support.js';

const WRITTEN = JSON.parse(fs.readFileSync(new URL('written-by-0.1.0.json', import.meta.url), 'utf8'));
const [POLICY, MAIN, FORKS] = ['governance.yml', 'workflows/governance.yml', 'workflows/governance-forks.yml'].map(
  (file) => `.github/${file}`,
);
const toolFolder = (repo) => fs.readdirSync(repo.path('.github/governance')).sort();
const edit = (repo, file, ...replacements) =>
  repo.write({ [file]: replacements.reduce((text, [from, to]) => text.replace(from, () => to), repo.read(file)) });

function released() {
  const repo = Repo.with({ 'GOVERNANCE.md': '# Ours\n' });
  for (const [file, lines] of Object.entries(WRITTEN)) repo.write({ [file]: lines.join('\n') });
  for (const hook of ['pre-commit', 'pre-push']) fs.chmodSync(repo.path(`.git/hooks/${hook}`), 0o755);
  repo.write({ '.git/hooks/governance-run': repo.read('.github/governance/run') });
  repo.git('config', 'governance.cli', CLI);
  return repo.commit();
}

test('gives the set-up that a new repository gets', () => {
  const [repo, fresh] = [released(), Repo.with()];
  expect(hookStates(repo)).toEqual(PROVEN);
  expect(problems(repo).join()).not.toMatch(/launcher/);
  init(repo, '--update');
  init(fresh);
  expect(toolFolder(repo)).toEqual(toolFolder(fresh));
  for (const file of [
    ...toolFolder(fresh)
      .filter((name) => name !== '.gitattributes')
      .map((name) => `.github/governance/${name}`),
    '.git/hooks/pre-push',
  ])
    expect(repo.read(file) === fresh.read(file) || file).toBe(true);
  for (const file of [POLICY, MAIN, FORKS]) expect(load(repo.read(file))).toEqual(load(fresh.read(file)));
  expect(repo.read(POLICY)).not.toContain('$schema');
  expect(init(repo, '--update')).toMatch(/^Nothing to change/);
  expect([problems(withDirectEdit(repo)), push(repo)]).toMatchObject([[], REFUSED]);
});

test("keeps the team's edits, and gives the workflow for forks the same name, runner and inputs", () => {
  const repo = released();
  const inputs = '\n        with:\n          github-token: ${{ secrets.TEAMS }} # reads teams';
  edit(
    repo,
    MAIN,
    ['name: Governance', "name: 'Gate: all'"],
    ['ubuntu-latest', '[self-hosted, linux]'],
    ['[opened,', '[assigned, opened,'],
    ['uses: ./.github/governance', `uses: ./.github/governance${inputs}`],
  );
  edit(repo, POLICY, ['shared: []', '# Ours\nshared: [README.md]']);
  edit(repo, '.github/governance/.gitattributes', ['\n', '\n*.png binary\n']);
  edit(repo, '.git/hooks/pre-commit', [/$/, 'echo Theirs\n']);
  init(repo.commit(), '--update');

  const [main, forks] = [MAIN, FORKS].map((file) => load(repo.read(file)));
  expect(main.on.pull_request.types).toEqual(expect.arrayContaining(['assigned', 'edited', 'labeled']));
  expect(forks.on.workflow_run.workflows).toEqual(['Gate: all']);
  for (const { jobs } of [main, forks])
    expect([jobs.review['runs-on'], jobs.review.steps.at(-1)]).toEqual([
      ['self-hosted', 'linux'],
      { if: '${{ !cancelled() }}', uses: './.github/governance', with: { 'github-token': '${{ secrets.TEAMS }}' } },
    ]);
  expect(repo.read(POLICY)).toContain('# Ours\nshared: [README.md]');
  expect(repo.read('.github/governance/.gitattributes')).toContain('*.png binary');
  expect([repo.read('GOVERNANCE.md'), repo.read('.git/hooks/pre-commit')]).toEqual([
    '# Ours\n',
    expect.stringMatching(/Theirs/),
  ]);

  edit(repo, MAIN, ['Gate: all', 'Renamed']);
  expect(problems(repo)).toContainEqual(expect.stringMatching(/forks get no status.*workflows: \["Renamed"\]/));
});

test('with --action removes the copy of the Action', () => {
  const repo = released();
  init(repo, '--update', '--action', 'acme/reviewer@v2');
  expect(toolFolder(repo)).toEqual(['.gitattributes', 'ruleset.json', 'run']);
  for (const file of [MAIN, FORKS]) expect(repo.read(file)).toContain('uses: acme/reviewer@v2\n');
  expect(repo.read(POLICY)).toMatch(/^# yaml-language-server: \$schema=https:.*acme\/reviewer\/v2\/schemas/);
});

test('without --update, the old copy of the Action is not mixed with the new', () => {
  const repo = released();
  init(repo);
  expect(toolFolder(repo).filter((name) => name.endsWith('.minified'))).toEqual([]);
  expect(repo.git('diff', '--name-only')).toBe('');
});

test("gives back its name to a hook of the team's that 0.1.0 renamed", () => {
  const repo = script(released(), 'scripts/hook', '#!/bin/sh\ncase ${0##*/} in pre-commit) echo Theirs ;; esac\n');
  fs.symlinkSync('../../scripts/hook', repo.path('.git/hooks/pre-commit.local'));
  const chain = '[ ! -x "${0%/*}"/pre-commit.local ] || exec "${0%/*}"/pre-commit.local "$@"\n';
  edit(repo, '.git/hooks/pre-commit', [/$/, chain]);
  expect(hookStates(repo).join()).toMatch(/runs under another name/);
  init(repo, '--update');
  expect(repo.spawn('git', ['commit', '--allow-empty', '-m', 'Work']).stderr).toContain('Theirs');
  expect(hookStates(repo)).toEqual(PROVEN);
});

test('with --action finds a use of the copy that has a comment after it', () => {
  const deploy = '.github/workflows/deploy.yml';
  const steps = 'on: push\njobs:\n  a:\n    steps:\n      - uses: ./.github/governance # the gate\n';
  const repo = released().commit({ [deploy]: steps });
  init(repo, '--update', '--action', 'acme/reviewer@v2');
  expect(repo.read(deploy)).toContain('uses: acme/reviewer@v2 # the gate');
});

test('says so if the dependency has moved on from the Action that the workflows run', () => {
  const dependingOn = (ref) => ({
    'package.json': JSON.stringify({ devDependencies: { 'governance-reviewer': `github:acme/reviewer#${ref}` } }),
  });
  const repo = Repo.with(dependingOn('v1'));
  init(repo);
  expect(init(repo, '--update')).not.toMatch(/another version/);
  expect(init(repo.write(dependingOn('v2')), '--update')).toMatch(/@v1, .*init --update --action acme\/reviewer@v2/);
  init(repo, '--update', '--action', 'acme/reviewer@v2');
  expect(init(repo, '--update')).not.toMatch(/another version/);
  expect(repo.read('.github/workflows/governance-forks.yml')).toContain('acme/reviewer@v2');
});
