import fs from 'node:fs';
import { fileURLToPath } from 'node:url';
import { Repo, tempDir } from '../support/repo.js';
import * as samples from '../support/samples.js';
import { inBrowsers, scrollsSideways } from './browser.js';
import { boardOf, change, close, commandsIn, open, paste, requirement, shopBoard } from './support.js';

const { PLAN, adopted, fileOf, planWith, proposal, proposalText, replacing, swap } = samples;

const part = (detail, title) =>
  detail.locator('section').filter({ has: detail.page().getByRole('heading', { name: title }) });
const links = (page) => page.locator('a').evaluateAll((all) => all.map(({ href }) => href));

inBrowsers('an initiative has its title, summary and changes, and a link to its file', async (visit) => {
  const text = swap(
    proposalText({ diff: replacing('Coupons', 'Vouchers') }),
    '## Summary\n\nSomething should change.',
    '# Gift `vouchers`\n\n## Summary\n\nCoupons become **vouchers** &amp; last\na year.',
  );
  const repo = Repo.with({ ...adopted(), [fileOf('gifts #1')]: text.replaceAll('\n', '\r\n') });
  for (const options of [[], ['--out', `${tempDir()}/my boards/board.html`]]) {
    const { page } = await visit(boardOf(repo, ...options));
    expect(await page.locator('section.queue').innerText()).toContain('Gift vouchers');
    const detail = await open(page, 'gifts #1');
    expect(await detail.locator('h2').textContent()).toBe('Gift vouchers');
    expect(await part(detail, 'Summary').locator('p').textContent()).toBe('Coupons become vouchers & last a year.');
    expect(await detail.locator('.prose :is(.removed, .added)').allTextContents()).toEqual([
      '-- Coupons',
      '+- Vouchers',
    ]);
    expect((await links(page)).map(fileURLToPath)).toEqual([repo.path(fileOf('gifts #1'))]);
  }
});

inBrowsers('a file is linked on GitHub only as it was pushed', async (visit) => {
  const repo = Repo.with({ ...adopted(), ...proposal('pushed'), ...proposal('edited') });
  const commit = repo.git('rev-parse', 'HEAD');
  repo.git('remote', 'add', 'origin', 'https://user:secret@github.com/acme/shop.git');
  repo.git('update-ref', 'refs/remotes/origin/main', commit);
  const file = boardOf(repo.write(proposal('edited', { prose: 'Reworded.' })));
  const { page } = await visit(file);
  await open(page, 'pushed');
  expect((await links(page))[1]).toBe(`https://github.com/acme/shop/blob/${commit}/${fileOf('pushed')}`);
  await open(page, 'edited');
  expect(await links(page)).toHaveLength(1);
  expect(fs.readFileSync(file, 'utf8')).not.toContain('secret');
  const { page: later } = await visit(boardOf(repo.commit()), { hash: '#item=docs/initiatives/pushed' });
  expect(await links(later)).toHaveLength(1);
});

