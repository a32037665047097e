import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { calcPrice } from '@pydantic/genai-prices';
import fc from 'fast-check';
import { MAX_LINE_BYTES } from '../../src/agents/usage/read-lines.ts';
import { MAX_READ_BYTES, meter, readUsage } from '../../src/agents/usage/read-usage.ts';
import { AGENTS } from '../../src/agents/index.ts';
import { uncharged } from '../../src/agents/usage/totals.ts';
import { SEEDED } from '../support/engine.js';
import { Repo, tempDir } from '../support/repo.js';
import { CLIENTS, NOON, SECRET, jsonLines, reply, tokenCount } from './usage-samples.js';

/** A client's file, and a meter on it that keeps its bookmark on disk. */
function session(client, options) {
  const [folder, bookmarks] = [tempDir(), tempDir()];
  const file = path.join(folder, 'one.jsonl');
  const [source] = AGENTS[client].usage({ transcript_path: file, transcriptPath: file, session_id: 'one' }, {}, folder);
  const read = () => meter(source, bookmarks, options);
  const append = (text) => (fs.appendFileSync(file, text), read());
  return { folder, bookmarks, file, source, read, append, add: (...lines) => append(jsonLines(...lines)) };
}

const kinds = ({ problems }) => problems.map(({ kind }) => kind);
const clean = (tokens, cost = '0.00') => ({ total: { tokens, cost }, problems: [], behind: false });
const claude = (id, values) => reply('claude', id, values);

describe.each(CLIENTS)('%s', (client) => {
  const line = (id, values) => reply(client, id, values);

  test('counts input, cache writes and output once, at the highest count of each reply', async () => {
    const { add, read } = session(client);
    expect(await add(line('a', { output: 2 }), line('a'))).toMatchObject(clean(1000));
    expect(await add(line('a'), line('b'), line('a'))).toMatchObject(clean(2000));
    expect(await read()).toMatchObject({ ...clean(2000), moved: false });
  });

  test('leaves out what came before the metering began', async () => {
    const { add } = session(client, { since: NOON });
    expect(await add(line('old', { time: NOON - 1 }))).toMatchObject(clean(0));
    expect(await add(line('new'))).toMatchObject(clean(1000));
  });

  test('reports what it cannot read, goes on, and keeps no text', async () => {
    const { append, bookmarks } = session(client, { priced: true });
    const bad = [line('a', { output: -4 }), line('b', { input: 1e15 }), line('c', { input: 0.5 }), line(undefined)];
    const cut = `${JSON.stringify(line('d')).slice(0, -1)}${SECRET}\n`;
    const reading = await append(jsonLines(...bad) + cut + jsonLines(line(SECRET, { model: SECRET })));
    expect(reading.total.tokens).toBe(1000);
    expect(kinds(reading)).toEqual(['unknown-shape', 'no-price']);
    expect(reading.problems[0].message).toMatch(/5 usage records/);
    const kept = fs.readdirSync(bookmarks).map((name) => fs.readFileSync(path.join(bookmarks, name), 'utf8'));
    expect(JSON.stringify([reading, kept])).not.toMatch(/launch/);
  });

  test('any way of cutting a file into reads, from any older bookmark, is charged the same', async () => {
    const counts = fc.record({
      input: fc.nat(300_000),
      cacheWrite: fc.nat(99),
      cacheRead: fc.nat(9999),
      output: fc.nat(999),
    });
    const replies = fc.array(fc.tuple(counts, fc.constantFrom('once', 'grows', 'repeats the first')), { maxLength: 8 });
    const reads = fc.array(fc.record({ bytes: fc.nat(700), bookmark: fc.nat() }), { maxLength: 12 });
    const { file, source } = session(client);
    const options = { priced: true };
    const property = fc.asyncProperty(replies, reads, async (given, cuts) => {
      const lineAt = (index, more) => line(`r${index}`, { ...given[index][0], model: 'gemini-2.5-pro', ...more });
      const lines = given.flatMap(([, how], index) =>
        how === 'grows'
          ? [lineAt(index, { output: 0 }), lineAt(index)]
          : [lineAt(index), ...(how === 'once' ? [] : [lineAt(0)])],
      );
      let rest = Buffer.from(jsonLines(...lines));
      fs.writeFileSync(file, '');
      const bookmarks = ['null'];
      let [charged, total] = [0];
      for (const { bytes, bookmark } of [...cuts, { bytes: rest.length, bookmark: cuts.length }]) {
        fs.appendFileSync(file, rest.subarray(0, bytes));
        rest = rest.subarray(bytes);
        const reading = await readUsage(source, JSON.parse(bookmarks[bookmark % bookmarks.length]), options);
        bookmarks.push(JSON.stringify(reading.bookmark));
        total = reading.total;
        charged += uncharged(total, { tokens: charged, cost: '0' }).tokens;
      }
      expect(charged).toBe(given.reduce((sum, [used]) => sum + used.input + used.cacheWrite + used.output, 0));
      expect(total).toEqual((await readUsage(source, undefined, options)).total);
    });
    await fc.assert(property, { ...SEEDED, numRuns: 60 });
  });
});

