import fs from 'node:fs';
import Ajv from 'ajv';
import fc from 'fast-check';
import { CORE_SCHEMA, load, mergeTag } from 'js-yaml';
import { KEYS } from '../../src/check/team-rules/conditions.ts';
import { rulesAt } from '../../src/check/team-rules/describe.ts';
import { Unreadable } from '../../src/core/problem.ts';
import { parsePolicy } from '../../src/policy/parse.ts';
import { withKnownRules } from '../../src/policy/parsed.ts';
import { NeedsEngine } from '../../src/policy/rules/patterns.ts';
import { pageOf } from '../../src/render/rule-page.ts';
import { SEEDED } from '../support/engine.js';
import { ROOT } from '../support/repo.js';
import { compile, compose, policyOf, withRule } from './support.js';

const ruleOf = (rule) => policyOf(withRule(rule)).teamRules[0];

test('anchors, merge keys and nested lists serve as named sets', () => {
  const { teamRules, settings } = compose(`
rules:
  direct-edit: warning
  first: &first
    severity: Notice
    when: { paths: &api [src/api, /openapi.yml] }
    require: { approval: person }
  second:
    <<: *first
    when: { paths: [*api, 'docs\\api\\'] }
`);
  expect(settings.rules).toEqual({ 'direct-edit': 'warning', first: 'notice', second: 'notice' });
  expect(teamRules[1]).toEqual({
    id: 'second',
    line: 8,
    severity: 'notice',
    when: [{ paths: ['src/api', 'openapi.yml', 'docs/api'] }],
    require: [{ approval: { from: [], count: 1 } }],
  });
});

test.each([
  ['paths: src/a, src/b', { paths: ['src/a', 'src/b'] }],
  ['paths: “src/a”, “src/b”', { paths: ['src/a', 'src/b'] }],
  ['paths:\n        -src/a\n        -src/b', { paths: ['src/a', 'src/b'] }],
  ['paths: src/**.{js,ts}', { paths: ['src/**/*.{js,ts}'] }],
  ['by: Agent, dba', { by: ['agent', 'dba'] }],
  ['label: do not merge, wip', { label: ['do not merge', 'wip'] }],
  ['branch: refs/heads/release/*', { branch: ['release/*'] }],
  ['base: origin/main', { base: ['main'] }],
  ['draft: Yes', { draft: true }],
  ['title: “a, b”', { title: [{ source: 'a, b', literals: ['a, b'], plain: true }] }],
])('%j is read as meant', (typed, clause) => {
  expect(ruleOf(`\n    forbid:\n      ${typed}`).forbid).toEqual([clause]);
});

