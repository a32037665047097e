import fs from 'node:fs';
import path from 'node:path';
import { JOB, TOKEN, account } from '../support/github.js';
import { Hub } from '../support/hub.js';
import {
  PLAN,
  adopted,
  approved,
  documentText,
  fileOf,
  planWith,
  proposal,
  proposalText,
  replacing,
  swap,
} from '../support/samples.js';

const rival = proposal('first', { diff: replacing('Coupons', 'Vouchers') });
const clashing = proposal('second', { diff: replacing('Coupons', 'Discounts') });
const writes = ({ requests }) => requests.filter((line) => !/^GET|\/statuses\/|\/graphql/.test(line));
const noOutput = swap(documentText(), '- Output: a packing list\n', '');

test('a conflicting proposal gets its stage in the summary and its group on the target line', async () => {
  const hub = await Hub.with({ ...adopted(), ...rival });
  const pull = hub.pull('second', clashing);
  const { status, outputs, stdout, summary } = await hub.check(pull);
  const { verdicts, comments, reviewComments, reviews } = hub.github;

  expect([status, outputs.verdict, outputs.errors, outputs.warnings]).toEqual([0, 'pass', '0', '2']);
  expect(verdicts).toMatchObject([{ sha: pull.head.sha, context: 'governance', state: 'success' }]);
  expect(stdout).toContain(`::warning title=proposal-conflict,file=${fileOf('second')},line=6::`);
  expect(summary).toContain('Governance passes');
  expect(comments).toHaveLength(1);
  expect(comments[0].body).toMatch(/new → \*\*needs-review\*\*/);
  expect(comments[0].body).toContain(`/blob/${pull.head.sha}/${fileOf('second')}?plain=1#L6`);
  expect(reviews).toMatchObject([{ state: 'COMMENTED' }]);
  expect(reviewComments).toMatchObject([{ path: fileOf('second'), line: 6 }]);
  expect(reviewComments[0].body).toMatch(
    /Conflict on `docs\/roadmap.md`[^]*\+- Discounts[^]*\+- Vouchers[^]*\*\*defer\*\*/,
  );

  hub.github.requests = [];
  await hub.check(pull);
  expect(writes(hub.github)).toEqual([]);
});

test("a finding in a file that the base has changed too stands on the head's line", async () => {
  const hub = await Hub.with(adopted());
  const pull = hub.pull('edit', planWith('Returns', 'Refunds'));
  hub.push(planWith('# Plan\n', '# Plan\n\nAn\nintroduction.\n'));
  await hub.check(pull);
  expect(hub.github.reviewComments).toMatchObject([{ path: PLAN, line: 15 }]);
});

test('a broken GOVERNANCE.md fails; a line above adds no comment; a fix retires it and keeps the reply', async () => {
  const hub = await Hub.with({});
  const { github } = hub;
  const pull = hub.pull('doc', { 'GOVERNANCE.md': noOutput });
  expect(await hub.check(pull)).toMatchObject({ status: 1, errors: ['contract-gap'] });
  expect(github.statuses.at(-1).state).toBe('failure');
  github.reply(github.reviewComments[0], 'reviewer', `> ${github.reviewComments[0].body}\nAgreed.`);
  const reply = { ...github.reviewComments[1] };

  await hub.check(hub.update(pull, { 'GOVERNANCE.md': `# Rules\n\n${noOutput}` }));
  expect(github.reviewComments).toHaveLength(2);

  expect((await hub.check(hub.update(pull, { 'GOVERNANCE.md': documentText() }))).status).toBe(0);
  expect(github.reviewComments[0].body).toContain('No longer reported');
  expect(github.reviewComments[1]).toEqual(reply);
  expect(github.comments).toHaveLength(1);
  expect(github.comments[0].body).toContain('Governance passes');

  await hub.check(hub.update(pull, { 'GOVERNANCE.md': noOutput }));
  expect(github.reviewComments.map(({ body }) => body.includes('No longer reported'))).toEqual([false, false]);
});

