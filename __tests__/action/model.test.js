// Random sequences of pushes, reviews and faults against the built Action, judged by an independent oracle.
//
//   MODEL_RUNS=2000 MODEL_SEED=1 npm test -- action/model     that many sequences, from that seed
//   MODEL_STEPS='a opens main; check a' npm test -- action/model     one sequence, with the Action's log
//   MODEL_ACTION=/path/to/dist/action/index.cjs     another build
import { isWrong, play, shrink } from './model/play.js';
import { sequenceOf } from './model/sequences.js';

const { MODEL_RUNS = 40, MODEL_SEED = 1, MODEL_STEPS } = process.env;
const [runs, firstSeed] = [Number(MODEL_RUNS), Number(MODEL_SEED)];
const MOST_SHRUNK = Number(process.env.MODEL_SHRUNK ?? 3);

const print = (text) => process.stderr.write(`${text}\n`);

async function replay() {
  const results = await play(MODEL_STEPS.split(';').map((step) => step.trim()));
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