test.each([
  ['{ forbid: { pahts: a } }', 'Unknown key "pahts"', 'nearest known key is "paths"'],
  ['{ if: { paths: a }, forbid: { by: agent } }', 'Unknown key "if"', 'nearest known key is "when"'],
  ['{ paths: a, forbid: { by: agent } }', 'Unknown key "paths"', 'when: { paths'],
  ['{ forbid: { paths: a, b } }', 'Unknown key "b"', 'in brackets'],
  ['{ forbid: { paths:a } }', 'Unknown key', 'paths: a'],
  ['{ forbid: .env }', 'takes keys with values', "forbid: { paths: '.env' }"],
  ['{ forbid: {} }', 'empty condition', 'forbid: { paths'],
  ['{ forbid: [] }', 'is empty', 'forbid: { paths'],
  ['{ forbid: { paths: } }', 'has no value', 'paths: '],
  ['{ forbid: { paths: { a: b } } }', 'takes a value', 'quotes'],
  ['{ forbid: { paths: ../a } }', 'not a path inside', 'root'],
  ["{ forbid: { paths: '^src/.*\\.ts$' } }", 'regular expression', 'src/**/*'],
  ["{ forbid: { paths: 'a/{b' } }", 'without its partner', 'Pair it'],
  ["{ forbid: { paths: '*a*a*a*a*b' } }", 'past the limit', 'simpler'],
  ["{ forbid: { paths: '!a' } }", 'takes names out', "['**', '!a']"],
  ["{ forbid: { content: 'a(' } }", 'missing closing )', "'a\\('"],
  ["{ forbid: { content: 'a(?!b)' } }", 'not a valid pattern', 'unless'],
  ['{ forbid: { content: /todo/i } }', 'between slashes', "'(?i)todo'"],
  ['{ forbid: { content: "\\btodo" } }', 'control character', 'single quotes'],
  ["{ forbid: { content: 'a{1000}b{1000}c{1000}' } }", 'too large', 'smaller'],
  ["{ forbid: { content: 'catch \\{\\n\\s*\\}' } }", 'line break', 'single lines'],
  ['{ forbid: { lines_over: 1.5k } }', 'whole number', 'lines_over: 1500'],
  ["{ forbid: { lines_over: '1,000' } }", 'whole number', 'lines_over: 1000'],
  ['{ forbid: { by: agents } }', 'Unknown role "agents"', '"agent"'],
  ['{ forbid: { by: human } }', 'Unknown role', '"person"'],
  ['{ forbid: { by: empty } }', 'Nobody holds', 'empty: [<login>]'],
  ['{ require: { approval: dbaa } }', 'Unknown role "dbaa"', '"dba"'],
  ['{ require: { approval: 2 } }', 'Unknown role', 'count: 2'],
  ['{ require: { approval: { from: dba, count: 3 } } }', 'can never come', 'count: 2'],
  ['{ require: { approval: { count: 0 } } }', 'whole number of 1', 'count: 1'],
  ['{ require: { initiative: plan } }', 'approved or planned', 'initiative: planned'],
  ['{ severity: warn, forbid: { paths: a } }', 'takes error', 'severity: warning'],
  ['[{ forbid: { paths: a } }]', 'is a list', 'no dash'],
  ['{ when: { paths: a } }', 'neither', 'Add one'],
  ['{ when: { paths: src/a/** }, unless: { paths: src }, require: { draft: false } }', 'whenever "when"', 'Narrow'],
  ["{ forbid: { by: agent }, unless: { title: '.*' } }", '"unless" always holds', 'Narrow'],
  ['{ forbid: { added: a, by: agent }, unless: { paths: a } }', 'whenever "forbid"', 'Narrow'],
  ['{ when: { lines_over: 9 }, require: { lines_over: 5 } }', '"require" holds', 'Require'],
  ['{ when: { by: person }, forbid: { by: agent } }', 'no change can meet both', 'rule each other out'],
  ['{ forbid: { only: docs, paths: src } }', 'no change can meet', 'rule each other out'],
  ["{ forbid: { paths: [src/a, '!src'] } }", 'no change can meet', 'rule each other out'],
])('%s is refused', (rule, message, fix) => {
  expect(compose(withRule(rule)).problems).toEqual([
    { line: 4, message: expect.stringContaining(message), fix: expect.stringContaining(fix) },
  ]);
});

test('each mistake has its own line', () => {
  const text = `rules:
  direct-edit: { severity: warning }
  My Rule:
    forbid:
      - paths:
          - a
          - ../b
      - contnet: x
`;
  const { problems } = withKnownRules(parsePolicy(text, { compile }), [{ id: 'direct-edit' }]);
  expect(problems.map(({ line, fix }) => [line, fix.slice(0, 36)])).toEqual([
    [2, 'To set its severity, write "direct-e'],
    [3, 'Call it "my-rule".'],
    [7, "Write it from the repository's root,"],
    [8, 'The nearest known key is "content". '],
  ]);
});

test('a glob that stays in the root is doubted, as in "shared", and a branch is not', () => {
  expect(compose(withRule("{ forbid: { paths: '*.pem', branch: '*-wip' } }")).doubts).toMatchObject([
    { line: 4, fix: expect.stringContaining('**/*.pem') },
  ]);
});

