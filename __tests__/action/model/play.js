// Plays a sequence, runs the built Action at each "check" and "queue", and holds the commit status against the oracle.
import { Hub } from '../../support/hub.js';
import { Repo } from '../../support/repo.js';
import { World } from './world.js';

export const REQUESTS = {
  reviews: /^GET .*\/reviews$/,
  events: /^GET .*\/events$/,
  pull: /^GET .*\/pulls\/\d+$/,
  pulls: /^GET .*\/pulls$/,
  overview: /^POST .*\/graphql$/,
  permission: /^GET .*\/permission$/,
  activity: /^GET .*\/activity$/,
  status: /^POST .*\/statuses\//,
};

export const FAULTS = {
  cut: 'cut',
  drop: 'drop',
  lose: 'lose',
  limited: 429,
  forbidden: 403,
  missing: 404,
  broken: 500,
  empty: { body: '' },
  html: { body: '<html>Unicorn!</html>' },
};

/** Runs the build that MODEL_ACTION names, if any, in place of this one. */
class Workspace extends Repo {
  start(command, [script], options) {
    return super.start(command, [process.env.MODEL_ACTION ?? script], options);
  }
}

/** "cut reviews 2" spoils the second such request, and "cut reviews all" each one. */
function spoil(fault, request, which) {
  let count = 0;
  return (line) =>
    REQUESTS[request].test(line) && [String(++count), 'all'].includes(which) ? FAULTS[fault] : undefined;
}

/**
 * `trouble` is one of these, or empty:
 * - "with FAULT REQUEST WHICH"
 * - "while STEP": the step happens just after the run has first read the reviews
 * - "overtaken STEP": the same, and the run that the step starts ends first
 */
async function check(world, hub, name, [kind, ...words]) {
  let answer = world.expectation(name);
  if (!answer) return undefined;
  const { github, history } = world;
  const [{ remote }, head] = [world.pulls[name], world.tips[name]];
  const inputs = { comment: String(kind === 'with') };
  const run = () => hub.check(remote, { workspace: new Workspace(history.checkout(head)), inputs });

  let interrupted = false;
  const interrupt = async () => {
    interrupted = true;
    world.play(words.join(' '));
    answer = world.expectation(name);
    if (kind === 'overtaken') await run();
  };
  // The reviews may first come with the list of pull requests. Asked for after the verdict, that list bears on nothing.
  const readsReviews = (line) =>
    REQUESTS.reviews.test(line) || (REQUESTS.overview.test(line) && github.stateOf(head.id) === 'pending');
  if (kind === 'with') github.sabotage = spoil(...words);
  else if (kind) github.sabotage = (line) => !interrupted && readsReviews(line) && { after: interrupt };

  // The worst start: an earlier run has left a pass on this commit.
  const earlier = { id: 0, sha: head.id, context: 'governance', creator: github.self, created_at: github.now() };
  github.statuses.push({ ...earlier, state: 'success', target_url: `${github.url}/acme/shop/actions/runs/1` });
  const result = await run();
  github.sabotage = () => undefined;
  const disturbed = interrupted || (kind === 'with' && words[0] !== 'limited');
  return answer && compare(answer, github.stateOf(head.id), result, disturbed);
}

async function checkQueue(world, hub, method, names) {
  const { head, group, answer } = world.enqueue(names, method);
  if (!answer) return undefined;
  const workspace = new Workspace(world.history.checkout(head));
  const result = await hub.run('merge_group', { merge_group: group }, { sha: head.id, ref: group.head_ref, workspace });
  return compare(answer, world.github.stateOf(head.id), result, false);
}

function compare({ expected, reason }, state, { errors, output }, disturbed) {
  const said = `the status is ${state} (${errors?.join(', ') ?? /::error.*/.exec(output)?.[0] ?? output})`;
  return { outcome: outcomeOf(expected, state, disturbed), detail: `${reason}, and ${said}`, output };
}

function outcomeOf(expected, state, disturbed) {
  if (state === 'success') return expected === 'fail' ? 'wrong pass' : 'right pass';
  if (expected === 'fail') return 'right failure';
  return disturbed || (expected === 'either' && state === 'failure') ? 'safe refusal' : 'wrong failure';
}

export const isWrong = ({ outcome }) => outcome.startsWith('wrong');

/** Gives `{ outcome, detail, output }` for each check of a pull request that could be merged. */
export async function play(steps) {
  const policy = steps.find((step) => step.startsWith('policy '))?.split(' ')[1];
  const world = new World(policy ?? 'default');
  const hub = Object.assign(new Hub(), { github: await world.github.start(), origin: world.history.origin });
  const results = [];
  try {
    for (const step of steps) {
      const [first, second, ...rest] = step.split(' ');
      if (['check', 'queue'].includes(first)) world.github.notePushes();
      if (first === 'check') results.push(await check(world, hub, second, rest));
      else if (first === 'queue') results.push(await checkQueue(world, hub, second, rest));
      else if (first !== 'policy') world.play(step);
    }
  } finally {
    world.end();
  }
  const violations = world.github.violations.map((detail) => ({ outcome: 'wrong request', detail }));
  return [...results.filter(Boolean), ...violations];
}

/** Takes out each step that the wrong result does not need. */
export async function shrink(steps, result) {
  let shortest = { steps, result };
  for (let index = steps.length - 1; index >= 0; index--) {
    const fewer = shortest.steps.toSpliced(index, 1);
    const same = (await play(fewer)).find(({ outcome }) => outcome === result.outcome);
    if (same) shortest = { steps: fewer, result: same };
  }
  return shortest;
}
