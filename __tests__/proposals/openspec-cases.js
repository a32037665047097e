// Generates OpenSpec projects of one spec and one change: mostly sound, and wrong in the ways that people get wrong.
import fc from 'fast-check';

/** One of the choices, where the first comes `odds` times as often as each other. */
const mostly = (odds, usual, ...others) =>
  fc.oneof({ weight: odds, arbitrary: fc.constant(usual) }, ...others.map((other) => fc.constant(other)));

const IN_SPEC = ['Totals', 'Gift wrap', 'The `sku` field', 'C#', 'Café'];
const UNUSED = ['Coupons', 'Tips', '배송'];

const spelt = (name) =>
  fc.tuple(name, mostly(25, 'same', 'upper', 'spaced', 'closed', 'decomposed')).map(
    ([own, how]) =>
      ({
        same: own,
        upper: own.toUpperCase(),
        spaced: own.replace(' ', '  '),
        closed: `${own} ##`,
        decomposed: own.normalize('NFD'),
      })[how],
  );
const nameAmong = (usual, others) =>
  spelt(fc.oneof({ weight: 6, arbitrary: fc.constantFrom(...usual) }, fc.constantFrom(...others)));
const [present, absent] = [nameAmong(IN_SPEC, UNUSED), nameAmong(UNUSED, IN_SPEC)];

const STEPS = '- **WHEN** it happens\n- **THEN** it is handled\n';
const scenario = (name, steps = STEPS) => `#### Scenario: ${name}\n${steps}`;

/** What follows a requirement's heading. `odds` says how seldom it is unusual. */
const body = (odds) =>
  fc
    .tuple(
      mostly(
        odds,
        'The shop SHALL do it.\n',
        'It is done.\n',
        '',
        '**Priority**: high\n',
        '```\nThe shop SHALL.\n```\n',
      ),
      mostly(
        odds,
        scenario('Plain'),
        scenario('Other'),
        `${scenario('Plain')}\n${scenario('Empty')}`,
        `${scenario('Plain')}\n${scenario('Plain')}`,
        scenario('plain'),
        scenario('Plain ####'),
        scenario('Plain', ''),
        scenario('Plain', '##### Steps\nIt works.\n'),
        `#### Plain\n${STEPS}`,
        `**Scenario: Plain**\n${STEPS}`,
        `  ${scenario('Plain')}`,
        `<!--\n${scenario('Plain')}-->\n`,
      ),
      mostly(
        odds * 2,
        '',
        '\n### Notes\nSee the wiki.\n',
        '\nA closing remark.\n',
        '\n```md\n### Requirement: Example\n## ADDED Requirements\n```\n',
        '\n    ~~~\n#### Scenario: Shown\n    ~~~\n',
        '\n---\n',
        '  \n',
      ),
    )
    .map(([text, scenarios, tail]) => `${text}\n${scenarios}${tail}\n`);

const requirement = (name, odds) =>
  fc
    .tuple(
      mostly(odds * 2, '### Requirement: ', '### requirement: ', '###Requirement: ', '### ', '#### Requirement: '),
      name,
      body(odds),
    )
    .map(([start, own, rest]) => `${start}${own}\n${rest}`);

const removal = fc
  .tuple(mostly(5, '### Requirement: @', '- `### Requirement: @`', '* ### Requirement: @', '- @'), present)
  .map(([form, name]) => `${form.replace('@', name)}\n\n`);

const rename = fc
  .tuple(
    mostly(
      14,
      '- FROM: `### Requirement: @1`\n- TO: `### Requirement: @2`',
      'FROM: ### Requirement: @1\nTO: ### Requirement: @2',
      '- FROM: `### Requirement: @1`',
      '- TO: `### Requirement: @2`',
      '- from: `### Requirement: @1`\n- to: `### Requirement: @2`',
    ),
    present,
    absent,
  )
  .map(([form, from, to]) => `${form.replace('@1', from).replace('@2', to)}\n\n`);

