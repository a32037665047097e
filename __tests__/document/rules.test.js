import { complaints, findingsOf, lint } from '../support/engine.js';
import { FRONTMATTER, KOREAN, SECTIONS, documentText, swap } from '../support/samples.js';

const section = (id, body) => documentText({ [id]: `${SECTIONS[id].split('\n')[0]}\n\n${body}\n` });
const front = (from, to) => swap(FRONTMATTER, from, to) + documentText();
const metrics = (...rows) =>
  section('sharpen', ['| Metric | Now | Target | Review |', '| - | - | - | - |', ...rows].join('\n'));

test.each([
  ['English', documentText()],
  ['English under frontmatter', FRONTMATTER + documentText()],
  ['Korean', KOREAN],
  ['Korean under English frontmatter', FRONTMATTER + KOREAN],
  ['Windows line ends and a byte order mark', `\uFEFF${FRONTMATTER}${KOREAN}`.replaceAll('\n', '\r\n')],
  ['decomposed Hangul', KOREAN.normalize('NFD')],
  ['blank lines above the frontmatter', `\n\n${FRONTMATTER}${documentText()}`],
  ['a rule at the top of the body', `${FRONTMATTER}---\n\n${documentText()}\n---\n`],
  [
    'phase words alone',
    documentText().replace('Ownership Structure', '§2 OWN').replace('Collaboration Rules', 'III. **Layer**'),
  ],
  [
    'phase words as tags',
    documentText()
      .replace('Ownership Structure', 'Who owns what (OWN)')
      .replace('Improvement Criteria', 'SHARPEN — getting better'),
  ],
  ['a level-2 snapshot and level-1 phases', documentText().replace(/^## (?!Diag)/gm, '# ')],
  [
    'an introduction that names the phases',
    `## The loop: OWN → CONTRACT\n\n### SHARPEN\n\nLast.\n\n### OWN\n\nFirst.\n\n${documentText()}`,
  ],
  ['a unit whose heading has a phase word', swap(documentText(), '### Packer', '### Contract: Packer')],
  ['authority in a sentence', section('own', 'The packer may read orders.')],
  ['bold labels', section('contract', '### Packer\n**Input**: an order\n**Output:** a list\n**On violation** — stop')],
  [
    'values in nested lists',
    section(
      'contract',
      '### Packer\n- Inputs:\n  - an order\n- Outputs:\n  - a list\n- Refusal conditions:\n  - no stock',
    ),
  ],
  [
    'labels as subheadings',
    section('contract', '### Packer\n#### Input\nAn order.\n#### Output\nA list.\n#### Reject when\nNo stock.'),
  ],
  [
    'labels down a table',
    section(
      'contract',
      '### Packer\n| Part | Value |\n| - | - |\n| Input | an order |\n| Output | a list |\n| Reject when | no stock |',
    ),
  ],
  [
    'a contract in a code block',
    section('contract', '```yaml\ninput: order\noutput:\n  list: text\nreject_when: [no stock]\n```'),
  ],
  [
    'a contract in prose',
    section('contract', 'The packer takes an order as input and outputs a list. It rejects unpaid orders.'),
  ],
  [
    'a subsection that is no unit',
    `${swap(documentText(), '## Collab', '### Approval levels\n\nLarge orders need a person.\n\n## Collab')}`,
  ],
  ['a word at the end of a very long line', section('layer', `${'We talk. '.repeat(500)}It is logged.`)],
  ['no-break spaces', (FRONTMATTER + documentText()).replaceAll(' ', '\u00A0')],
  [
    'a title inside a longer heading',
    `# Ownership structure and more\n\n## Why we keep improvement criteria\n\nTo learn.\n\n${documentText()}`,
  ],
  ['a phase word before other words', documentText().replace('Ownership Structure', 'OWN 섹션')],
  [
    'refusals under a heading in other words',
    section('contract', '### Packer\n- Input: an order\n- Output: a list\n#### When to refuse\nNo stock.'),
  ],
  [
    'a refusal that speaks of input',
    section('contract', '### Packer\n- Input: an order\n- Output: a list\n- Rejects malformed input: empty orders'),
  ],
  [
    'a whole contract on one line',
    section('contract', '### Packer\nInput: an order. Output: a list. It rejects unpaid orders.'),
  ],
  [
    'a table of input fields',
    section(
      'contract',
      '### Packer\n| Input field | Type |\n| - | - |\n| order | id |\n\n- Output: a list\n- Reject when: no stock',
    ),
  ],
  [
    'one refusal for a whole table',
    section('contract', '### Packer\n| Input | Output |\n| - | - |\n| an order | a list |\n\n- Reject when: no stock'),
  ],
  [
    'either of two refusal columns',
    section(
      'contract',
      '| Unit | Input | Output | Reject when | On violation |\n| - | - | - | - | - |\n| Packer | a | b | | stop |',
    ),
  ],
  [
    'a table of signals after the metrics',
    `${documentText()}\n| Metric | Threshold | Action |\n| - | - | - |\n| Wrong items | rising | Retrain |\n\n| Metric | Definition |\n| - | - |\n| Speed | Time to pack |\n`,
  ],
  ['an unusual cadence', section('sharpen', 'Wrong items < 2%.\n\n리뷰 주기: 3주마다')],
  ['a window after the threshold', FRONTMATTER + metrics('| Wrong items | | 2% over 30 days | every 30 days |')],
  ['metrics in a list', section('sharpen', '- Wrong items: under 2%, reviewed every month')],
  [
    'one cadence for a whole table',
    section('sharpen', 'Reviewed weekly.\n\n| Metric | Target |\n| - | - |\n| Wrong items | 2% |'),
  ],
  ['an empty row in the table', metrics('| Wrong items | 3% | < 2% | monthly |', '| | | | |')],
  ['a label for another name', swap(FRONTMATTER, 'wrong_items: {', 'errors: { label: Wrong items,') + documentText()],
  ['a threshold with a decimal comma', FRONTMATTER + metrics('| Wrong items | | ≤ 0,02 | Monthly |')],
  ['a threshold in other units', swap(FRONTMATTER, '0.02', '3000') + metrics('| Wrong items | | < 3 s | monthly |')],
  ['a threshold with thousands', swap(FRONTMATTER, '0.02', '1500') + metrics('| Wrong items | | < ₩1,500 | monthly |')],
  ['a ref that resolves', front('order: id', 'order: ref(contracts.packer.output.list)')],
  [
    'capitals and one value for a list',
    front('type: ai, authority: [orders.read]', 'type: AI, authority: orders.read'),
  ],
  ['a long line of > in a code block', `${documentText()}\n\`\`\`\n${'>'.repeat(100)}\n\`\`\`\n`],
])('%s is clean', async (_, text) => {
  const report = await lint(text);
  expect(report.document.adopted).toBe(true);
  expect(complaints(report)).toEqual([]);
});

test.each([
  ['missing-section', 'Improvement Criteria', documentText({ layer: '' })],
  ['missing-section', 'Collaboration Rules', section('layer', '### Handoffs\n\nTODO\n\n<!--\nlog\n-->')],
  ['missing-section', 'Improvement Criteria', documentText({ layer: `<!--\n${SECTIONS.layer}-->\n` })],
  ['missing-section', 'Improvement Criteria', documentText({ layer: `~~~\n${SECTIONS.layer}~~~\n` })],
  ['section-order', 'Improvement Criteria', documentText({ layer: SECTIONS.sharpen, sharpen: SECTIONS.layer })],
  ['authority-sprawl', 'Ownership', section('own', '| Outcome | Authority |\n| - | - |\n| Lists | TBD |')],
  ['authority-sprawl', 'packer:', front(', authority: [orders.read]', '')],
  ['authority-sprawl', 'orders.write', front('[orders.read]', '[orders.read, orders.write]')],
  ['contract-gap', '### Packer', swap(documentText(), 'an item is out of stock', '')],
  [
    'contract-gap',
    '### Packer',
    section('contract', '### Packer\n- Input: an order\n- Output: a list, or a rejection'),
  ],
  [
    'contract-gap',
    '| Shipper',
    section(
      'contract',
      '| Unit | Input | Output | Reject when |\n| - | - | - | - |\n| Packer | a | b | c |\n| Shipper | a | — | c |',
    ),
  ],
  ['contract-gap', '  packer:', front('[out of stock]', '[]')],
  ['contract-gap', '### Packer', swap(KOREAN, /- 출력.*\n/, '')],
  ['observability-gap', 'Collaboration', section('layer', 'Users log in, read the blog and use the dialog.')],
  ['observability-gap', '협업', swap(KOREAN, '주문 로그에', '로그인 뒤 카탈로그에')],
  ['validation-gap', '| Speed', metrics('| Wrong items | 3% | < 2% | monthly |', '| Speed | 4 s | fast | monthly |')],
  ['validation-gap', 'Improvement', section('sharpen', 'Wrong items stay under 2%.')],
  ['validation-gap', 'wrong_items', front(', review: monthly', '')],
  ['broken-ref', 'ref(contracts.picker', front('order: id', 'order: ref(contracts.picker.output)')],
  ['broken-ref', 'ref(agents.constructor', front('order: id', 'order: ref(agents.constructor)')],
  ['broken-ref', 'pack:', front('agents:', 'agents:\n  pack: { type: human }')],
  ['broken-ref', 'wrong_items', front('0.02', '0.03')],
  ['broken-ref', 'wrong_items', swap(FRONTMATTER, '0.02', '0.03') + metrics('| Wrong items | 3% | < 2% | monthly |')],
  ['broken-ref', 'wrong_items', front('target_max', 'target_min')],
  ['broken-ref', 'wrong_items', front('review: monthly', 'review: daily')],
  ['broken-ref', 'wrong_items', swap(FRONTMATTER, 'review: monthly', 'review: daily') + KOREAN],
  [
    'missing-section',
    'Improvement Criteria',
    documentText({ layer: '### Approvals and collaboration rules\n\nLogged.\n' }),
  ],
  ['observability-gap', 'Collaboration', section('layer', 'Agents log in to the console as a logged in user.')],
  [
    'validation-gap',
    '| Speed',
    section('sharpen', '| Metric | Current | Reviewed by | Cadence |\n| - | - | - | - |\n| Speed | 3% | Ops | daily |'),
  ],
  [
    'validation-gap',
    '| Speed',
    section('sharpen', '| Metric | Target | Reviewed by | Cadence |\n| - | - | - | - |\n| Speed | 3% | Ops | |'),
  ],
  ['broken-ref', 'wrong_items', FRONTMATTER + metrics('| Wrong items | | < 0.02% | monthly |')],
  ['broken-ref', 'wrong_items', FRONTMATTER + metrics('| Wrong items | | < 5% (was 2%) | monthly |')],
  ['broken-ref', 'wrong_items', FRONTMATTER + metrics('| Wrong items | | < 2% | every 3 days |')],
  ['invalid-frontmatter', 'maturity', front('version: 0.10', 'maturity: 7')],
  ['invalid-frontmatter', '\tversion', front('agents:', 'product:\n\tversion: 1\nagents:')],
  ['invalid-frontmatter', '---js', `---js\nprocess.exit(9)\n---\n${documentText()}`],
  ['unreadable-file', '> > >', `${documentText()}\n${'> '.repeat(65)}deep\n`],
])('%s points at "%s" (%#)', async (rule, marker, text) => {
  const report = await lint(text);
  expect(complaints(report)).toEqual([rule]);
  expect(text.split('\n')[findingsOf(report, rule)[0].line - 1]).toContain(marker);
});

test('broken frontmatter gives the same error twice, and does not hide the body', async () => {
  const text = `---\nagents: [\n---\n${documentText({ layer: '' })}`;
  const first = await lint(text);
  expect(complaints(first)).toEqual(['invalid-frontmatter', 'missing-section']);
  expect(await lint(text)).toEqual(first);
});

test("a maintainers' page gets one notice, even with one of the headings or broken frontmatter", async () => {
  const { findings } = await lint(
    '---\ntitle: [\n---\n# Governance\n\n## Contract\n\nSign it.\n\n## Voting\n\nBy majority.\n',
  );
  expect(findings).toMatchObject([{ severity: 'notice' }]);
});

test('the maturity stage comes from the frontmatter, else from the snapshot', async () => {
  const stages = [documentText(), KOREAN, front('version: 0.10', 'maturity: 3')].map(
    async (text) => (await lint(text)).document.maturity,
  );
  expect(await Promise.all(stages)).toEqual([1, 1, 3]);
});

test('a long table and a long list keep their lines, and a fault in the last row is found', async () => {
  const rows = Array.from(
    { length: 1000 },
    (_, index) => `| Metric ${index} | | < ${index} | ${index < 999 ? 'daily' : ''} |`,
  );
  const text = swap(metrics(...rows), 'order log.', `order book.\n${'- Pass it on.\n'.repeat(3000)}- Log it.`);
  const { findings } = await lint(text);
  expect(findings.filter(({ severity }) => severity !== 'notice')).toMatchObject([
    { rule: 'validation-gap', excerpt: rows.at(-1) },
  ]);
});

test('more structure than can be parsed quickly is refused by name', async () => {
  const { findings } = await lint(
    `${documentText()}\n${Array.from({ length: 30_000 }, (_, index) => `- ${index}\n`).join('')}`,
  );
  expect(findings).toMatchObject([{ rule: 'unreadable-file', message: expect.stringContaining('limit of 40000') }]);
});
