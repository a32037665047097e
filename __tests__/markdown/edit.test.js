import fc from 'fast-check';
import { setValue } from '../../src/markdown/edit.ts';
import { parseMetadata } from '../../src/markdown/metadata.ts';
import { dataOf } from '../../src/markdown/yaml-node.ts';
import { SEEDED } from '../support/engine.js';

const read = (text) => dataOf(parseMetadata(text).metadata);

test("setting a proposal's status changes no other byte", () => {
  const others = [
    'version: 0.10',
    'created: 2026-01-02',
    'slug: no',
    '# status: pending',
    'note: "status: pending"',
    'list:\n  - a   # why\n  - 2024',
    '',
    `title: ${'한글'.normalize('NFD')} 🙂`,
    'text: |\n  status: pending',
  ];
  const spellings = [
    'status: @',
    'status:   @   # by the reviewer',
    'status: "@"',
    "status: '@' #c",
    '"status": @',
    'Status: @',
    'status:\n  @',
  ];
  fc.assert(
    fc.property(
      fc.shuffledSubarray(others),
      fc.nat(9),
      fc.constantFrom(...spellings),
      fc.constantFrom('\n', '\r\n', '\r'),
      fc.constantFrom('', '\uFEFF', '\n'),
      fc.string(),
      (lines, at, spelling, eol, start, body) => {
        const file = (status) =>
          `${start}---\n${lines.toSpliced(at, 0, spelling.replace('@', status)).join('\n')}\n---\nstatus: pending\n`.replaceAll(
            '\n',
            eol,
          ) + body;
        expect(setValue(file('pending'), ['status'], 'approved')).toBe(file('approved'));
      },
    ),
    SEEDED,
  );
});

test('any text is read back as that text', () => {
  fc.assert(
    fc.property(
      fc.string({ unit: 'grapheme', minLength: 1 }).filter((text) => text.trim()),
      (value) => {
        expect(read(setValue('---\na: 1\n---\n', ['snapshot', value], value))).toEqual({
          a: '1',
          snapshot: { [value]: value },
        });
      },
    ),
    SEEDED,
  );
});

test.each([
  ['# Title\r\n', ['status'], '---\r\nstatus: new\r\n---\r\n# Title\r\n'],
  ['---\nstatus: # later\n---\n', ['status'], '---\nstatus: new # later\n---\n'],
  ['---\n  a: 1\n---\n', ['status'], '---\n  a: 1\n  status: new\n---\n'],
  [
    '---\nsnapshot:\n    a: b # kept\nz: 1\n---\n',
    ['snapshot', 'c'],
    '---\nsnapshot:\n    a: b # kept\n    c: new\nz: 1\n---\n',
  ],
  ['---\nsnapshot: {}\n---\n', ['snapshot', 'c'], '---\nsnapshot: { c: new }\n---\n'],
])('a value that is absent from %j is added', (text, keys, expected) => {
  expect(setValue(text, keys, 'new')).toBe(expected);
});

test.each([
  ['---\nfirst: &s pending\nstatus: *s\n---\n', ['status']],
  ['---\nsnapshot: taken in May\n---\n', ['snapshot', 'a']],
])('an edit of %j that would change something else is refused', (text, keys) => {
  expect(() => setValue(text, keys, 'new')).toThrow('cannot be edited safely');
});
