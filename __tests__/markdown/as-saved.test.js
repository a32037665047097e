import fc from 'fast-check';
import { parseConvention } from '../../src/context/parse.ts';
import { normalize } from '../../src/core/text.ts';
import { setValue } from '../../src/markdown/edit.ts';
import { outlineOf } from '../../src/markdown/outline.ts';
import { sectionsNamed } from '../../src/markdown/sections.ts';
import { exactChangesIn } from '../../src/proposals/body.ts';
import { parseHeader } from '../../src/proposals/header.ts';
import { SEEDED, lint } from '../support/engine.js';
import { Repo, summary } from '../support/repo.js';
import { PLAN, PLAN_TEXT, adopted, documentText, fileOf, proposalText, replacing } from '../support/samples.js';

const PROPOSAL = proposalText({ targets: [`${PLAN}#Now`], diff: replacing('Coupons', 'Vouchers') });

/** What a proposal and its target look like after the whole of its life, and what a check then says. */
function lifeOf(saved) {
  const repo = Repo.with({ ...adopted(), [PLAN]: saved(PLAN_TEXT.trimEnd()), [fileOf('a')]: saved(PROPOSAL) });
  const run = (command) => expect(repo.run([command, 'a'])).toMatchObject({ status: 0 });
  ['refresh', 'approve'].forEach(run);
  repo.commit().branch('work');
  run('apply');
  return { files: [repo.read(PLAN), repo.read(fileOf('a'))], findings: summary(repo.json('check', '--all')) };
}

test.each([
  ['CR line ends', (text) => text.replaceAll('\n', '\r')],
  ['CRLF line ends', (text) => text.replaceAll('\n', '\r\n')],
  [
    'references in headings',
    (text) => text.replace('Proposed Changes', 'Proposed&#32;Ch&#x61;nges').replace('### docs/', '### docs&sol;'),
  ],
])('a proposal with %s lands as the clean one, and stays as it was saved', (_, saved) => {
  const clean = lifeOf((text) => text);
  expect(lifeOf(saved)).toEqual({ files: clean.files.map(saved), findings: clean.findings });
});

test('a pin is replaced under a key that was saved decomposed', () => {
  const text = (pin) => `---\nsnapshot:\n  ${'é.md'.normalize('NFD')}: ${pin}\n---\n`;
  expect(setValue(text('old'), ['snapshot', 'é.md'], 'new')).toBe(text('new'));
});

test("any characters of GOVERNANCE.md's headings may be references", async () => {
  const clean = summary(await lint(documentText()));
  const reference = (character, form) =>
    [character, `&#${character.codePointAt(0)};`, `&#x${character.codePointAt(0).toString(16)};`][form];
  await fc.assert(
    fc.asyncProperty(fc.infiniteStream(fc.nat(2)), async (forms) => {
      const text = documentText().replace(/(?<=^#+ .*)./gm, (character) => reference(character, forms.next().value));
      expect(summary(await lint(text))).toEqual(clean);
    }),
    { ...SEEDED, numRuns: 20 },
  );
});

test.each([
  ['Q&amp;A', 'Q&A'],
  ['Caf&eacute;&nbsp;menu&#10;', 'Café menu'],
  ['&amp;amp;', '&amp;'],
  ['`&amp;` \\&amp; &unknown; R&D', '`&amp;` \\&amp; &unknown; R&D'],
])('the heading %s is found under its title, and as it is written', (written, title) => {
  const { sections } = outlineOf(`# ${written}\n`);
  expect([sections[0].title, sectionsNamed(sections, title), sectionsNamed(sections, written)]).toEqual([
    title,
    sections,
    sections,
  ]);
});

test('a reference changes no stored pin', () => {
  const { sections } = outlineOf('# Q&amp;A\n\nOne.\n\n# Q&A\n\nTwo.\n');
  expect(['Q&amp;A', 'Q&A'].map((name) => sectionsNamed(sections, name).map(({ hash }) => hash))).toEqual([
    ['f709858214ac9b44'],
    ['aff3e8d5491400d1'],
  ]);
});

// Each of these took minutes while its time grew with the square of the run.
describe('a very long run', () => {
  const run = (unit) => unit.repeat(900_000 / unit.length);

  test.each([`a${run(' ')}b`, `a (new${run(' ')}b`, `a.md#b${run(' ')}c`])('%#: in a target is refused', (target) => {
    const { targets, badTargets } = parseHeader(proposalText({ targets: [target] }));
    expect([targets, badTargets[0].message]).toEqual([[], expect.stringContaining('limit of 4096 characters')]);
  });

  test('after a target is no part of it', () => {
    expect(parseHeader(`---\ntargets: ["a.md"${run(' ')}]\n---\n`).targets).toMatchObject([{ path: 'a.md' }]);
  });

  test.each([')', '`', '\u0301\u0323'])('of %j in a heading and a line hides no exact change', (unit) => {
    const text = normalize(`${PROPOSAL.replace('#Now\n\n', `#Now ${run(unit)}x\n\n`)}\n${run(unit)}x\`\n`);
    expect(exactChangesIn(outlineOf(text), parseHeader(text).targets).exact).toMatchObject([{ path: PLAN }]);
  });

  test("in a convention file's globs is read", () => {
    expect(parseConvention(`---\nglobs: a,${run(' ')}b # why\n---\n`).globs).toEqual(['a', 'b']);
  });
});