test('an ordinary change gets no comment, and what it makes stale goes to the job summary', async () => {
  const hub = await Hub.with({
    ...adopted(),
    'src/cart.js': 'one\n',
    ...proposal('cart', { targets: ['src/cart.js'] }),
  });
  const { status, summary } = await hub.check(hub.pull('code', { 'src/cart.js': 'two\n' }));
  expect([status, writes(hub.github)]).toEqual([0, []]);
  expect(summary).toContain('src/cart.js was changed by this change after cart was written');
  expect(hub.github.requests).toHaveLength(8);
});

test('without write access, or with comments off, the verdict and the findings are the same', async () => {
  const hub = await Hub.with(adopted());
  const pull = hub.pull('edit', planWith('Coupons', 'Vouchers'));
  const silent = await hub.check(pull, { inputs: { comment: 'false' } });
  hub.github.readOnly = true;
  const fork = await hub.check(pull);
  for (const run of [silent, fork]) {
    expect(run).toMatchObject({ status: 1, errors: ['direct-edit'] });
    expect(run.stdout).toContain(`::error title=direct-edit,file=${PLAN},line=6::`);
    expect(run.summary).toContain('no approved proposal covers that');
  }
  expect(fork.stdout).not.toContain('::warning');
  expect([hub.github.comments, hub.github.verdicts.length]).toEqual([[], 1]);
});

test.each([
  ['the job', JOB],
  ['a person', account('maintainer')],
  ['an app', account('our-app[bot]')],
])('with the token of %s, only our comment is edited, on page two and among copies of its marker', async (_, self) => {
  const hub = await Hub.with(adopted());
  const { github } = hub;
  github.self = self;
  const pull = hub.pull('idea', proposal('idea'));
  await hub.check(pull);
  const [ours] = github.comments.splice(0);
  const copied = ours.body;
  for (let index = 0; index < 110; index++) github.comment(pull, account(['mimic', 'mimic[bot]'][index % 2]), copied);
  github.comments.push(ours);

  await hub.check(hub.update(pull, planWith('Coupons', 'Vouchers')));
  expect(github.comments.filter(({ body }) => body !== copied)).toEqual([ours]);
  expect(ours.body).toContain('Governance fails');
});

test('2,000 findings fit in the comment, errors first and the rest counted', async () => {
  const hub = await Hub.with(adopted());
  const files = Array.from({ length: 1000 }, (_, index) => [
    [`.claude/rules/rule-${index}.md`, `Rule ${index}.\n`],
    [fileOf(`idea-${index}`), swap(proposalText({ targets: [`src/${index}.js`] }), '## Rationale', '## Reasons')],
  ]);
  const { outputs, stdout } = await hub.check(hub.pull('many', Object.fromEntries(files.flat())));
  const { body } = hub.github.comments[0];
  expect([outputs.errors, outputs.warnings]).toEqual(['1000', '1000']);
  expect(body.indexOf('direct-edit')).toBeLessThan(body.indexOf('Warnings (1000)'));
  expect(body).toMatch(/… and \d+ more\. The \[job summary\]/);
  expect(hub.github.reviewComments).toHaveLength(30);
  expect(stdout.match(/^::error/gm)).toHaveLength(10);
});

test('a finding with no line in the diff goes to the summary, and the others still post', async () => {
  const text = `${documentText({ layer: '## Collaboration Rules\n\nWe talk.\n' })}\n## Notes\n${'\nOne.\n'.repeat(9)}`;
  const hub = await Hub.with({ 'GOVERNANCE.md': text });
  await hub.check(hub.pull('notes', { 'GOVERNANCE.md': `${text}\nTwo.\n` }));
  expect(hub.github.comments[0].body).toContain('observability-gap');
  expect(hub.github.reviewComments.map(({ body }) => /`([\w-]+)`<\/sub>/.exec(body)[1])).toEqual(['direct-edit']);
});

