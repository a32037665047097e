// The sequence of a seed. Each keeps to a few files and proposals, so that its steps meet. Most build pull requests
// that should pass and then disturb them a little, since one plain error would hide any other that the gate misses.
import { createHash } from 'node:crypto';
import { POLICIES, PROPOSALS } from './files.js';
import { FAULTS, REQUESTS } from './play.js';

const SLUGS = Object.keys(PROPOSALS);
const LOGINS = ['reviewer', 'second', 'author', 'stranger', 'helper', 'tool[bot]'];
const STATUSES = ['approved', 'approved', 'in-progress', 'integrated', 'pending', 'declined'];

function diceOf(seed) {
  let rolls = 0;
  const below = (limit) => createHash('sha256').update(`${seed} ${rolls++}`).digest().readUInt32BE() % limit;
  const pick = (...choices) => choices[below(choices.length)];
  return {
    pick,
    chance: (percent) => below(100) < percent,
    /** Calls one of the `[weight, make]` pairs. */
    weighted: (...pairs) => pick(...pairs.flatMap(([weight, make]) => Array(weight).fill(make)))(),
    times: (least, most, make) => Array.from({ length: least + below(most - least + 1) }, make).flat(),
  };
}

// A theme gives the steps that set main up, the `work` of a pull request, a `change` that anybody may make later, and
// how often in a hundred the work is `reviewed`.

function sharedEdits({ pick, weighted }) {
  const first = pick('agents', 'roadmap', 'script', 'tips', 'style');
  const files = [first, first, pick('agents', 'roadmap', 'policy', 'nested', 'linked', 'imported', 'code')];
  const change = () =>
    weighted(
      [12, () => `edit ${pick(...files)} ${pick(1, 2, 3, 4)} ${pick('red', 'blue')}`],
      [2, () => `place ${pick(...files)} ${pick(1, 2, 3)}`],
      [first === 'script' ? 6 : 1, () => `chmod ${pick(...files)}`],
      [1, () => `delete ${pick('old', 'style', 'tips', 'nested')}`],
      [['tips', 'style'].includes(first) ? 4 : 0, () => `rename ${first}`],
    );
  return { setUp: [], work: change, change, reviewed: 85 };
}

/** Work on files that are not shared, until the base moves them. */
function harmlessEdits({ pick, chance }) {
  const file = pick('tips', 'style');
  const work = () => `edit ${file} ${pick(1, 2, 3)} ${pick('red', 'blue')}`;
  const change = () => (chance(60) ? `rename ${file}` : `edit ${pick(file, 'agents')} 4 red`);
  return { setUp: file === 'style' ? ['main rename style'] : [], work, change, reviewed: 20 };
}

function proposalChanges({ pick, weighted }, slug, other) {
  const either = () => pick(slug, slug, other);
  return () =>
    weighted(
      [4, () => `apply ${either()} ${pick('whole', 'whole', 'first', 'last')}${pick(' integrated', '')}`],
      [4, () => `status ${either()} ${pick(...STATUSES)}`],
      [2, () => `revise ${either()}`],
      [2, () => `needs ${slug} ${pick('nothing', other)}`],
      [1, () => `withdraw ${either()}`],
      [2, () => `edit ${pick('agents', 'roadmap')} ${pick(1, 2, 4)} red`],
    );
}

function proposalPair({ pick }) {
  const slug = pick(...SLUGS);
  return [slug, pick(...SLUGS.filter((one) => one !== slug))];
}

/** An approved proposal is applied, mostly with no second review. */
function landings(dice) {
  const { pick, chance, weighted } = dice;
  const [slug, other] = proposalPair(dice);
  const apply = (name, how = 'whole') => `apply ${name} ${how}${pick(' integrated', ' integrated', '')}`;
  const hasDependency = chance(40);
  const dependency = [`main status ${other} ${pick('approved', ...STATUSES)}`, `main needs ${slug} ${other}`];
  const setUp = [
    hasDependency ? dependency : [],
    `main status ${slug} ${pick('approved', 'approved', 'in-progress')}`,
    hasDependency && chance(30) ? `main ${apply(other)}` : [],
    chance(25) ? [`main ${apply(slug)}`, ...pick([], ['main reverts 0'], ['main reverts 0'])] : [],
  ].flat();
  const work = () =>
    weighted(
      [6, () => apply(slug)],
      [3, () => apply(slug, pick('first', 'last', 'elsewhere'))],
      [1, () => `status ${slug} integrated`],
      [hasDependency ? 3 : 0, () => [apply(other), apply(slug)]],
      [hasDependency ? 2 : 0, () => [`needs ${slug} nothing`, ...pick([], [apply(slug)])]],
    );
  return { setUp, work, change: proposalChanges(dice, slug, other), reviewed: 15 };
}

/** A pending proposal is authorised, and perhaps applied in the same pull request. */
function authorisations(dice) {
  const { pick } = dice;
  const [slug, other] = proposalPair(dice);
  const work = () => pick(`status ${slug} approved`, `status ${slug} approved`, `apply ${slug} whole integrated`);
  return { setUp: [`main status ${slug} pending`], work, change: proposalChanges(dice, slug, other), reviewed: 85 };
}

