import fc from 'fast-check';
import { coverageOf } from '../../src/approvals/coverage.ts';
import { linesOf, normalize } from '../../src/core/text.ts';
import { outlineOf } from '../../src/markdown/outline.ts';
import { exactChangesIn } from '../../src/proposals/body.ts';
import { Lines, isMade } from '../../src/proposals/conflicts/exact.ts';
import { withChange } from '../../src/proposals/edit-text.ts';
import { native } from '../../src/proposals/formats/native/index.ts';
import { draftOf } from '../../src/proposals/from-edits.ts';
import { parseHeader } from '../../src/proposals/header.ts';
import { proposalText } from '../../src/proposals/template.ts';
import { diffLines } from '../../src/proposals/write-diff.ts';

const SEEDED = { seed: 1701, numRuns: Number(process.env.PROPERTY_RUNS ?? 400) };
const PATH = 'AGENTS.md';
const version = (text) => (text === undefined ? undefined : { text, executable: false });
const indexed = (text) => new Lines(linesOf(normalize(text ?? '')));

/** The proposal for an edit, written out and read again. */
function proposalFor(before, after, summary) {
  const given = { slug: 'a', created: '2027-01-01', dependencies: [], summary };
  const text = normalize(
    proposalText(draftOf([{ path: PATH, before: version(before), after: version(after) }], given)),
  );
  const header = parseHeader(text);
  return { format: native, ...header, ...exactChangesIn(outlineOf(text), header.targets) };
}

function expectToApply(before, after, summary) {
  const proposal = proposalFor(before, after, summary);
  expect([proposal.exact.length, proposal.strayDiff]).toEqual([1, undefined]);
  const [change] = proposal.exact;
  expect(withChange(before ?? '', change)).toBe(after);
  const state = (text) => ({ exists: text !== undefined, executable: false, lines: indexed(text) });
  expect([isMade(change, state(before), false), isMade(change, state(after), true)]).toEqual([false, true]);
  const edit = { path: PATH, action: 'edited', before: indexed(before).lines, after: indexed(after).lines };
  expect(coverageOf(edit, [proposal], { isNamed: () => false, sectionsOf: () => [] }).by).toBe('exact');
}

const AWKWARD = ['', ' ', 'a ', '```', '````diff', '~~~', '@@', '-- a', '++ b', '---', '# H', '<!--', '-->', '- a'];
const MORE = ['\\ No newline at end of file', 'new mode 100755', '## Rationale', '> q', '\tx', '<pre>', '='];

/** A text of few distinct lines, and that text after some splices. */
const edited = (line, size) =>
  fc.record({
    lines: fc.array(line, { maxLength: size, size: 'max' }),
    splices: fc.array(fc.tuple(fc.nat(), fc.nat(3), fc.array(line, { maxLength: 3 })), { minLength: 1, maxLength: 6 }),
    ends: fc.tuple(fc.boolean(), fc.boolean()),
    eol: fc.constantFrom('\n', '\n', '\r\n'),
    mark: fc.constantFrom('', '', '\uFEFF'),
  });

function holdsFor({ lines, splices, ends, eol, mark }) {
  const changed = splices.reduce((all, [at, gone, add]) => all.toSpliced(at % (all.length + 1), gone, ...add), lines);
  // A file with one line at most does not show its line ends.
  const end = lines.length > 1 ? eol : '\n';
  const [before, after] = [lines, changed].map(
    (own, index) => mark + own.join(end) + (own.length > 0 && (ends[index] || own.at(-1) === '') ? end : ''),
  );
  fc.pre(lines.join('\n') !== changed.join('\n'));
  expectToApply(before, after);
}

test.each([
  ['one line, repeated', fc.constant('a'), 80],
  ['two lines, repeated', fc.constantFrom('a', 'b'), 200],
  ['mostly blank lines', fc.constantFrom('', '', '', 'a'), 40],
  ['lines that mean something in Markdown or in a diff', fc.constantFrom('a', ...AWKWARD, ...MORE), 20],
])('the exact change applies, and covers its edit, in a file of %s', (_, line, size) => {
  fc.assert(fc.property(edited(line, size), holdsFor), SEEDED);
});

test('a new file is held whole, whatever the summary says', () => {
  const lines = fc.array(fc.constantFrom('a', '## Proposed Changes', ...AWKWARD, ...MORE), { maxLength: 8 });
  fc.assert(
    fc.property(lines, lines, (own, summary) => expectToApply(undefined, own.join('\n'), summary.join('\n'))),
    SEEDED,
  );
});

test('the index of runs finds what a plain search does', () => {
  const word = fc.array(fc.constantFrom('a', 'b'), { minLength: 100, maxLength: 300 });
  fc.assert(
    fc.property(word, fc.nat(99), fc.integer({ min: 1, max: 40 }), (lines, from, length) => {
      const run = lines.slice(from, from + length);
      const starts = [...lines.keys()].filter((at) => run.every((line, offset) => lines[at + offset] === line));
      expect(new Lines(lines).find(run)).toEqual(starts.slice(0, 2));
    }),
    SEEDED,
  );
});

test('a hunk has the nearest line with text on each side, and no more than it needs', () => {
  const before = '# A\n\none\ntwo\n\n# B\n\nthree\nfour\n';
  expect(diffLines(version(before), version(before.replace('two\n', 'two\nnew\n')))).toEqual([
    '@@ -4,3 +4,4 @@',
    ' two',
    '+new',
    ' ',
    ' # B',
  ]);
});