describe('files', () => {
  test('a file that is cut, or replaced by a longer one, counts nothing twice and misses nothing', async () => {
    const { add, file } = session('claude');
    await add(claude('a'), claude('b'), claude('c'));
    fs.writeFileSync(file, jsonLines(claude('b')));
    expect(await add(claude('d'))).toMatchObject(clean(4000));
    fs.writeFileSync(file, jsonLines(claude('e'), claude('a', { time: NOON + 1 }), claude('c')));
    expect(await add()).toMatchObject(clean(5000));
  });

  test('a file that is replaced after more replies than the bookmark remembers is not counted again', async () => {
    const { append, read, add, file } = session('opencode');
    const text = Array.from({ length: 20_010 }, (_, index) => jsonLines(reply('opencode', `r${index}`))).join('');
    for (let reading = await append(text); reading.behind;) reading = await read();
    fs.writeFileSync(file, text.slice(0, text.indexOf('\n') + 1));
    await read();
    expect(await add(reply('opencode', 'new'))).toMatchObject(clean(20_011_000));
  });

  test('a huge file is read a part at a time, and a huge line is passed over', async () => {
    const { add, read } = session('claude');
    const image = { type: 'user', image: 'x'.repeat(2.5 * MAX_READ_BYTES) };
    expect(await add(claude('a'), image, claude('b'))).toMatchObject({ ...clean(1000), behind: true });
    expect(await read()).toMatchObject({ behind: true });
    expect(await read()).toMatchObject(clean(2000));
    const reading = await add({ text: 'x'.repeat(MAX_LINE_BYTES), ...claude('c') }, claude('d'));
    expect([reading.total.tokens, ...kinds(reading)]).toEqual([3000, 'unknown-shape']);
  });

  test('a file that is missing, no file, or of another kind is reported', async () => {
    const { read, add, file } = session('claude');
    expect(kinds(await read())).toEqual(['missing']);
    execFileSync('mkfifo', [file]);
    expect(kinds(await read())).toEqual(['unreadable']);
    fs.rmSync(file);
    expect(kinds(await add({ role: 'model', used: 5 }, null, 7))).toEqual(['no-records']);
    expect(await add(claude('a'))).toMatchObject(clean(1000));
  });

  test('a bookmark that is damaged, or that cannot be saved, changes no total', async () => {
    const { add, bookmarks, source, file } = session('claude');
    const { bookmark } = await add(claude('a'));
    for (const text of ['{"basis', JSON.stringify({ basis: bookmark.basis })]) {
      fs.writeFileSync(path.join(bookmarks, fs.readdirSync(bookmarks)[0]), text);
      expect(await add()).toMatchObject(clean(1000));
    }
    expect(await meter(source, path.join(file, 'under-a-file'))).toMatchObject(clean(1000));
  });

  test.each([
    ['claude', 'one/subagents/workflows/agent-1.jsonl'],
    ['gemini', 'one/helper.jsonl'],
  ])("%s's subagents count, but not what they copy from their parent", async (client, name) => {
    const { add, folder } = session(client);
    new Repo(folder).write({ [name]: jsonLines(reply(client, 'a'), reply(client, 'helper')) });
    expect(await add(reply(client, 'a'))).toMatchObject(clean(2000));
  });

  test("Copilot's file is found from the session's id, which cannot lead elsewhere", () => {
    const files = (payload, env = {}) => AGENTS.copilot.usage(payload, env, '/home/a').map(({ file }) => file);
    expect(files({ sessionId: 'sub', parentAgentId: 'one' })).toEqual([
      '/home/a/.copilot/session-state/one/events.jsonl',
    ]);
    expect(files({ sessionId: 'one' }, { COPILOT_HOME: '/c' })).toEqual(['/c/session-state/one/events.jsonl']);
    expect(files({ sessionId: 'a/../../b' })).toEqual([]);
  });
});

