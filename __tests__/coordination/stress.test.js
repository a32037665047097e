import path from 'node:path';
import readline from 'node:readline';
import fc from 'fast-check';
import picomatch from 'picomatch';
import { build } from 'rolldown';
import { ROOT, tempDir } from '../support/repo.js';
import { onBothStores, until } from './world.js';

const WORKER = path.join(tempDir(), 'worker.cjs');
const POLICY = 'governance: { heartbeat: { dead_after_ms: 3600000 }, budget: { max_cost: 1000, warn_at: 0.01 } }';

beforeAll(() =>
  build({
    input: path.join(import.meta.dirname, 'worker.js'),
    platform: 'node',
    external: ['libsql', 'pg-native'],
    transform: { define: { CACHE_VERSION: '"test"' } },
    output: { file: WORKER, format: 'cjs', codeSplitting: false, dynamicImportInCjs: false },
  }),
);

/** `ask` resolves to the worker's answer, or to undefined if it has died. */
function startWorker(world, name, marks) {
  const env = { ...world.env, NODE_PATH: path.join(ROOT, 'node_modules') };
  const running = world.repo.start(process.execPath, [WORKER, name, marks], { env, timeout: 0 });
  const { child } = running;
  const answers = readline.createInterface(child.stdout)[Symbol.asyncIterator]();
  child.stdin.on('error', () => undefined);
  return {
    async ask(operation) {
      child.stdin.write(`${JSON.stringify(operation)}\n`);
      return (await answers.next()).value;
    },
    kill: () => child.kill('SIGKILL'),
    async stop() {
      child.stdin.end();
      expect((await running).stderr).toBe('');
    },
  };
}

const FOLDERS = [...'abcdefgh'];
const FILES = FOLDERS.flatMap((folder) => ['x.ts', 'y.ts', 'x.md'].map((name) => `${folder}/${name}`));
const TASKS = ['task:1', 'task:2'];
const GLOBS = ['*/x.md', ...FOLDERS.flatMap((folder) => [`${folder}/**`, `${folder}/*.ts`, `${folder}/x*`])];
const COVERS = new Map(
  [...FILES, ...TASKS, ...GLOBS].map((name) => [name, [...FILES, ...TASKS].filter((file) => picomatch(name)(file))]),
);

const operation = fc.oneof(
  {
    weight: 4,
    arbitrary: fc.constantFrom(...COVERS).map(([resource, covers]) => ({ kind: 'claim', resource, covers })),
  },
  { weight: 3, arbitrary: fc.constant({ kind: 'release' }) },
  { weight: 2, arbitrary: fc.constant({ kind: 'spend', cost: '0.01' }) },
  { weight: 1, arbitrary: fc.constant({ kind: 'heartbeat' }) },
);

/** Replays the log and fails at the first moment when two agents hold one file. */
function replay(events) {
  const holders = new Map();
  const [clashes, claimed] = [[], new Set()];
  for (const { id, type, agent, data } of events.filter((event) => event.type.startsWith('claim.'))) {
    for (const resource of data.resources) {
      if (type === 'claim.acquired') claimed.add(`${agent} ${resource}`);
      else claimed.delete(`${agent} ${resource}`);
      for (const file of COVERS.get(resource)) {
        if ((holders.get(file) ?? agent) !== agent) clashes.push({ id, file });
        holders.set(file, type === 'claim.acquired' ? agent : undefined);
      }
    }
  }
  return { clashes, claimed };
}

onBothStores((create) => {
  test('eight processes race for one claim 100 times, and one wins each time', async () => {
    const world = await create(POLICY);
    const racers = [...'abcdefgh'].map((name) => startWorker(world, name, tempDir()));
    try {
      for (let round = 0; round < 100; round++) {
        const answers = await Promise.all(racers.map(({ ask }) => ask({ kind: 'claim', resource: `task:${round}` })));
        expect(answers.sort()).toEqual(['done', ...Array(7).fill('refused')]);
      }
    } finally {
      await Promise.all(racers.map(({ stop }) => stop()));
    }
  });

  test('16 processes make 10,000 calls, and some are killed in the middle of one', async () => {
    const world = await create(POLICY);
    const marks = tempDir();
    const calls = fc.sample(operation, { seed: 6, numRuns: 10_000 }).map((call, id) => ({ ...call, tokens: id }));
    const fatal = new Set(fc.sample(fc.noBias(fc.nat(calls.length - 1)), { seed: 6, numRuns: 16 }));
    const follower = world.start(['events', '--follow', '--after', '0', '--format', 'json'], { timeout: 0 });
    const followed = [];
    readline.createInterface(follower.child.stdout).on('line', (line) => followed.push(JSON.parse(line)));

    const queue = calls.values();
    async function act(name) {
      let worker = startWorker(world, name, marks);
      for (const call of queue) {
        const answer = worker.ask(call);
        if (fatal.has(call.tokens)) setTimeout(worker.kill, call.tokens % 4);
        call.answer = await answer;
        if (call.answer && !fatal.has(call.tokens)) continue;
        await worker.stop();
        worker = startWorker(world, name, marks);
      }
      await worker.stop();
    }
    try {
      await Promise.all(Array.from({ length: 16 }, (_, index) => act(`agent-${index}`)));
      const { cursor } = await world.page({ limit: 1 });
      await until(() => followed.length >= cursor || follower.child.exitCode !== null);
      expect(followed.map(({ id }) => id)).toEqual(Array.from({ length: cursor }, (_, index) => index + 1));
    } finally {
      follower.child.kill();
    }

    const count = (answer) => calls.filter((call) => call.kind === 'claim' && call.answer === answer).length;
    expect(Math.min(count('done'), count('refused'))).toBeGreaterThan(500);
    expect(calls.filter(({ answer, tokens }) => !answer && !fatal.has(tokens))).toEqual([]);

    const state = await world.state();
    expect(replay(followed)).toEqual({
      clashes: [],
      claimed: new Set(state.claims.map(({ agent, resource }) => `${agent} ${resource}`)),
    });

    const spends = followed.filter(({ type }) => type === 'spend.recorded').map(({ data }) => data.tokens);
    const recorded = new Set(spends);
    expect(recorded.size).toBe(spends.length);
    expect(calls.filter(({ kind, answer, tokens }) => kind === 'spend' && answer && !recorded.has(tokens))).toEqual([]);
    expect(state.runs).toMatchObject([{ cost: (spends.length / 100).toFixed(2) }]);
    expect(followed.filter(({ type }) => type === 'budget.warning')).toHaveLength(1);
  }, 600_000);
});
