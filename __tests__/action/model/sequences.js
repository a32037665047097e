// The sequence of a seed. Each keeps to a few files and proposals, so that its steps meet. It builds pull requests,
// has them reviewed, and then disturbs them, since a wrong pass is most often one step away from a right one.
import { createHash } from 'node:crypto';
import { POLICIES, PROPOSALS } from './files.js';
import { FAULTS, REQUESTS } from './play.js';

function dice(seed) {
  let rolls = 0;
  const below = (limit) => createHash('sha256').update(`${seed} ${rolls++}`).digest().readUInt32BE() % limit;
  const pick = (...choices) => choices[below(choices.length)];
  return {
    pick,
    chance: (percent) => below(100) < percent,
    /** Calls one of the `[weight, make]` pairs. */
    weighted: (...pairs) => pick(...pairs.flatMap(([weight, make]) => Array(Number(weight)).fill(make)))(),
    times: (least, most, make) => Array.from({ length: least + below(most - least + 1) }, make).flat(),
  };
}

export function sequenceOf(seed) {
  const { pick, chance, weighted, times } = dice(seed);
  const policy = chance(75) ? 'default' : pick(...Object.keys(POLICIES));
  const ofProposals = chance(45);
  const branches = ofProposals ? pick(['a'], ['a'], ['a', 'b']) : pick(['a'], ['a', 'b'], ['a', 'b'], ['a', 'b', 'c']);
  const top = branches.at(-1);
  const isNative = top !== 'a' && chance(35);
  const files = [
    pick('agents', 'agents', 'roadmap', 'tips', 'tips', 'style'),
    pick('agents', 'roadmap', 'policy', 'nested', 'linked', 'imported', 'code'),
  ];
  const slug = pick(...Object.keys(PROPOSALS));
  const other = pick(...Object.keys(PROPOSALS).filter((one) => one !== slug));
  const hasDependency = ofProposals && chance(35);

  const branch = () => pick(top, ...branches);
  const file = () => pick(files[0], ...files);
  const proposal = () => pick(slug, slug, hasDependency ? other : slug, chance(30) ? other : slug);
  const status = () => pick('approved', 'approved', 'in-progress', 'integrated', 'pending', 'declined');
  const login = () => pick('reviewer', 'reviewer', 'second', 'author', 'stranger', 'helper', 'tool[bot]');

  const fileChange = () =>
    weighted(
      [12, () => `edit ${file()} ${pick(1, 2, 3, 4)} ${pick('red', 'blue')}`],
      [2, () => `place ${file()} ${pick(1, 2, 3)}`],
      [1, () => `chmod ${file()}`],
      [1, () => `delete ${pick('old', 'style', 'tips', 'nested')}`],
      [['tips', 'style'].includes(files[0]) * 4, () => `rename ${files[0]}`],
    );
  const proposalChange = () =>
    weighted(
      [9, () => `apply ${proposal()} whole${pick(' integrated', ' integrated', '')}`],
      [4, () => `apply ${proposal()} ${pick('first', 'last', 'elsewhere')}${pick(' integrated', '')}`],
      [4, () => `status ${proposal()} ${status()}`],
      [1, () => `revise ${proposal()}`],
      [hasDependency ? 3 : 1, () => `needs ${slug} ${hasDependency ? 'nothing' : other}`],
      [1, () => `${pick('withdraw', 'revise')} ${proposal()}`],
    );
  const change = () => (ofProposals && chance(85) ? proposalChange() : fileChange());
  const approvals = (name) => [
    `reviewer approves ${name}`,
    ...(policy === 'quorum' ? [`${login()} approves ${name}`] : []),
  ];
  const withdrawal = (name) => pick(`reviewer objects ${name}`, `${name} dismisses reviewer`);
  const retarget = () => `${top} retargets ${pick('main', 'main', ...branches)}`;
  const landing = () =>
    `${pick('a', 'a', branches.at(-2) ?? 'a')} lands ${pick('merge', 'squash', 'squash', 'rebase')}`;

  const disturbance = () =>
    weighted(
      [3, () => `${branch()} ${change()}`],
      [1, () => `${branch()} edit code 6 ${pick('red', 'blue')}`],
      [4, () => `main ${change()}`],
      [2, () => `${pick('main', branch())} reverts ${pick(0, 0, 1)}`],
      [2, () => [`main ${change()}`, `${branch()} merges ${pick('cleanly', 'ours', 'mine', 'theirs')} main`]],
      [2, () => `${branch()} merges ${pick('cleanly', 'cleanly', 'ours')}`],
      [2, () => [`main ${change()}`, `${branch()} rebases`]],
      [1, () => `${branch()} rebases`],
      [2, () => `${login()} ${pick('approves', 'approves', 'objects', 'comments')} ${branch()}`],
      [1, () => [...(chance(40) ? [`${top} chatters`] : []), withdrawal(branch())]],
      [2, () => approvals(top)],
      [(top !== 'a') * 3, () => `${branch()} drops`],
      [(top !== 'a') * 2, retarget],
      [(top !== 'a') * 4, landing],
      [(top !== 'a') * 2, () => [`a ${pick('drops', 'reverts 0')}`, landing()]],
      [(top !== 'a') * 1, () => [landing(), 'main reverts 0']],
      [(top !== 'a') * 2, () => [`main ${change()}`, `${top} merges ${pick('ours', 'cleanly')} main`, 'a lands merge']],
    );

  function spoiled() {
    const [fault, request] = [pick(...Object.keys(FAULTS)), pick('reviews', 'reviews', ...Object.keys(REQUESTS))];
    // No program can take a pass back if GitHub refuses every status, and a limit that never ends is only a long wait.
    const which = request === 'status' || fault === 'limited' ? pick(1, 2) : pick(1, 2, 'all');
    const before = pick([], [withdrawal(top)], [`${top} chatters`, withdrawal(top)]);
    return [...before, `check ${top} with ${fault} ${request} ${which}`];
  }

  const setUp = [
    ...(hasDependency ? [`main status ${other} ${status()}`, `main needs ${slug} ${other}`] : []),
    ...(ofProposals ? [`main status ${slug} ${pick('approved', 'approved', 'approved', 'pending')}`] : []),
    ...(hasDependency && chance(35) ? [`main apply ${other} whole integrated`] : []),
    ...(ofProposals && chance(25) ? [`main apply ${slug} whole${pick(' integrated', '')}`, 'main reverts 0'] : []),
    ...times(0, 1, () => `main ${change()}`),
  ];
  const opening = branches.flatMap((name, index) => [
    `${name} opens ${branches[index - 1] ?? 'main'}${chance(10) ? ' second' : ''}`,
    ...times(name === 'a' ? 1 : 0, 2, () => `${name} ${change()}`),
  ]);
  const reviews = branches.flatMap((name) =>
    weighted(
      [ofProposals ? 4 : 8, () => approvals(name)],
      [1, () => `${login()} approves ${name}`],
      [ofProposals ? 5 : 1, () => []],
    ),
  );
  const ending = weighted(
    [16, () => `check ${top}`],
    [3, spoiled],
    [1, () => `check ${top} ${pick('while', 'overtaken')} ${top !== 'a' && chance(30) ? retarget() : withdrawal(top)}`],
  );
  return [
    policy === 'default' ? [] : `policy ${policy}`,
    setUp,
    opening,
    isNative ? `${top} stacks` : [],
    reviews,
    times(ofProposals || ending !== `check ${top}` ? 0 : 1, 3, disturbance),
    ending,
  ].flat();
}
