// Times whole processes, interleaved, and counts a time only if the answer was right.
import { spawn } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { text } from 'node:stream/consumers';

export const ROOT = path.join(import.meta.dirname, '..');
export const CLI = path.join(ROOT, 'dist/governance.cjs');
/** Outside the project, where no peer finds our packages: Danger would load TypeScript, and start much more slowly. */
export const WORK = path.join(os.tmpdir(), 'governance-bench');

/** Nothing of the user's set-up, and no telemetry. NODE_EXTRA_CA_CERTS alone would add 50 ms to every start. */
export const ENV = {
  PATH: process.env.PATH,
  HOME: WORK,
  GIT_CONFIG_NOSYSTEM: '1',
  NO_COLOR: '1',
  OPENSPEC_TELEMETRY: '0',
  DO_NOT_TRACK: '1',
  NO_UPDATE_NOTIFIER: '1',
  GIT_AUTHOR_NAME: 'bench',
  GIT_AUTHOR_EMAIL: 'bench@example.invalid',
  GIT_COMMITTER_NAME: 'bench',
  GIT_COMMITTER_EMAIL: 'bench@example.invalid',
};

const PEAK_FILE = path.join(WORK, 'peak');
const PEAK_PROBE = `data:text/javascript,import fs from'node:fs';process.on('exit',()=>fs.appendFileSync(${JSON.stringify(PEAK_FILE)},process.resourceUsage().maxRSS+' '))`;

/**
 * A job is `{ name, args, cwd, expect, input?, env?, before?, after? }`. `expect` matches "exit N" and the output.
 * `args` are Node's. A job with `shell` in their place is a command line that starts Node.
 */
async function runOnce({ name, args, shell, cwd, input, env, before, after, expect }, nodeOptions = []) {
  await before?.();
  const started = performance.now();
  const options = { cwd, env: { ...ENV, ...env } };
  if (shell) options.env.NODE_OPTIONS = nodeOptions.map((word) => JSON.stringify(word)).join(' ');
  const words = shell ? ['sh', '-c', shell] : [process.execPath, ...nodeOptions, ...args];
  // A process starts with its parent's memory as its peak, so bash stands between. Dash would drop the Action's inputs.
  if (nodeOptions.length > 0 && !shell) words.unshift('bash', '-c', '"$@"; exit', 'bash');
  const child = spawn(words[0], words.slice(1), options);
  child.stdin.on('error', () => undefined).end(input);
  const [status, ...output] = await Promise.all([
    new Promise((resolve) => child.on('close', resolve)),
    text(child.stdout),
    text(child.stderr),
  ]);
  const time = performance.now() - started;
  const answer = `exit ${status}\n${output.join('')}`;
  if (!expect.test(answer)) throw new Error(`"${name}" in ${cwd} did not give ${expect}:\n${answer.slice(0, 2000)}`);
  await after?.();
  return time;
}

export const median = (times) => times.toSorted((a, b) => a - b)[Math.floor(times.length / 2)];

/** The median time in ms and the Node process's peak memory in MB, for each job. A first, untimed run takes the memory. */
export async function race(jobs, rounds) {
  const results = [];
  for (const job of jobs) {
    if (job.warm) await runOnce(job);
    fs.rmSync(PEAK_FILE, { force: true });
    await runOnce(job, ['--import', PEAK_PROBE]);
    results.push({ times: [], peak: Math.max(...fs.readFileSync(PEAK_FILE, 'utf8').split(' ')) / 1024 });
  }
  for (let round = 0; round < rounds; round++) {
    for (const [index, job] of jobs.entries()) results[index].times.push(await runOnce(job));
  }
  return results.map(({ times, peak }) => ({ time: median(times), peak }));
}

export const ms = (time) => `${Math.round(time).toLocaleString('en')} ms`;
export const cell = ({ time, peak }) => `${ms(time)}, ${Math.round(peak)} MB`;
export const times = (ratio) => `${ratio.toFixed(1)}×`;

/** Prints a Markdown table, and gives the function that adds a row. */
export function table(title, head) {
  const row = (...cells) => console.log(`| ${cells.join(' | ')} |`);
  console.log(`\n### ${title}\n`);
  row(...head);
  row(...head.map(() => '---'));
  return row;
}