test('text from a pull request cannot mention, forge the marker, break a table or issue a command', async () => {
  const hostile = '@everyone | <!-- governance-reviewer --> ##[error]x [a](https://example.invalid)';
  const hub = await Hub.with({ ...adopted(), ...rival });
  const { stdout, summary } = await hub.check(
    hub.pull('hostile', {
      [fileOf('::warning::`a|b')]: swap(
        proposalText({ diff: replacing('Coupons', `${hostile} \`\`\``) }),
        'dependencies: []',
        `dependencies: [${JSON.stringify(`${hostile}\n::error::forged`)}]`,
      ),
      [fileOf('bad')]: proposalText({ status: JSON.stringify(hostile) }),
    }),
  );
  expect(stdout).not.toContain('##[');
  expect(
    stdout.split('\n').filter((line) => /^\s*::/.test(line) && !/^::\w+ title=[a-z-]+,file=docs/.test(line)),
  ).toEqual([]);
  const bodies = [...hub.github.comments, ...hub.github.reviewComments].map(({ body }) =>
    body.slice(body.indexOf('\n')),
  );
  expect(bodies.length).toBeGreaterThan(2);
  for (const body of [...bodies, summary]) {
    expect(body).not.toContain('<!--');
    expect(body.replace(/^ *(`{3,})diff\n[^]*?\n *\1$/gm, '')).not.toMatch(/@everyone|https:\/\/example/);
    for (const table of body.match(/(^\|.*\n?)+/gm) ?? []) {
      expect(
        new Set(
          table
            .trim()
            .split('\n')
            .map((row) => row.replaceAll('\\|', '').split('|').length),
        ).size,
      ).toBe(1);
    }
  }
});

test("ESC and #1 in a dependency's name stay text, while a rival pull request is a link", async () => {
  const hub = await Hub.with(adopted());
  hub.pull('code', { 'a.js': '1\n' });
  hub.pull('first', rival);
  const text = swap(clashing[fileOf('second')], 'dependencies: []', 'dependencies: ["\\e[31m#1 GH-1 acme/other#2"]');
  const { output, stdout, summary } = await hub.check(hub.pull('second', { [fileOf('second')]: text }));
  expect(stdout).toMatch(/^::warning title=broken-dependency.*\\u001b/m);
  const bodies = [...hub.github.comments, ...hub.github.reviewComments].map(({ body }) => body);
  for (const shown of [output, summary, ...bodies]) expect(shown).not.toContain('\u001b');
  for (const shown of [summary, ...bodies]) expect(shown.replace(/`.*?`/g, '')).not.toMatch(/#1|GH-1|other#2/i);
  expect(summary).toContain('conflicts with first (#2)');
});

test("the token is in no output, no git command's arguments and no file", async () => {
  const hub = await Hub.with({ ...adopted(), ...rival });
  const pull = hub.pull('second', { ...clashing, ...approved('third', { targets: ['a.md'] }) });
  const workspace = hub.checkout(pull.head.sha);
  const git = workspace.spawn('sh', ['-c', 'command -v git']).stdout.trim();
  workspace.write({
    '.git/spy/git': `#!/bin/sh\necho "$@" >> ${workspace.path('.git/spy/calls')}\nexec ${git} "$@"\n`,
  });
  fs.chmodSync(workspace.path('.git/spy/git'), 0o755);
  const { output, temp } = await hub.check(pull, {
    workspace,
    env: { PATH: `${workspace.path('.git/spy')}:${process.env.PATH}` },
  });

  expect(workspace.read('.git/spy/calls')).toContain('fetch');
  const files = [workspace.dir, temp].flatMap((root) =>
    fs.readdirSync(root, { recursive: true }).map((name) => path.join(root, name)),
  );
  const everything =
    output +
    files
      .filter((file) => fs.statSync(file).isFile())
      .map((file) => fs.readFileSync(file, 'latin1'))
      .join('');
  for (const secret of [TOKEN, btoa(`x-access-token:${TOKEN}`)]) expect(everything).not.toContain(secret);
});

test('a change to GOVERNANCE.md folds in the checklist for its stage', async () => {
  const hub = await Hub.with({});
  await hub.check(hub.pull('doc', { 'GOVERNANCE.md': documentText() }));
  expect(hub.github.comments[0].body).toMatch(
    /<details><summary><b>Checklist for its maturity stage[^]*Single-Agent Start/i,
  );
});
