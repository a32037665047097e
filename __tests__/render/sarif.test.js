import fs from 'node:fs';
import { createRequire } from 'node:module';
import { pathToFileURL } from 'node:url';
import { lineHashes } from '../../src/render/line-hash.ts';
import { renderSarif } from '../../src/render/sarif.ts';
import { ROOT, Repo } from '../support/repo.js';
import { PLAN, adopted, documentText, planWith, proposal } from '../support/samples.js';

// The package's matcher needs a module that it does not declare. Its schema, and its ajv for draft 4, work without.
const require = createRequire(createRequire(import.meta.url).resolve('@microsoft/jest-sarif'));
const ajv = new (require('ajv'))({ schemaId: 'auto', allErrors: true, format: 'full' });
ajv.addMetaSchema(require('ajv/lib/refs/json-schema-draft-04.json'));
const validate = ajv.compile(require('./schemas/sarif-2.1.0-rtm.5.json'));
const faultsIn = (log) => (validate(log) ? [] : validate.errors.map(({ dataPath }) => dataPath));

const FAULTY = documentText({ contract: '## Judgment Contracts\n\nEverybody does their best.\n' });

function sarif(repo, ...args) {
  const { stdout, status } = repo.run([...args, '--format', 'sarif']);
  const log = JSON.parse(stdout);
  expect(faultsIn(log)).toEqual([]);
  return { ...log.runs[0], status };
}
const placeOf = ({ locations }) => locations[0].physicalLocation;

test('the schema refuses a log that is wrong', () => {
  const results = [{ level: 'notice', message: { text: 'A' } }];
  const log = { version: '2.1.0', runs: [{ tool: { driver: { name: 'x' } }, results }] };
  expect(faultsIn(log)).toEqual(['.runs[0].results[0].level']);
});

test('check gives each finding as a result, with its rule, level, places and fingerprint', () => {
  const repo = Repo.with({ ...adopted(), ...proposal('keep') }).branch('work', {
    ...proposal('장바구니 #1', { targets: [`${PLAN} # (remove)`] }),
    ...planWith('Coupons', 'Vouchers'),
  });
  const { findings } = repo.json('check');
  const { results, tool, status } = sarif(repo, 'check');
  expect(status).toBe(1);
  expect(new Set(results.map(({ level }) => level))).toEqual(new Set(['error', 'warning']));
  expect(results).toHaveLength(findings.length);
  results.forEach((result, index) => {
    const { rule, fingerprint, path, line, fix, related } = findings[index];
    expect(tool.driver.rules[result.ruleIndex]).toMatchObject({
      id: rule,
      help: { markdown: fs.readFileSync(`${ROOT}/rules/${rule}/README.md`, 'utf8') },
    });
    expect(result).toMatchObject({ ruleId: rule, partialFingerprints: { 'governance/v1': fingerprint } });
    expect(result.message.text).toContain(fix);
    expect(result.relatedLocations).toHaveLength(related.length);
    expect(placeOf(result).artifactLocation.uri).toMatch(/^[\w./%-]+$/);
    expect(decodeURIComponent(placeOf(result).artifactLocation.uri)).toBe(path);
    expect(placeOf(result).region.startLine).toBe(line ?? 1);
  });
});

test('a fingerprint stays when its line moves, and a notice is a note', () => {
  const repo = Repo.with({ 'GOVERNANCE.md': FAULTY });
  const before = sarif(repo, 'lint').results;
  const after = sarif(repo.write({ 'GOVERNANCE.md': `# Rules\n\n${FAULTY}` }), 'lint').results;
  expect(before.at(-1)).toMatchObject({ ruleId: 'snapshot-gap', level: 'note' });
  expect(placeOf(after[0]).region.startLine).toBe(placeOf(before[0]).region.startLine + 2);
  expect(after.map((result) => result.partialFingerprints)).toEqual(before.map((result) => result.partialFingerprints));
});

test('each result has a line hash for code scanning, and no two of one rule share it', () => {
  const repo = Repo.with({ ...adopted(), 'docs/GOVERNANCE.md': FAULTY }).branch('work', { [PLAN]: null });
  const [first] = sarif(repo, 'lint', '-C', 'docs', 'GOVERNANCE.md').results;
  const hashOf = ({ partialFingerprints }) => partialFingerprints.primaryLocationLineHash;
  expect(hashOf(first)).toBe(lineHashes(FAULTY, 99)[placeOf(first).region.startLine - 1]);
  const [deleted] = sarif(repo, 'check').results;
  expect(hashOf(deleted)).toBe(`${deleted.partialFingerprints['governance/v1']}:1`);

  const finding = (rule, fingerprint) => ({ rule, fingerprint, path: 'a.md', related: [], message: '', fix: '' });
  const findings = [finding('a', '1'), finding('b', '2'), finding('a', '3')];
  const log = JSON.parse(renderSarif({ findings }, { name: 'tool', version: '1', rules: [] }, () => 'Text\n'));
  const [line] = lineHashes('Text\n', 1);
  expect(log.runs[0].results.map(hashOf)).toEqual([line, line, '3:1']);
});

test('a line hash ignores spaces and the kind of line end, and counts repeats', () => {
  const hashes = ['1755b9744b48893:1', '84450b39c73b3457:1', '25da7953cc6dfe29:1', 'c129715d7a2bc9a3:1'];
  expect(lineHashes('# Plan\n\n- Café\n', 9)).toEqual(hashes);
  expect(lineHashes('#  Plan\t\r\n\r - Café\r\n', 2)).toEqual(hashes.slice(0, 2));
  const [first, second] = lineHashes('Again\n'.repeat(30), 2);
  expect(second).toBe(first.replace(':1', ':2'));
});

test('a clean check is a valid log with no results', () => {
  expect(sarif(Repo.with(adopted()), 'check')).toMatchObject({ status: 0, results: [] });
});

test('a file outside the repository gets an absolute address', () => {
  const file = new Repo().write({ 'our rules.md': FAULTY }).path('our rules.md');
  const [result] = sarif(Repo.with(), 'lint', file).results;
  expect(placeOf(result).artifactLocation).toEqual({ uri: pathToFileURL(file).href });
});

test('text from a file makes no link and no placeholder', () => {
  const finding = { rule: 'a', severity: 'error', path: 'a.md', related: [], message: '[go](1) {0}', fix: 'Fix it.' };
  const log = JSON.parse(renderSarif({ findings: [finding] }, { name: 'tool', version: '1', rules: [] }, () => ''));
  expect(log.runs[0].results[0].message.text).toBe('\\[go\\](1) {{0}}\nFix it.');
});