describe('forks and running counts', () => {
  const costState = (totalCostUSD) => ({ type: 'cost-state', totalCostUSD });

  test("a fork of Claude Code's session is charged neither the replies nor the cost of its parent", async () => {
    const { add } = session('claude', { priced: true });
    const reading = await add({ ...claude('a'), requestSessionId: 'parent' }, claude('b'), costState(9));
    expect([reading.total, ...kinds(reading)]).toEqual([{ tokens: 1000, cost: '0.00' }, 'no-price']);
  });

  test("Claude Code's own figure stands in for a price that the table lacks, until the next reply", async () => {
    const { add } = session('claude', { priced: true });
    expect(kinds(await add(claude('a')))).toEqual(['no-price']);
    expect(await add(costState(0.25))).toMatchObject(clean(1000, '0.25'));
    expect(kinds(await add(claude('b')))).toEqual(['no-price']);
  });

  test("Codex's running count is passed over beside its records, as are another thread's records", async () => {
    const { add } = session('codex');
    await add({ type: 'session_meta', payload: { id: 'one' } }, reply('codex', 'a', { thread: 'parent' }));
    expect(await add(reply('codex', 'b'), tokenCount(12_000))).toMatchObject(clean(1000));
  });

  test("Codex's running count alone is read once for each step, wherever it starts", async () => {
    const { add } = session('codex', { priced: true });
    await add(
      { type: 'turn_context', payload: { model: 'a-new-model' } },
      { payload: { type: 'token_count', info: null } },
    );
    const { total, problems } = await add(tokenCount(60_000), tokenCount(60_000), tokenCount(66_000));
    expect(total.tokens).toBe(2000);
    expect(problems).toMatchObject([{ message: expect.stringContaining('a-new-model') }]);
  });
});

describe('cost', () => {
  test("is the price table's own result, for every tier and kind of token", async () => {
    const some = fc.nat(150_000);
    const used = fc.record({ input: some, cacheWrite: some, longCacheWrite: some, cacheRead: some, output: some });
    const models = fc.constantFrom('claude-sonnet-4-5-20250929', 'claude-opus-4-6', 'gpt-5.5', 'gemini-2.5-pro');
    const property = fc.asyncProperty(used, models, async (usage, model) => {
      const { total } = await session('claude', { priced: true }).add(claude('a', { ...usage, model }));
      const written = usage.cacheWrite + usage.longCacheWrite;
      const counts = {
        input_tokens: usage.input + written + usage.cacheRead,
        cache_write_tokens: written,
        cache_write_1h_tokens: usage.longCacheWrite,
        cache_read_tokens: usage.cacheRead,
        output_tokens: usage.output,
      };
      expect(Number(total.cost)).toBeCloseTo(calcPrice(counts, model).total_price, 8);
    });
    await fc.assert(property, { ...SEEDED, numRuns: 60 });
  });

  test("is found for a model under Bedrock's name for it", async () => {
    const model = 'us.anthropic.claude-sonnet-4-5-20250929-v1:0';
    const { total, problems } = await session('claude', { priced: true }).add(claude('a', { model }));
    expect([Number(total.cost) > 0, problems]).toEqual([true, []]);
  });

  test("is OpenCode's own figure, but a figure of 0 is no price", async () => {
    const { add } = session('opencode', { priced: true });
    const paid = (id, cost) => reply('opencode', id, { cost });
    expect(await add(paid('a', 0.1), paid('a', 0.1), paid('b', 0.2))).toMatchObject(clean(2000, '0.30'));
    expect(kinds(await add(paid('c', 0)))).toEqual(['no-price']);
  });

  test('is never taken back when a slower hook reports an older total', () => {
    const [older, newer] = [
      { tokens: 5, cost: '0.10' },
      { tokens: 9, cost: '0.30' },
    ];
    expect(uncharged(newer, older)).toEqual({ tokens: 4, cost: '0.20' });
    expect(uncharged(older, newer)).toEqual({ tokens: 0, cost: '0.00' });
  });
});
