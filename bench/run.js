// npm run bench -- [goals] [commands] [growth] [--repo PATH] [--edit SLUG] [--openspec PATH] [--sizes 100,1000] [--rounds N]
import fs from 'node:fs';
import os from 'node:os';
import { parseArgs } from 'node:util';
import { seedClaims } from './coordination.js';
import {
  branchWith,
  copyOf,
  crowdRepository,
  documentText,
  git,
  initiativesRepository,
  openspecRepository,
} from './generate.js';
import { addSource, cold, command, editOne, everyCommand, firstRun, guardJobs, proposeOne } from './jobs.js';
import { WORK, cell, ms, race, table, times } from './measure.js';
import { danger, installPeers, openspec, remarkLint } from './peers.js';
import { MCP_CALLS, forgetClaims, timeAction, timeMcp } from './services.js';

const text = (value) => ({ type: 'string', default: value });
const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    repo: text(),
    edit: text(),
    openspec: text(),
    sizes: text('100,1000,10000'),
    rounds: text('11'),
    only: text(''),
  },
});
const sizes = values.sizes.split(',').map(Number);
const rounds = Number(values.rounds);
/** The largest inputs take seconds a run, and vary less. */
const fewRounds = Math.min(rounds, 3);

fs.mkdirSync(WORK, { recursive: true });
const corpus = values.repo ? copyOf(values.repo, 'given') : initiativesRepository(100);

function verdict(met) {
  if (!met) process.exitCode = 1;
  return met ? 'met' : '**missed**';
}

/** Against the peers, and the goals for size. */
async function goals() {
  installPeers();
  const row = table('Goals', ['Work', 'Ours', 'Baseline', 'Ratio', 'Goal', '']);
  const versus = async (job, peer, least) => {
    const [theirs, ...ours] = await race([peer, cold(job), job], rounds);
    ours.forEach((own, index) => {
      const ratio = theirs.time / own.time;
      row(
        `\`${job.name}\`, ${['cold', 'warm'][index]}`,
        cell(own),
        `${peer.name}: ${cell(theirs)}`,
        `${times(ratio)} faster`,
        `${least[index]}×`,
        verdict(ratio >= least[index]),
      );
    });
  };
  const within = async (job, baseline, most) => {
    const [theirs, own] = await race([baseline, job], rounds);
    row(
      `\`${job.name}\``,
      cell(own),
      `${baseline.name}: ${cell(theirs)}`,
      times(own.time / theirs.time),
      `at most ${most}×`,
      verdict(own.time <= most * theirs.time),
    );
  };

  const one = editOne(corpus, values.edit);
  const [theirs, first] = await race([danger(corpus), firstRun(one)], rounds);
  row(
    `\`${one.name}\`, first run`,
    cell(first),
    `danger local: ${cell(theirs)}`,
    `${times(theirs.time / first.time)} faster`,
    '',
    '',
  );
  await versus(one, danger(corpus), [3.5, 7]);
  await versus(command(corpus, ['check', '--all'], /^exit 0[^]*✓ pass/), remarkLint(corpus), [6, 20]);
  const specs = values.openspec ? copyOf(values.openspec, 'given-openspec') : openspecRepository();
  await versus(
    command(specs, ['review'], /^exit 0\n.*\d+ open proposals.* Conflicts on [1-9]/),
    openspec(specs),
    [3, 6],
  );
  const largest = initiativesRepository(sizes.at(-1));
  const among = (job) => ({ ...job, name: `${job.name}, among ${sizes.at(-1).toLocaleString('en')} initiatives` });
  const edited = editOne(largest);
  const committed = (job) => ({
    ...job,
    name: 'check --head HEAD, one proposal',
    args: [...job.args, '--head', 'HEAD'],
  });
  for (const way of [(job) => job, committed])
    await within(among(way(edited)), { ...way(one), name: 'on the corpus' }, 3);
  const small = addSource(corpus);
  for (const [index, job] of addSource(largest).entries())
    await within(among(job), { ...small[index], name: 'on the corpus' }, 3);

  proposeOne(corpus);
  const action = await timeAction(corpus, fewRounds);
  row(
    'The Action, 200 open pull requests',
    cell(action),
    'one request each: 200',
    `${action.requests} requests`,
    'at most 15',
    verdict(action.requests <= 15),
  );
}