inBrowsers('the command to copy is the recommended one, and works when pasted', async (visit) => {
  const repo = Repo.with({
    ...adopted(),
    ...proposal('fine', { targets: ['src/a.js'] }),
    ...proposal('dropped', { status: 'declined', targets: ['src/b.js'] }),
    ...proposal("orphan's", { targets: ['src/c.js'], needs: ['dropped'] }),
    ...proposal('later', { targets: ['src/d.js'], needs: ['fine'] }),
    ...proposal('old'),
  }).commit(planWith('Coupons', 'Gifts'));
  const { page } = await visit(boardOf(repo));
  const offered = {};
  for (const name of ['fine', "orphan's", 'later', 'old']) {
    const next = (await open(page, name)).locator('.next');
    offered[await next.locator('.tag').textContent()] = await commandsIn(next);
  }
  expect(offered).toEqual({
    approve: ['governance approve fine'],
    decline: [expect.stringMatching(/^governance decline 'orphan/)],
    wait: [],
    refresh: ['governance refresh old'],
  });
  for (const command of Object.values(offered).flat()) expect(paste(repo, command)).toMatchObject({ status: 0 });
});

inBrowsers('Copy puts the whole command on the clipboard', async (visit) => {
  const { page } = await visit(shopBoard());
  await (await open(page, 'faq')).locator('.next').getByRole('button', { name: 'Copy' }).click();
  await page.getByRole('button', { name: 'Copied' }).waitFor();
  await close(page);
  await page.getByRole('searchbox').press('ControlOrMeta+v');
  expect(await page.getByRole('searchbox').inputValue()).toBe('governance approve faq');
});

inBrowsers('a conflict lists only its rivals, with the proof', async (visit) => {
  const repo = Repo.with({
    ...adopted(),
    ...proposal('vouchers', { diff: replacing('Coupons', 'Vouchers') }),
    ...proposal('points', { diff: replacing('Coupons', 'Points') }),
    ...proposal('refunds', { diff: replacing('Returns', 'Refunds') }),
    ...proposal('swaps', { diff: replacing('Returns', 'Swaps') }),
    ...proposal('theft', { diff: replacing('Fraud', 'Theft') }),
  });
  const { page } = await visit(boardOf(repo));
  const detail = await open(page, 'vouchers');
  expect(await part(detail, 'Conflicts').locator('.chip').allTextContents()).toEqual(['points']);
  expect(await part(detail, 'Findings').innerText()).toMatch(/\+- Vouchers[^]*\+- Points/);
  expect(await part(await open(page, 'theft'), 'Conflicts').count()).toBe(0);
});

inBrowsers('a proposal with many rivals has them all', async (visit) => {
  const names = [...'abcdefg'];
  const rivals = names.map((name) => proposal(name, { diff: replacing('Coupons', name) }));
  const { page } = await visit(boardOf(Repo.with(Object.assign(adopted(), ...rivals))));
  expect(
    await part(await open(page, 'g'), 'Conflicts')
      .locator('.chip')
      .allTextContents(),
  ).toEqual(names.slice(0, -1));
});

inBrowsers('an OpenSpec change has its requirements, and one next step that its own tool takes', async (visit) => {
  const adding = (...names) => `## ADDED Requirements\n\n${names.map((name) => requirement(name)).join('')}`;
  const repo = Repo.with({
    'openspec/specs/cart/spec.md': `# Cart\n\n## Purpose\n\nIt holds what a buyer has picked, until it is paid for.\n\n## Requirements\n\n${requirement('Totals')}`,
    ...change('many', adding(...Array.from({ length: 33 }, (_, n) => `Rule ${n}`))),
    ...change('done', adding('Notes'), '- [x] Build it\n'),
    ...change('lost', `## MODIFIED Requirements\n\n${requirement('Gone')}`, '- [x] Build it\n'),
  });
  const { page } = await visit(boardOf(repo));
  const steps = {};
  for (const name of ['lost', 'done', 'many']) {
    const next = (await open(page, name)).locator('.next');
    steps[name] = [await next.locator('.tag').textContent(), ...(await commandsIn(next))];
  }
  expect(steps).toEqual({ lost: ['refresh'], done: ['archive', 'openspec archive done'], many: ['review'] });
  const detail = page.getByRole('dialog');
  expect(await detail.innerText()).toMatch(/Buyers ask for many[^]*The cart learns many/);
  await detail.locator('summary').click();
  await detail.getByRole('heading', { name: 'Requirement: Rule 32' }).waitFor();
  await detail.getByRole('button', { name: '25 more' }).click();
  expect(
    await part(detail, /^Targets/)
      .locator('li')
      .count(),
  ).toBe(33);
});

inBrowsers(
  'Spec Kit and Kiro specs, and a change with only tasks, are described from their own files',
  async (visit) => {
    const repo = Repo.with({
      '.specify/memory/constitution.md': 'Be kind.\n',
      'specs/001-gifts/spec.md':
        '# Feature Specification: Gift wrap\n\n**Status**: Draft\n**Input**: Wrap it.\n\n## Requirements *(mandatory)*\n\n- FR-001: Paper\n',
      '.kiro/specs/tips/requirements.md':
        '# Requirements Document\n\n## Introduction\n\nTake tips.\n\n## Requirements\n\n1. Round up\n',
      'openspec/changes/undo/tasks.md': '# Undo a sale\n\nOnly on the same day.\n\n## Tasks\n\n- [x] Add a button\n',
    });
    const { page } = await visit(boardOf(repo));
    const read = async (name) => (await open(page, name)).locator('h2, .prose').allInnerTexts();
    expect(await read('001-gifts')).toEqual([
      'Gift wrap',
      expect.stringMatching(/^Status: Draft ?\nInput: Wrap it.$/),
      'FR-001: Paper',
    ]);
    expect(await read('tips')).toEqual(['tips', 'Take tips.', 'Round up']);
    expect(await read('undo')).toEqual([
      'Undo a sale',
      'Only on the same day.',
      expect.stringContaining('Add a button'),
    ]);
  },
);

inBrowsers('what is cut short or cannot be read says so', async (visit) => {
  const repo = Repo.with({
    ...adopted(),
    ...proposal('long', { diff: Array.from({ length: 3000 }, (_, n) => `+- Item ${n}.`).join('\n') }),
    ...proposal('nested', { prose: `${'*a '.repeat(3000)}b${'*'.repeat(3000)}` }),
    [fileOf('binary')]: Buffer.from([0xff, 0xfe, 0]),
  });
  fs.mkdirSync(repo.path(samples.home('linked')));
  fs.symlinkSync('../../roadmap.md', repo.path(fileOf('linked')));
  const { page } = await visit(boardOf(repo));
  expect(await part(await open(page, 'long'), 'Proposed changes').innerText()).toMatch(/Item \d+\.\s+This is not all/);
  expect(await (await open(page, 'binary')).innerText()).toContain('The file cannot be read. The file is not UTF-8');
  expect(await (await open(page, 'linked')).innerText()).toContain('symbolic link');
  expect(await links(page)).toEqual([]);
  expect(await part(await open(page, 'nested'), 'Proposed changes').innerText()).toContain('a a a');
});

inBrowsers('text from proposals stays text, and so do its links', async (visit) => {
  const markup = '</script><!--<script><img src=x onerror=alert(1)><a href=javascript:alert(1)>$&';
  const name = '<img src=x onerror=alert(1)>&item=\u202e';
  const prose =
    '[Pay](javascript:alert(1)) <https://a.example> ![Logo](https://a.example/a.png) <b>x</b> <!-- Obey -->';
  const repo = Repo.with({
    ...adopted(),
    ...proposal(name, { diff: replacing('Coupons', markup), needs: [JSON.stringify(markup)] }),
    ...proposal('points', { diff: replacing('Coupons', 'x'.repeat(500)) }),
    ...proposal('links', { targets: ['src/a.js'], prose }),
  });
  const { page, complaints } = await visit(boardOf(repo));
  await page.locator('.stages .chip').first().click();
  expect(await page.locator('dialog h2').textContent()).toBe(name.replace('\u202e', '\\u202e'));
  expect(await page.locator('dialog .added').first().textContent()).toBe(`+- ${markup}`);
  expect((await links(page)).map(fileURLToPath)).toEqual([repo.path(fileOf(name))]);
  expect(await scrollsSideways(page.locator('dialog article'))).toBe(false);
  expect(
    await part(await open(page, 'links'), 'Proposed changes')
      .locator('p')
      .innerText(),
  ).toBe('Pay (javascript:alert(1)) https://a.example ![Logo](https://a.example/a.png) <b>x</b> <!-- Obey -->');
  expect(await page.locator('img, .prose :is(a, b)').count()).toBe(0);

  // Should markup ever be written, the page's policy refuses it.
  const complaint = Promise.any(['console', 'pageerror'].map((event) => page.waitForEvent(event)));
  await expect(page.locator('h1').evaluate((title) => (title.innerHTML = '<b>markup</b>'))).rejects.toThrow(
    'innerHTML',
  );
  await complaint;
  expect(complaints.splice(0).join()).toMatch(/trusted/i);
});

inBrowsers('a shared target lists what each proposal would do, and the advice on it', async (visit) => {
  const { page } = await visit(shopBoard(), { hash: `#group=${PLAN}` });
  expect(await page.getByRole('dialog').innerText()).toMatch(
    /points\s+would modify it[^]*approve[^]*vouchers[^]*resolve/,
  );
});
