import fc from 'fast-check';
import { authorshipOf } from '../../src/agents/marks.ts';
import { comparable, patternOf } from '../../src/policy/patterns.ts';
import { diffKey } from '../../src/check/team-rules/facts.ts';
import { draftsOf } from '../../src/check/team-rules/findings.ts';
import { labelMatches, picks } from '../../src/policy/rules/globs.ts';
import { lineDiff } from '../../src/check/team-rules/line-diff.ts';
import { isSimple, withLiterals } from '../../src/policy/rules/literals.ts';
import { matches } from '../../src/policy/rules/patterns.ts';
import { judgeRule } from '../../src/check/team-rules/verdicts.ts';
import { rulesAtStake } from '../../src/guard/at-stake.ts';
import { SEEDED } from '../support/engine.js';
import { compile, compose, withRule } from './support.js';

const textFrom = (pieces, maxLength) => fc.array(fc.constantFrom(...pieces), { maxLength }).map((all) => all.join(''));
const runs = (numRuns) => ({ ...SEEDED, numRuns });

test("a pattern's literals never change what it matches", () => {
  const pieces = String.raw`a b ab K s . \. \b \d \x61 \pL \Qa|\E ^ $ * + ? *? +? {2} {0,1} { } ] | | ( ( ) ) (?: (?i) (?i: (?-i) (?P<n> [ab] []a] [^]|] [[:alpha:]] [\]] \( \| é 😀`;
  const source = textFrom(pieces.split(' '), 6).filter((text) => {
    try {
      return Boolean(compile(text));
    } catch {
      return false;
    }
  });
  const texts = fc.array(textFrom([...'aabbAk\u212AſS.|(]{}1 éÉ😀'], 5), { minLength: 20, maxLength: 20 });
  fc.assert(
    fc.property(source, texts, (text, samples) => {
      const pattern = withLiterals(text);
      expect(samples.map((one) => matches([pattern], one, compile))).toEqual(
        samples.map((one) => compile(text).test(one)),
      );
    }),
    runs(3000),
  );
});

test('the engine takes every pattern that counts as simple, and finds it in no empty text', () => {
  const pieces = String.raw`a ab . \. \_ \- \\ \ \b \d \z \1 \é ^ $ * + ? { } [ ] | ( ( ) ) (?i) (?m) (?= é 😀`.split(
    ' ',
  );
  fc.assert(
    fc.property(textFrom(pieces, 6), (text) => {
      if (isSimple(withLiterals(text))) expect(compile(text).test('')).toBe(false);
    }),
    runs(5000),
  );
});

test('most texts are judged without the engine', () => {
  const test = (source, text) => matches([withLiterals(source)], text);
  expect([test('\\.only\\(', 'it.only('), test('\\b(TODO|FIXME)\\b', 'fine'), test('(?i)wip', 'fine')]).toEqual([
    true,
    false,
    false,
  ]);
  expect(test('\\bTODO\\b', 'TODO')).toBeUndefined();
});

test('globs match as those of "shared" do', () => {
  const glob = textFrom(
    ['a', 'B', 'ab', '/', '/', '*', '**', '?', '.', '{a,b}', '{,ab/}', '[ab]', '(a)', 'é', '+'],
    5,
  ).filter((text) => /^[^/]/.test(text) && !/(^|\/)\.\.?(\/|$)/.test(text));
  const paths = fc.array(textFrom(['a', 'b', 'A', '/', '.', '(a)', 'e\u0301', '+'], 5).filter(Boolean), {
    minLength: 20,
    maxLength: 20,
  });
  fc.assert(
    fc.property(glob, paths, (one, samples) => {
      expect(samples.map((path) => picks([one], path))).toEqual(
        samples.map((path) => patternOf(one).matches(comparable(path))),
      );
    }),
    runs(500),
  );
});

test('in a label only * is special', () => {
  fc.assert(
    fc.property(textFrom([...'ab*['], 5), textFrom([...'aB['], 5), (wanted, label) => {
      const reference = new RegExp(`^${wanted.replaceAll('[', '\\[').replaceAll('*', '.*')}$`, 'i');
      expect(labelMatches(wanted, label)).toBe(reference.test(label));
    }),
    runs(2000),
  );
});