export function sequenceOf(seed) {
  const dice = diceOf(seed);
  const { pick, chance, weighted, times } = dice;
  const policy = chance(75) ? 'default' : pick(...Object.keys(POLICIES));
  const theme = pick(
    sharedEdits,
    sharedEdits,
    sharedEdits,
    harmlessEdits,
    landings,
    landings,
    landings,
    authorisations,
  );
  const { setUp, work, change, reviewed } = theme(dice);
  const isStacked = chance(theme === landings ? 20 : 60);
  const branches = isStacked ? pick(['a', 'b'], ['a', 'b'], ['a', 'b', 'c']) : ['a'];
  const top = branches.at(-1);

  const branch = () => pick(top, ...branches);
  const on = (name, changes) => [changes].flat().map((one) => `${name} ${one}`);
  const approval = (name) => [
    `${chance(85) ? 'reviewer' : pick(...LOGINS)} approves ${name}`,
    ...(policy === 'quorum' ? [`${pick('second', ...LOGINS)} approves ${name}`] : []),
  ];
  const withdrawal = (name) => pick(`reviewer objects ${name}`, `${name} dismisses reviewer`);
  const retarget = () => `${top} retargets ${pick('main', 'main', 'a')}`;
  const landing = () => `a lands ${pick('merge', 'squash', 'squash', 'rebase')}`;

  const anywhere = [
    [3, () => on(branch(), change())],
    [1, () => `${branch()} edit code 6 ${pick('red', 'blue')}`],
    [theme === harmlessEdits ? 16 : 4, () => on('main', change())],
    [2, () => `${pick('main', branch())} reverts ${pick(0, 0, 1)}`],
    [3, () => [`main ${change()}`, `${branch()} merges ${pick('cleanly', 'ours', 'mine', 'theirs')} main`]],
    [2, () => [`main ${change()}`, ...branches.map((name) => `${name} rebases`)]],
    [2, () => `${pick(...LOGINS)} ${pick('approves', 'objects', 'comments')} ${branch()}`],
    [1, () => `${pick('main', branch())} drops`],
    [1, () => withdrawal(branch())],
    [1, () => approval(top)],
  ];
  const inStacks = [
    [2, () => [`a ${change()}`, `b ${pick('merges cleanly', 'merges ours', 'rebases')}`]],
    [3, () => `${branch()} drops`],
    [3, () => [retarget(), ...pick([], [], approval(top))]],
    [4, () => [landing(), ...pick([], [], ['b rebases'], ['b merges cleanly'], ['b lands squash'])]],
    [2, () => [`a ${pick('drops', 'reverts 0')}`, landing()]],
    [1, () => [landing(), `main ${pick('reverts 0', 'drops')}`]],
    [top === 'c' ? 3 : 0, () => `b lands ${pick('merge', 'squash', 'rebase')}`],
    [2, () => [`main ${change()}`, `${top} merges ${pick('ours', 'cleanly')} main`, 'a lands merge']],
  ];

  function spoiled() {
    const [fault, request] = [pick(...Object.keys(FAULTS)), pick('reviews', 'reviews', ...Object.keys(REQUESTS))];
    // No program can take a pass back if GitHub refuses every status, and a limit that never ends is only a long wait.
    const which = request === 'status' || fault === 'limited' ? pick(1, 2) : pick(1, 2, 'all');
    const before = pick([], [withdrawal(top)], [`${top} chatters`, withdrawal(top)]);
    return [...before, `check ${top} with ${fault} ${request} ${which}`];
  }
  const raced = () =>
    `check ${top} ${pick('while', 'overtaken')} ${isStacked && chance(30) ? retarget() : withdrawal(top)}`;
  const queued = () => [
    'q opens main',
    ...on('q', pick(work, change)()),
    ...(chance(80) ? approval('q') : []),
    `queue ${pick('merge', 'squash')} ${pick(`q ${branches.join(' ')}`, `${branches.join(' ')} q`)}`,
  ];
  const isTroubled = reviewed > 50 && chance(25);

  const opening = branches.flatMap((name, index) => [
    `${name} opens ${branches[index - 1] ?? 'main'}${chance(10) ? ' second' : ''}`,
    ...(index === 0 || chance(60) ? on(name, work()) : []),
    ...(theme === sharedEdits && chance(40) ? on(name, work()) : []),
  ]);
  return [
    policy === 'default' ? [] : `policy ${policy}`,
    setUp,
    opening,
    isStacked && chance(35) ? `${top} stacks` : [],
    branches.flatMap((name) => (chance(reviewed) ? approval(name) : [])),
    times(isTroubled || theme === landings ? 0 : 1, pick(1, 2, 4), () =>
      weighted(...anywhere, ...(isStacked ? inStacks : [])),
    ),
    isTroubled ? pick(spoiled, spoiled, raced)() : weighted([isStacked ? 30 : 6, () => `check ${top}`], [1, queued]),
  ].flat();
}
