// A real coding agent, with only loopback, an empty environment and a scratch home. The test plays its model.
import { spawn } from 'node:child_process';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { fileURLToPath } from 'node:url';
import { CLI, ENV, Repo, tempDir } from '../../support/repo.js';
import { DRIVERS, PORT } from './drivers.js';
import { Model, promptFor } from './model.js';

const TOOLS = process.env.GOVERNANCE_TEST_CLIENTS && path.resolve(process.env.GOVERNANCE_TEST_CLIENTS);
const RELAY = fileURLToPath(new URL('relay.js', import.meta.url));
const PATIENCE_MS = 60_000;

/** `describe`, where the clients are installed. */
export const withClients = (title, body) =>
  TOOLS ? describe(title, body) : describe.skip(`${title} (needs GOVERNANCE_TEST_CLIENTS: see install.sh)`, body);

/** The environment of the clients, and of a person who works beside them. */
const environment = (home) => ({
  ...ENV,
  PATH: `${TOOLS}/node24/bin:/usr/bin:/bin:/usr/sbin`,
  HOME: home,
  SHELL: '/bin/bash',
});

/** Resolves to the first result of `look` that is truthy. */
export async function until(look, describeFailure, patience = PATIENCE_MS) {
  for (const deadline = Date.now() + patience; Date.now() < deadline; await sleep(25)) {
    const found = await look();
    if (found) return found;
  }
  throw new Error(describeFailure());
}

const running = new Set();
afterAll(() => Promise.all([...running].map((agent) => agent.kill())));

/** One conversation with the model. Each call resolves to what the model is told next, or to null if the client exits. */
class Conversation {
  constructor(agent, name) {
    this.agent = agent ?? this;
    this.name = name;
  }

  /** What the model has been told since its last reply. */
  async told() {
    const { agent, name } = this;
    await until(
      () => agent.exited || agent.model.waiting(name),
      () => `${agent.driver.title} asks the model nothing. It printed:\n${agent.output}`,
    );
    return agent.exited ? null : agent.model.waiting(name).news;
  }

  /** Replies with a tool call, or with the text that ends the turn. */
  async reply(call) {
    const { agent, name } = this;
    if ((await this.told()) === null) throw new Error(`${agent.driver.title} has exited. It printed:\n${agent.output}`);
    agent.model.waiting(name).reply(call);
  }

  async call(call) {
    await this.reply(call);
    return this.told();
  }

  write(file, content) {
    return this.call(this.agent.driver.write(this.agent.path(file), content));
  }

  /** Replaces whole lines. Some clients edit only a file that they have read. */
  async edit(file, from, to) {
    const { driver } = this.agent;
    if (driver.read) await this.call(driver.read(this.agent.path(file)));
    return this.call(driver.edit(this.agent.path(file), from, to));
  }

  /** The result holds "status=N", since each client has its own words for an exit status. */
  shell(command) {
    return this.call(this.agent.driver.shell(`${command}; echo "status=$?"`));
  }

  governance(words) {
    return this.shell(`node '${CLI}' ${words}`);
  }

  mcp(tool, input = {}) {
    return this.call(this.agent.driver.mcp(tool, input));
  }

  /** Starts a subagent, and gives its conversation. `input` adds to the client's call. */
  async delegate(input) {
    const call = this.agent.driver.delegate(promptFor('helper'));
    await this.reply({ ...call, input: { ...call.input, ...input } });
    return new Conversation(this.agent, 'helper');
  }

  /** Ends a subagent's work. */
  handBack() {
    return this.reply(this.agent.driver.handBack?.());
  }
}

export class Agent extends Conversation {
  output = '';
  exited = false;

  /**
   * Starts `client` in the worktree `repo`, and resolves once it has asked the model for the first time or has exited.
   *
   * - `folder`: where in the worktree it starts.
   * - `trusted`: the folders that its user trusts. By default, the worktree and the clone's first one.
   * - `reviewed`: those of them whose hooks the user has reviewed in Codex. By default, all.
   * - `writable`: more folders that Codex's sandbox may write to.
   * - `hook`: a command that the user's own settings run at every event.
   * - `home`, `files`, `env`, `args`: a home to use again, and more files in it, variables and arguments.
   */
  static async start(client, repo, options = {}) {
    const { folder = '.', home = tempDir(), args = [] } = options;
    const first = path.dirname(repo.git('rev-parse', '--path-format=absolute', '--git-common-dir'));
    const { trusted = [...new Set([first, repo.dir])] } = options;
    const driver = DRIVERS[client];
    const setup = driver.start({ ...options, home, trusted });
    for (const [file, content] of Object.entries({ ...setup.home, ...options.files }))
      new Repo(home).write({ [file]: typeof content === 'string' ? content : JSON.stringify(content) });

    const socket = path.join(tempDir(), 'model');
    const [cwd, model] = [repo.path(folder), await Model.listen(socket)];
    const agent = Object.assign(new Agent(undefined, 'main'), { driver, repo, cwd, home, model });
    const env = { ...environment(home), PWD: cwd, TMPDIR: tempDir(), ...setup.env, ...options.env };
    const prompt = [setup.promptFlag ?? [], promptFor('main')].flat();
    const command = [`${TOOLS}/clients/node_modules/.bin/${client}`, ...setup.args, ...args, ...prompt];
    agent.#spawn(['node', RELAY, PORT, socket, ...command], { cwd, env });
    await agent.told();
    return agent;
  }

  #spawn(command, options) {
    const namespaces = process.getuid() === 0 ? ['--net'] : ['--net', '--map-root-user'];
    const args = [...namespaces, 'sh', '-c', 'ip link set lo up && exec "$@"', 'sh', ...command];
    // A process group of its own, since most clients are a wrapper around the process that does the work.
    this.child = spawn('unshare', args, { ...options, detached: true, stdio: ['ignore', 'pipe', 'pipe'] });
    running.add(this);
    for (const stream of [this.child.stdout, this.child.stderr]) stream.on('data', (text) => (this.output += text));
    const end = (error) => {
      if (error instanceof Error) this.output += error.message;
      this.exited = true;
      this.model.close();
      running.delete(this);
    };
    this.child.on('error', end).on('exit', end);
  }

  path(file) {
    return path.resolve(this.repo.dir, file);
  }

  /** Runs the command line as the client's user would, in the folder where the client was started. */
  runAsUser(...args) {
    return this.repo.run(args, { cwd: this.cwd, env: environment(this.home) });
  }

  /** Ends the turn, and waits for the client to exit. */
  async finish() {
    while ((await this.told()) !== null) await this.reply();
  }

  /** Kills the client, with no chance to run a hook. */
  async kill() {
    if (!this.exited) process.kill(-this.child.pid, 'SIGKILL');
    await until(
      () => this.exited,
      () => `${this.driver.title} outlives a kill.`,
    );
  }
}