test('the added lines are as few as they can be', () => {
  const file = fc.array(fc.constantFrom('a', 'b', 'c', 'd', 'e'), { maxLength: 12 });
  const common = (a, b) =>
    a
      .reduce(
        (row, x) => b.reduce((next, y, j) => [...next, x === y ? row[j] + 1 : Math.max(row[j + 1], next[j])], [0]),
        Array(b.length + 1).fill(0),
      )
      .at(-1);
  fc.assert(
    fc.property(file, file, (old, now) => {
      const { added, removed } = lineDiff(old.join('\r\n'), now.join('\n'));
      const kept = now.filter((_, index) => !added.some(({ line }) => line === index + 1));
      expect([kept.length, common(old, kept), removed]).toEqual([
        common(old, now),
        kept.length,
        old.length - kept.length,
      ]);
    }),
    runs(500),
  );
});

test('a file that is turned upside down counts as new', () => {
  const old = Array.from({ length: 3000 }, (_, n) => n);
  expect(lineDiff(['top', ...old].join('\n'), ['top', ...old.toReversed()].join('\n'))).toMatchObject({
    removed: 3000,
    added: { length: 3000 },
  });
});

const globs = fc.constantFrom(
  'src',
  'src/**',
  'src/a.ts',
  'docs',
  'docs/*',
  '**',
  '**/*.ts',
  ['**', '!docs'],
  ['src', '!src'],
  ['src', 'docs'],
);
const pattern = fc.constantFrom('bad', '\\bbad\\b', '.*', '^$');
const VALUES = {
  paths: globs,
  added: globs,
  deleted: globs,
  only: globs,
  content: pattern,
  lines_over: fc.nat(3),
  files_over: fc.nat(2),
  by: fc.constantFrom('agent', 'person', 'dba', 'helper'),
  branch: fc.constantFrom('work', 'other'),
  any_commit: pattern,
  every_commit: pattern,
  initiative: fc.constantFrom('approved', 'planned'),
  title: pattern,
  draft: fc.boolean(),
  approval: fc.constantFrom('person', 'dba'),
};
const rulesOver = (keys) => {
  const entry = fc.oneof(...keys.map((key) => fc.tuple(fc.constant(key), VALUES[key])));
  const condition = fc.array(fc.array(entry, { minLength: 1, maxLength: 2 }).map(Object.fromEntries), {
    minLength: 1,
    maxLength: 2,
  });
  return fc
    .record({ when: condition, unless: condition, forbid: condition, require: condition }, { requiredKeys: [] })
    .map((rule) => compose(withRule(JSON.stringify(rule))));
};
const anyRule = rulesOver(Object.keys(VALUES));
const validRule = anyRule.filter(({ problems }) => problems.length === 0).map(({ teamRules }) => teamRules[0]);

const text = fc.option(fc.constantFrom('ok\n', 'bad\n', 'ok\nbad\nmore\n'));
const file = fc
  .record({ path: fc.constantFrom('src/a.ts', 'src/b.js', 'docs/a.md', 'top.ts'), old: text, now: text })
  .filter(({ old, now }) => old !== now);
const world = fc.record({
  files: fc.uniqueArray(file, { minLength: 1, maxLength: 3, selector: ({ path }) => path }),
  login: fc.constantFrom('ana', 'eve', 'helper'),
  message: fc.constantFrom('ok', 'bad'),
  title: fc.constantFrom('ok', 'bad'),
  draft: fc.boolean(),
  approved: fc.boolean(),
  initiatives: fc.constantFrom([], [{ slug: 'a', planned: false }], [{ slug: 'a', planned: true }]),
});