/** Everything that users call, at each size. */
async function commands() {
  const repositories = sizes.map(initiativesRepository);
  const row = table('Every command', ['Work', ...sizes.map((size) => size.toLocaleString('en')), 'Worst step']);
  const steps = (results) =>
    results.flatMap((result, index, all) =>
      index === 0 ? [] : [result.time / all[index - 1].time, (result.peak ?? 1) / (all[index - 1].peak ?? 1)],
    );
  const add = (name, results, show = cell) => {
    const worst = Math.max(1, ...steps(results));
    row(name, ...results.map(show), `${times(worst)}${verdict(worst <= 12) === 'met' ? '' : ' **missed**'}`);
  };
  const jobs = repositories.map(everyCommand);
  for (const [index, { name }] of jobs[0].entries()) {
    if (name.includes(values.only))
      add(
        `\`${name}\``,
        await race(
          jobs.map((own) => own[index]),
          fewRounds,
        ),
      );
  }
  if (values.only) return;
  const [actions, calls] = [[], []];
  for (const cwd of repositories) {
    actions.push(await timeAction(cwd, fewRounds));
    calls.push(await timeMcp(cwd, fewRounds));
  }
  add('The Action, with its fetch', actions);
  MCP_CALLS.forEach(([name], index) =>
    add(
      `MCP \`${name}\``,
      calls.map((own) => ({ time: own[index] })),
      ({ time }) => ms(time),
    ),
  );
}

/** Other kinds of input, at one size and at many times that. */
async function growth() {
  const row = table('Growth', ['Work', 'Small', 'Large', 'Ratio', 'Goal', '']);
  const compare = async (name, jobs, most) => {
    const [small, large] = await race(jobs, rounds);
    row(
      name,
      cell(small),
      cell(large),
      times(large.time / small.time),
      `at most ${most}×`,
      verdict(large.time <= most * small.time && large.peak <= most * small.peak),
    );
  };
  for (const [kind, expect] of Object.entries({
    prose: /overlaps on 1\./,
    conflicting: /Conflicts on 1 /,
    compatible: /No conflicts or overlaps/,
  })) {
    await compare(
      `\`review\`, 100 and 1,000 proposals on one file, ${kind}`,
      [100, 1000].map((size) => command(crowdRepository(size, kind), ['review'], expect)),
      12,
    );
  }
  const copies = (name, prepare) =>
    [0, 1].map((index) => prepare(copyOf(initiativesRepository(100), `${name}-${index}`), index));
  const diffs = copies('diff', (cwd, index) => {
    const count = [500, 5000][index];
    branchWith(
      cwd,
      Object.fromEntries(Array.from({ length: count }, (_, n) => [`src/added/${n % 50}/${n}.ts`, `${n}\n`])),
    );
    return command(cwd, ['check'], new RegExp(`^exit 0[^]*${count} files changed`));
  });
  await compare('`check`, a diff of 500 and of 5,000 files', diffs, 12);
  for (const scales of [
    [1, 10],
    [5, 50],
  ]) {
    const documents = copies('document', (cwd, index) => {
      branchWith(cwd, { 'GOVERNANCE.md': documentText(scales[index]) });
      return cold(command(cwd, ['lint'], /^exit 0[^]*✓ pass/));
    });
    await compare(
      `\`lint\`, cold, ${scales.map((scale) => `${Math.round(documentText(scale).length / 1000)} KB`).join(' and ')}`,
      documents,
      12,
    );
  }
  const stores = copies('claims', (cwd, index) => {
    seedClaims(cwd, [10, 10_000][index]);
    return cwd;
  });
  const calls = {
    'claim src/measured.ts': /^exit 0/,
    heartbeat: /^exit 0/,
    'spend 0.01': /^exit 0/,
    'vote deploy': /^exit 0/,
    'gate deploy': /^exit 0/,
  };
  for (const [call, expect] of Object.entries(calls)) {
    await compare(
      `\`${call.split(' ')[0]}\`, among 10 and 10,000 claims`,
      stores.map((cwd) => command(cwd, call.split(' '), expect)),
      3,
    );
  }
  await compare(
    '`guard`, ordinary path, among 10 and 10,000 claims',
    stores.map((cwd) => guardJobs(cwd)[0]),
    3,
  );
  stores.forEach(forgetClaims);
}

console.log(
  `${os.cpus().length} × ${os.cpus()[0].model}, ${os.type()}, Node ${process.version}, ${git(WORK, ['--version'])}`,
);
const parts = { goals, commands, growth };
for (const name of positionals.length > 0 ? positionals : Object.keys(parts)) await parts[name]();
