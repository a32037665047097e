import fs from 'node:fs';
import { Repo } from '../support/repo.js';
import { connect } from './client.js';

const FILES = {
  'docs/roadmap.md': '# Roadmap\n\n## Spring\n\nSearch.\n',
  '.claude/rules/docs.md': '---\npaths: ["docs/**"]\n---\nWrite short sentences.\n',
};
const POLICY = '.github/governance.yml';

const proposal = (slug, target) => ({
  slug,
  targets: [{ target }],
  summary: 'Plan the filters.',
  changes: 'Add the filters to the plan.',
  rationale: 'People ask for them.',
});

test('an agent takes an initiative from nothing to a refused approval, and goes on once a person approves', async () => {
  const repo = Repo.with(FILES).branch('filters');
  const { call, refused } = await connect(repo);
  expect((await call('status')).initiatives).toEqual([]);
  expect(await call('context', { paths: ['docs/roadmap.md'] })).toMatchObject({
    paths: [{ shared: true }],
    conventions: [{ text: 'Write short sentences.' }],
  });

  const { file } = await call('propose', proposal('filters', 'docs/roadmap.md#Spring'));
  expect((await call('status')).initiatives).toMatchObject([
    { slug: 'filters', stage: 'needs-review', actor: 'human' },
  ]);
  expect((await call('review')).proposals).toMatchObject([{ slug: 'filters', recommendation: 'approve' }]);
  expect((await call('check')).verdict).toBe('pass');

  const written = repo.read(file);
  expect(await refused('set_status', { slug: 'filters', status: 'approved' })).toMatch(
    /A person must do that[^]*governance approve filters/,
  );
  for (const status of ['in-progress', 'integrated']) {
    expect(await refused('set_status', { slug: 'filters', status })).toMatch(/A person must approve/);
  }
  expect(await refused('propose', proposal('filters', 'docs/other.md'))).toMatch(/already exists/);
  expect(repo.read(file)).toBe(written);
  expect(fs.existsSync(repo.path('.git/governance/authority.db'))).toBe(false);

  expect(repo.run(['approve', 'filters']).status).toBe(0);
  repo.commit();
  expect((await call('set_status', { slug: 'filters', status: 'in-progress' })).proposals).toMatchObject([
    { from: 'approved', to: 'in-progress' },
  ]);
});

test("an agent approves as far as the base's policy allows, whatever its own copy says", async () => {
  const repo = Repo.with({ ...FILES, [POLICY]: 'governance: { approval: { agents: additive-only } }' }).branch('work');
  repo.write({ [POLICY]: 'governance: { approval: { agents: always } }' });
  const { call, refused } = await connect(repo);
  await call('propose', proposal('guide', 'docs/guide.md'));
  await call('propose', proposal('filters', 'docs/roadmap.md'));
  expect((await call('set_status', { slug: 'guide', status: 'approved' })).proposals[0].to).toBe('approved');
  expect(await refused('set_status', { slug: 'filters', status: 'approved' })).toMatch(/additive-only/);
});

test("proposals are not written under another agent's claim", async () => {
  const repo = Repo.with(FILES);
  const { call, refused } = await connect(repo);
  await call('propose', proposal('old', 'docs/roadmap.md'));
  await call('claim', { resources: ['docs/initiatives'], agent: 'one' });
  expect(await refused('propose', { ...proposal('new', 'docs/a.md'), agent: 'two' })).toMatch(/claimed by one/);
  expect(await refused('set_status', { slug: 'old', status: 'archived', agent: 'two' })).toMatch(/claimed by one/);
  await call('propose', { ...proposal('new', 'docs/a.md'), agent: 'one' });
});

test('a failing check is an answer, and works while the base has a broken policy that the change repairs', async () => {
  const repo = Repo.with(FILES);
  const { call } = await connect(repo);
  await call('claim', { resources: ['docs'] });
  repo
    .commit({ [POLICY]: 'unknown: 1' })
    .branch('repair')
    .write({ [POLICY]: '', 'docs/roadmap.md': 'Gone.\n' });
  const { verdict, findings, notices } = await call('check');
  expect([verdict, findings]).toEqual([
    'fail',
    expect.arrayContaining([expect.objectContaining({ rule: 'direct-edit' })]),
  ]);
  expect(notices).toEqual([expect.stringMatching(/not renewed.*policy/)]);
});

test.each(['legacy', 'auto'])('a client that negotiates as %s gets typed tools, and none to resume', async (mode) => {
  const { tools, refused } = await connect(new Repo(), {}, { versionNegotiation: { mode } });
  expect(tools.map(({ name }) => name).join(' ')).toBe(
    'context status next review check collisions propose submit set_status archive rename claim release claims spend vote gate events',
  );
  for (const { inputSchema, outputSchema } of tools) {
    expect([inputSchema.properties.agent.type, outputSchema.type]).toEqual(['string', 'object']);
  }
  expect(await refused('release', { resource: 'a.md' })).toMatch(/resource/);
  expect(await refused('status')).toMatch(/not in the working tree of a git repository/);
});