test('any YAML gives rules or problems, and never a crash', () => {
  const word = fc.oneof(
    fc.constantFrom('agent', 'dba', 'src/**', '!a', '(', '', 'constructor'),
    fc.string(),
    fc.nat(),
    fc.boolean(),
    fc.constant(null),
  );
  const key = fc.constantFrom(...KEYS, 'from', 'count', 'toString', '__proto__');
  const { value } = fc.letrec((tie) => ({
    value: fc.oneof(
      { maxDepth: 3 },
      word,
      fc.array(tie('value'), { maxLength: 2 }),
      fc.dictionary(key, tie('value'), { maxKeys: 2 }),
    ),
  }));
  const condition = fc.oneof(value, fc.dictionary(key, value, { maxKeys: 2 }));
  const rule = fc.dictionary(fc.constantFrom('when', 'unless', 'forbid', 'require', 'fix', 'severity'), condition);
  fc.assert(
    fc.property(rule, (data) => {
      try {
        const { problems, teamRules } = compose(withRule(JSON.stringify(data)));
        for (const { line, message, fix } of problems)
          expect([line, message + fix]).toEqual([4, expect.not.stringMatching(/\[object|undefined/)]);
        if (problems.length === 0) expect(pageOf(teamRules[0])).toContain('# ours');
      } catch (error) {
        if (!(error instanceof Unreadable)) throw error;
      }
    }),
    { ...SEEDED, numRuns: 1000 },
  );
});

test('only a pattern that is not simple needs the engine to be parsed', () => {
  expect(
    parsePolicy(withRule(String.raw`{ forbid: { content: '(?i)\b(it|test)\.only\(' } }`)).problems,
  ).toBeUndefined();
  expect(() => parsePolicy(withRule("{ forbid: { content: 'a{2}' } }"))).toThrow(NeedsEngine);
});

test('a path has the rules that name it, then those that apply anywhere', () => {
  const { teamRules } = policyOf(`rules:
  size: { forbid: { lines_over: 500 }, unless: { label: big } }
  tests: { when: { paths: src/api }, require: [{ paths: test }, { approval: person }] }
  keys: { when: { by: agent }, forbid: { added: '**/*.pem' } }
  silent: { severity: off, forbid: { paths: src } }
`);
  expect(rulesAt(teamRules, ['src/api/a.ts']).map(({ sentence }) => sentence)).toEqual([
    'A change that touches "src/api" needs to touch "test", or an approval from a person.',
    'A change is refused if it edits more than 500 lines, unless it has the label "big".',
  ]);
  expect(rulesAt(teamRules, ['a.pem']).map(({ id }) => id)).toEqual(['keys', 'size']);
});

test("a rule's page keeps the policy's text as text", () => {
  const page = pageOf(ruleOf("{ forbid: { paths: '**/a_*' }, fix: 'Ask <b>@ana</b>' }"));
  expect(page).toContain('Error. A change is refused if it touches `**/a_*`.');
  expect(page).not.toMatch(/<b>|@ana/);
});

test.each(['a\\n?', 'a[^\\n]*b', 'a\\\\n', 'a(\\n|$)', 'a\\n|b', 'a\\n{0,2}'])(
  '%s can match within a line',
  (source) => {
    expect(ruleOf(`{ forbid: { content: '${source}' } }`).forbid[0].content).toMatchObject([{ source }]);
  },
);

test('a rule that only warns does not say that it refuses', () => {
  const page = pageOf(ruleOf('{ severity: warning, forbid: { paths: a } }'));
  expect(page).toContain('Warning. A change is reported if it touches `a`.');
  expect(page).not.toMatch(/refused|stopped/);
});

describe('the schema for editors', () => {
  const schema = JSON.parse(fs.readFileSync(`${ROOT}/schemas/policy.schema.json`, 'utf8'));
  const validate = new Ajv({ allowUnionTypes: true, strictRequired: false }).compile(schema);
  const isValid = (text) => validate(load(text, { schema: CORE_SCHEMA.withTags(mergeTag) }));

  test('describes every key', () => {
    const { properties } = schema.definitions.map;
    expect(Object.keys(properties).filter((key) => properties[key].description)).toEqual(KEYS);
  });

  test("accepts the manual's policies, and not a mistyped one", () => {
    const pages = ['team-rules', 'recipes'].map((name) => fs.readFileSync(`${ROOT}/docs/${name}.md`, 'utf8'));
    const policies = [...pages.join('').matchAll(/```yaml\n([^]*?)```/g)].map(([, text]) => text);
    expect(policies.length).toBeGreaterThan(10);
    expect(policies.filter((text) => !isValid(text))).toEqual([]);
    expect(['{ forbid: { pahts: a } }', '{ when: { paths: a } }', 'warn'].map(withRule).filter(isValid)).toEqual([]);
  });
});
