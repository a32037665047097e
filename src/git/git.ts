import { CannotRun, messageOf } from '../core/errors.ts';
import { CAT_FILE, CatFile } from './cat-file.ts';

export const OLDEST_GIT = '2.39';

/** The GIT_ variables that reach git. `commit -a` is misread without GIT_INDEX_FILE. */
const KEPT_VARIABLES =
  /^GIT_(INDEX_FILE|(ALTERNATE_)?OBJECT_DIRECTOR(Y|IES)|CEILING_DIRECTORIES|EXEC_PATH|TERMINAL_PROMPT|SSL_\w+|CONFIG_(?!PARAMETERS)\w+)$/;

/** A hook in a linked worktree inherits GIT_DIR alone, which makes git take any subdirectory for the top level. */
const isKept = (name: string): boolean =>
  !name.startsWith('GIT_') ||
  KEPT_VARIABLES.test(name) ||
  (Boolean(process.env.GIT_WORK_TREE) && /^GIT_(DIR|WORK_TREE)$/.test(name));

/** Replace refs and grafts give one commit id other contents in this clone than on GitHub, or than in the cache. */
const TRUE_HISTORY = { GIT_NO_REPLACE_OBJECTS: '1', GIT_GRAFT_FILE: '' };

/** An undefined value unsets the variable. */
type Variables = Record<string, string | undefined>;

export interface GitOptions {
  /** Written to standard input. */
  input?: string;
  /** Set for this command, on top of the process's environment. Secrets go here, never into arguments. */
  env?: Variables;
}

export class GitFailure extends CannotRun {
  constructor(args: readonly string[], reason: string) {
    const command = args.find((argument) => /^[a-z-]+$/.test(argument) && !argument.startsWith('-')) ?? '';
    super(`git ${command} failed: ${reason.trim()}`, 'Fix what git reports, then run this again.');
  }
}

/** It is no `GitFailure`, which can stand for the answer "there is none". */
export class OutOfTime extends CannotRun {
  constructor() {
    super('git did not end in time.', 'Run this again.');
  }
}

/** Runs git in one directory. Any exit code but 0 is a `GitFailure`. */
export class Git {
  readonly directory: string;
  readonly env: Variables;
  /** Fetches at once the named objects that a partial clone lacks. A front end that may fetch sets it. */
  prefetch?: (names: readonly string[]) => Promise<void>;
  /** The time, as `Date.now` gives it, at which its commands are ended. */
  deadline = Infinity;
  readonly #settings: readonly string[];
  #catFile?: CatFile;

  /** Every command gets `env`, and `settings` as "key=value". */
  constructor(directory: string, env: Variables = {}, settings: readonly string[] = []) {
    this.directory = directory;
    this.env = {
      ...Object.fromEntries(Object.entries(process.env).filter(([name]) => isKept(name))),
      ...TRUE_HISTORY,
      ...env,
    };
    this.#settings = settings.flatMap((setting) => ['-c', setting]);
  }

  /** Holds the commands that start during `work` to a deadline. */
  async until<T>(deadline: number, work: () => Promise<T>): Promise<T> {
    const earlier = this.deadline;
    this.deadline = Math.min(earlier, deadline);
    try {
      return await work();
    } finally {
      this.deadline = earlier;
    }
  }

  /** The milliseconds until the deadline. */
  #timeLeft(): number {
    const left = this.deadline - Date.now();
    if (left <= 0) throw new OutOfTime();
    return Math.ceil(left) + 1;
  }

  /** Starts a git process. `ended` fails unless it exits with 0. */
  #start(args: readonly string[], env?: Variables, limit = Infinity) {
    const timeout = Number.isFinite(limit) ? limit : undefined;
    const options = { cwd: this.directory, env: { ...this.env, ...env }, windowsHide: true, timeout };
    // An import would slow down each call of the guard, and most of them start no git.
    const { spawn } = process.getBuiltinModule('node:child_process');
    const child = spawn('git', [...this.#settings, ...args], options);
    const ended = new Promise<void>((resolve, reject) => {
      const errors: Buffer[] = [];
      child.stderr.on('data', (chunk: Buffer) => errors.push(chunk));
      // Git may end before it has read its input, and its exit code then says why.
      child.stdin.on('error', () => undefined);
      child.on('error', (error) =>
        reject(
          messageOf(error).includes('ENOENT')
            ? new CannotRun('git is not on the PATH.', `Install git ${OLDEST_GIT} or later.`)
            : new GitFailure(args, messageOf(error)),
        ),
      );
      // A process that git has started can outlive it, and would hold the pipes open.
      child.on('exit', () => child.killed && [child.stdout, child.stderr].map((pipe) => pipe.destroy()));
      child.on('close', (code) => {
        if (child.killed) reject(new OutOfTime());
        else if (code === 0) resolve();
        else reject(new GitFailure(args, Buffer.concat(errors).toString() || `exit code ${String(code)}`));
      });
    });
    return { child, ended };
  }

  async bytes(args: readonly string[], { input, env }: GitOptions = {}): Promise<Buffer> {
    // Git would otherwise flush the pipe after each commit of a log, and nothing is read before the end.
    const { child, ended } = this.#start(args, { GIT_FLUSH: '0', ...env }, this.#timeLeft());
    const output: Buffer[] = [];
    child.stdout.on('data', (chunk: Buffer) => output.push(chunk));
    child.stdin.end(input);
    await ended;
    return Buffer.concat(output);
  }

  async text(args: readonly string[], options?: GitOptions): Promise<string> {
    return (await this.bytes(args, options)).toString();
  }

  /** The trimmed output, or undefined if git fails. For questions whose answer may be "there is none". */
  async ask(args: readonly string[], options?: GitOptions): Promise<string | undefined> {
    try {
      return (await this.text(args, options)).trim();
    } catch (error) {
      if (error instanceof GitFailure) return undefined;
      throw error;
    }
  }

  /** What `git cat-file` says of each name: a line, which the object follows with `contents`. */
  async catFile(command: 'info' | 'contents', names: readonly string[]): Promise<Buffer> {
    const limit = this.#timeLeft();
    if (!this.#catFile?.open) {
      const { child, ended } = this.#start(CAT_FILE);
      this.#catFile = new CatFile(
        child,
        ended.then(() => Promise.reject(new GitFailure(CAT_FILE, 'it ended early'))),
      );
    }
    return this.#catFile.ask(command, names, limit);
  }

  /** Ends the process that is kept for `catFile`. It also ends by itself when it is left idle. */
  close(): void {
    this.#catFile?.close();
  }
}

export async function requireRecentGit(git: Git): Promise<void> {
  const version = /\d+(\.\d+)+/.exec(await git.text(['--version']))?.[0] ?? '';
  const ordinal = (name: string): number =>
    name.split('.', 2).reduce((total, number) => total * 1000 + Number(number), 0);
  if (ordinal(version) >= ordinal(OLDEST_GIT)) return;
  throw new CannotRun(
    `git ${version} is too old: merging without a working tree needs ${OLDEST_GIT} or later.`,
    'Install a newer git from https://git-scm.com/downloads, and put it first on the PATH.',
  );
}
