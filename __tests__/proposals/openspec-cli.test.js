// Compares our findings with OpenSpec's own `archive`. GOVERNANCE_TEST_OPENSPEC is the folder of the installed
// @fission-ai/openspec package. GOVERNANCE_TEST_SEED and GOVERNANCE_TEST_RUNS ask for other cases, or more.
import path from 'node:path';
import fc from 'fast-check';
import { SEEDED, review } from '../support/engine.js';
import { Repo, tempDir } from '../support/repo.js';
import { projects } from './openspec-cases.js';

const { GOVERNANCE_TEST_OPENSPEC: PACKAGE, GOVERNANCE_TEST_SEED: SEED, GOVERNANCE_TEST_RUNS: RUNS } = process.env;
const OFFLINE = { OPENSPEC_TELEMETRY: '0', DO_NOT_TRACK: '1', OPENSPEC_NO_UPDATE_CHECK: '1' };

/** Runs the command's own code for every project in one process, since starting it takes half a second. */
const ARCHIVE_EACH = `
  const [module, ...folders] = process.argv.slice(1);
  const { ArchiveCommand } = await import(module);
  const [print, results] = [console.log, []];
  console.log = (json) => results.push(JSON.parse(json));
  for (const folder of folders) {
    process.chdir(folder);
    await new ArchiveCommand().execute('a', { yes: true, json: true });
  }
  print(JSON.stringify(results));`;

(PACKAGE ? describe : describe.skip)('beside the real OpenSpec (skipped without GOVERNANCE_TEST_OPENSPEC)', () => {
  const cases = fc.sample(projects, { seed: Number(SEED ?? SEEDED.seed), numRuns: Number(RUNS ?? 400) });
  const folderOf = (index) => `p${index}`;
  const files = Object.fromEntries(
    cases.flatMap((own, index) => Object.entries(own).map(([file, text]) => [`${folderOf(index)}/${file}`, text])),
  );

  test('we warn exactly when it refuses to archive, and advise accordingly', async () => {
    const repo = Repo.with(files);
    const { findings, proposals } = await review(repo);
    const script = ['--input-type=module', '--eval', ARCHIVE_EACH, path.join(PACKAGE, 'dist/core/archive.js')];
    const folders = cases.map((_, index) => repo.path(folderOf(index)));
    const real = JSON.parse(repo.spawn(process.execPath, [...script, ...folders], { env: OFFLINE, timeout: 0 }).stdout);

    const disagreements = cases.flatMap((project, index) => {
      const warnings = findings.filter(
        (one) => one.path.startsWith(`${folderOf(index)}/`) && one.severity !== 'notice',
      );
      const { recommendation } = proposals.find(({ slug }) => slug === `${folderOf(index)}/a`);
      const refused = real[index].archive === null;
      const agrees = warnings.length > 0 === refused && recommendation === (refused ? 'refresh' : 'approve');
      return agrees ? [] : { project, warnings, recommendation, real: real[index] };
    });
    expect(disagreements.slice(0, 3)).toEqual([]);
    const share = real.filter(({ archive }) => archive === null).length / cases.length;
    expect(share).toBeGreaterThan(0.25);
    expect(share).toBeLessThan(0.75);

    // The command line gives what its code gave.
    for (const refused of [true, false]) {
      const project = cases[real.findIndex(({ archive }) => (archive === null) === refused)];
      const command = [path.join(PACKAGE, 'bin/openspec.js'), 'archive', 'a', '--yes'];
      const { status } = new Repo(tempDir()).write(project).spawn(process.execPath, command, { env: OFFLINE });
      expect(status).toBe(refused ? 1 : 0);
    }
  }, 600_000);
});
