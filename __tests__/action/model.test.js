// Random sequences of pushes, reviews and faults against the built Action, judged by an independent oracle.
//
//   MODEL_RUNS=2000 MODEL_SEED=1 npm test -- action/model     that many sequences, from that seed
//   MODEL_STEPS='a opens main; check a' npm test -- action/model     one sequence, with the Action's log
//   MODEL_ACTION=/path/to/dist/action/index.cjs     another build
//   MODEL_SHRUNK=10     how many wrong sequences to shorten
import { isWrong, play, shrink } from './model/play.js';
import { sequenceOf } from './model/sequences.js';
import { World } from './model/world.js';

const { MODEL_RUNS = 40, MODEL_SEED = 1, MODEL_STEPS } = process.env;
const [runs, firstSeed] = [Number(MODEL_RUNS), Number(MODEL_SEED)];
const MOST_SHRUNK = Number(process.env.MODEL_SHRUNK ?? 3);

const print = (text) => process.stderr.write(`${text}\n`);
const stepsOf = (text) => text.split(';').map((step) => step.trim());

async function replay() {
  const results = await play(stepsOf(MODEL_STEPS));
  for (const { outcome, detail, output = '' } of results) print(`${output}${outcome}: ${detail}`);
  expect(results).not.toEqual([]);
  expect(results.filter(isWrong).map(({ detail }) => detail)).toEqual([]);
}

async function explore() {
  const counts = {};
  const wrongSeeds = [];
  for (let seed = firstSeed; seed < firstSeed + runs; seed++) {
    const steps = sequenceOf(seed);
    const [result = { outcome: 'cannot merge' }, ...others] = await play(steps);
    const found = [result, ...others].find(isWrong);
    const { outcome } = found ?? result;
    counts[outcome] = (counts[outcome] ?? 0) + 1;
    if (!found) continue;
    const shown = wrongSeeds.push(seed) <= MOST_SHRUNK ? await shrink(steps, found) : { steps, result: found };
    print(`Seed ${seed}, ${outcome}: ${shown.result.detail}\n  MODEL_STEPS='${shown.steps.join('; ')}'`);
  }
  print(`${runs} sequences from seed ${firstSeed}: ${JSON.stringify(counts)}`);
  expect(wrongSeeds).toEqual([]);
}

test(
  'the status is green only if a valid reviewer saw what lands, and is green if one surely did',
  MODEL_STEPS ? replay : explore,
  120_000 + runs * 10_000,
);

test.each([
  'a opens main; a edit agents 2 red; b opens a; b stacks; reviewer approves a; main edit agents 3 blue; b merges mine main; check b',
  'a opens main; a edit agents 2 blue; reviewer approves a; a chmod agents; check a',
  'main rename style; a opens main; a edit style 2 red; b opens a; b edit style 3 blue; c opens b; c stacks; reviewer approves a; main rename style; check c',
])('a sequence that the short run does not reach: %s', async (steps) => {
  const results = await play(stepsOf(steps));
  expect(results.map(isWrong)).toEqual([false]);
});

describe('the oracle', () => {
  const edit = 'a opens main; a edit agents 1 red';
  const seen = `${edit}; reviewer approves a`;
  const above = `${edit}; b opens a; b edit roadmap 1 red; reviewer approves b`;
  const approved = 'main status two-files approved';
  const applied = 'a opens main; a apply two-files whole integrated';
  const dependent = `main status insertion approved; main needs two-files insertion; ${approved}`;

  test.each([
    ['fail', edit],
    ['pass', `${seen}; reviewer comments a; main edit agents 2 blue; a rebases`],
    ['fail', `${edit}; author approves a; stranger approves a; helper approves a; tool[bot] approves a`],
    ['fail', `${seen}; reviewer objects a`],
    ['fail', `${seen}; a dismisses reviewer`],
    ['fail', `${seen}; main edit agents 2 blue; a merges ours`],
    ['either', `${edit}; a edit agents 2 red; reviewer approves a; a reverts`],
    ['fail', 'a opens main; a edit tips 1 red; main rename tips'],
    ['fail', 'a opens main; a rename tips; reviewer approves a; main edit tips 1 red'],
    ['pass', `${above}; a lands squash`],
    ['fail', `${above}; a lands squash; main reverts`],
    ['fail', `${above}; b retargets main`],
    ['fail', `${above}; a drops`],
    ['fail', `${above}; b stacks`],
    ['pass', `${above}; b stacks; second approves a`],
    ['pass', `${approved}; ${applied}`],
    ['fail', `${approved}; a opens main; a apply two-files first`],
    ['fail', `${approved}; a opens main; a apply two-files elsewhere integrated`],
    ['fail', `${approved}; main apply two-files whole; main reverts; ${applied}`],
    ['fail', `${dependent}; ${applied}`],
    ['pass', `${dependent}; ${applied}; a apply insertion whole integrated`],
    ['fail', `${dependent}; a opens main; a needs two-files nothing`],
    ['fail', 'a opens main; a status prose approved; reviewer approves a; a revise prose'],
  ])('says "%s" after: %s', (expected, steps) => {
    const world = new World('default');
    for (const step of stepsOf(steps)) world.play(step);
    expect(world.expectation(Object.keys(world.pulls).at(-1))).toMatchObject({ expected });
  });
});