function factsOf({ files, login, message, title, draft, approved, initiatives }, env) {
  const entry = (path, id) => (id === null ? undefined : { path, id, kind: 'file' });
  const changes = files.map(({ path, old, now }) => ({ before: entry(path, old), after: entry(path, now) }));
  return {
    changes,
    diffs: new Map(
      changes.map((change) => [diffKey(change), lineDiff(change.before?.id ?? '', change.after?.id ?? '')]),
    ),
    roles: { dba: ['ana', 'ben'] },
    agents: ['helper'],
    author: authorshipOf({ account: { login, bot: false }, env }, ['helper']),
    branch: 'work',
    commits: [{ id: 'c', message, merge: false }],
    engine: compile,
    generated: new Set(),
    initiatives,
    pull: { title, body: '', labels: [], draft },
    approve: () => ({ approved, counted: [], ignored: [], needed: null }),
  };
}
const outcomeOf = (rule, facts) => judgeRule(rule, facts).map(({ fires }) => fires);
const fires = (rule, facts) => outcomeOf(rule, facts).includes(true);

test('with every fact a rule is decided, and what it says on fewer facts stays true', () => {
  const hidden = fc.subarray([
    'diffs',
    'author',
    'branch',
    'commits',
    'engine',
    'generated',
    'initiatives',
    'pull',
    'approve',
  ]);
  fc.assert(
    fc.property(validRule, world, hidden, (rule, one, keys) => {
      const whole = factsOf(one);
      expect(outcomeOf(rule, whole)).not.toContain(undefined);
      const facts = { ...whole, ...Object.fromEntries(keys.map((key) => [key, undefined])) };
      const partial = outcomeOf(rule, facts);
      if (partial.includes(true) || !partial.includes(undefined))
        expect(partial.includes(true)).toBe(fires(rule, whole));
      for (const known of [whole, facts]) {
        for (const verdict of judgeRule(rule, known)) {
          const drafts = draftsOf(verdict, known);
          expect(drafts.length > 0).toBe(verdict.fires !== false);
          for (const { message, fix } of drafts)
            expect(`${message}|${fix}`).toMatch(/^(?!.*(undefined| {2}| [,.](\s|$)))[A-Z].*\.\|[A-Z].*\.$/);
        }
      }
    }),
    runs(1500),
  );
});

test('what stops unfinished work would stop it once it is finished', () => {
  fc.assert(
    fc.property(validRule, world, (rule, one) => {
      const files = one.files.slice(0, 1);
      const early = {
        ...factsOf({ ...one, files, initiatives: [] }),
        unfinished: new Set([files[0].path]),
        pull: undefined,
        approve: undefined,
      };
      if (fires(rule, early)) expect(fires(rule, factsOf(one))).toBe(true);
    }),
    runs(1500),
  );
});

test("the guard's quick look misses no write that a rule forbids", () => {
  fc.assert(
    fc.property(validRule, world, (rule, one) => {
      const [{ path, old, now }] = one.files;
      const facts = {
        ...factsOf({ ...one, files: [one.files[0]] }, { AI_AGENT: '1' }),
        unfinished: new Set([path]),
        pull: undefined,
        approve: undefined,
      };
      const shrinks = JSON.stringify(rule).includes('lines_over') && (now ?? '').length < (old ?? '').length;
      if (fires(rule, facts) && !shrinks)
        expect(rulesAtStake([rule], [{ path, before: () => old, after: () => now }], 'work')).toEqual([rule]);
    }),
    runs(1500),
  );
});

test('a mark frees no change from a rule, unless the rule is only about people', () => {
  fc.assert(
    fc.property(
      rulesOver(['by', 'paths']),
      world,
      fc.constantFrom('helper', 'ana'),
      ({ teamRules: [rule] }, one, name) => {
        if (JSON.stringify([rule.when, rule.forbid]).includes('person') || !fires(rule, factsOf(one))) return;
        expect(fires(rule, factsOf(one, { GOVERNANCE_AGENT: name }))).toBe(true);
      },
    ),
    runs(1000),
  );
});

test('a rule that is refused as one that can never fire does not', () => {
  const refused = fc
    .oneof(anyRule, rulesOver(['paths', 'added', 'only', 'content', 'lines_over']))
    .filter(
      ({ problems, teamRules: [rule] }) => problems[0]?.message.includes('never fire') && (rule.forbid ?? rule.require),
    );
  fc.assert(
    fc.property(refused, fc.array(world, { minLength: 30, maxLength: 30 }), ({ teamRules: [rule] }, worlds) => {
      expect(worlds.filter((one) => fires(rule, factsOf(one)))).toEqual([]);
    }),
    runs(400),
  );
});