const section = (operation, entry) =>
  fc
    .tuple(
      mostly(
        50,
        `## ${operation} Requirements`,
        `## ${operation.toLowerCase()} requirements`,
        `## ${operation} Requirement`,
        `### ${operation} Requirements`,
        '## Requirements',
      ),
      entry,
      fc.oneof({ weight: 4, arbitrary: fc.constant('') }, entry),
    )
    .map(([heading, first, second]) => `${heading}\n\n${first}${second}`);

const anySection = fc.oneof(
  section('ADDED', requirement(absent, 30)),
  section('MODIFIED', requirement(present, 30)),
  section('REMOVED', removal),
  section('RENAMED', rename),
);

const specOf = (names) =>
  fc
    .tuple(
      mostly(
        40,
        '# Cart\n\n## Purpose\nHow the cart behaves.\n\n',
        '# Cart\n\n',
        '## Purpose\n\n',
        '# Cart\nA preface.\n\n### Purpose\nCarts.\n\n',
      ),
      mostly(50, '## Requirements\n\n', '## ADDED Requirements\n\n', '', '## Requirements\n\n### Basics\n\n'),
      ...names.map((name) => requirement(fc.constant(name), 150)),
      mostly(30, '', '## Notes\nNone.\n', `## Later\n\n### Requirement: Stray\nIt SHALL.\n\n${scenario('Plain')}`),
    )
    .map((parts) => parts.join(''));

const SCHEMA = 'schema: spec-driven\n';
const RETIRE = 'retire_capabilities: true\n';
const otherFiles = mostly(
  90,
  {},
  { '.openspec.yaml': `${SCHEMA}created: 2026-01-02\n` },
  { '.openspec.yaml': `${SCHEMA}skip_specs: true\n` },
  { '.openspec.yaml': 'skip_specs: false\n' },
  { 'specs/spec.md': 'Notes.\n' },
  { 'specs/cart/notes.md': 'Notes.\n' },
  { 'specs/orders.md': '## ADDED Requirements\n' },
  { 'specs/.drafts/spec.md': 'Notes.\n' },
);

const usualChange = fc.record({
  spec: fc.oneof({ weight: 12, arbitrary: specOf(IN_SPEC) }, fc.constant(undefined), specOf(['Totals', 'Totals'])),
  delta: fc.oneof(
    { weight: 2, arbitrary: anySection },
    fc.tuple(anySection, anySection).map((both) => both.join('')),
  ),
  files: otherFiles,
});

const lastRemoval = fc.record({
  spec: fc.option(
    fc.tuple(specOf([]), requirement(fc.constant('Totals'), 15)).map((both) => both.join('')),
    { nil: undefined },
  ),
  delta: fc.constant('## REMOVED Requirements\n\n### Requirement: Totals\n'),
  files: mostly(5, SCHEMA + RETIRE, SCHEMA, RETIRE, `schema: other\n${RETIRE}`).map((text) => ({
    '.openspec.yaml': text,
  })),
});

const noDelta = fc.record({
  files: fc.constantFrom(
    {},
    ...[
      'skip_specs: true\n',
      `${SCHEMA}skip_specs: true\n`,
      `${SCHEMA}skip_specs: "true"\n`,
      'skip_specs: [\n',
      'a: [\n',
    ].map((text) => ({ '.openspec.yaml': text })),
  ),
});

/** The files of a project whose one change is `a`. */
export const projects = fc
  .tuple(
    fc.oneof({ weight: 25, arbitrary: usualChange }, { weight: 3, arbitrary: lastRemoval }, noDelta),
    mostly(
      8,
      (text) => text,
      (text) => `\uFEFF${text.replaceAll('\n', '\r\n')}`,
    ),
  )
  .map(([{ spec, delta, files }, save]) => {
    const change = { 'proposal.md': '## Why\nBuyers asked.\n', 'tasks.md': '- [ ] Build it\n', ...files };
    if (delta) change['specs/cart/spec.md'] = save(delta);
    return {
      ...(spec && { 'openspec/specs/cart/spec.md': spec }),
      ...Object.fromEntries(Object.entries(change).map(([name, text]) => [`openspec/changes/a/${name}`, text])),
    };
  });
