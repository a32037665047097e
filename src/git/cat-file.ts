import type { ChildProcessWithoutNullStreams } from 'node:child_process';
import type { Socket } from 'node:net';

export const CAT_FILE = ['cat-file', '--batch-command', '--buffer'];

/** Longer than the gaps within one command. */
const IDLE_MS = 250;

/**
 * One `git cat-file` that answers batch after batch, since starting a process costs more than most batches do. It
 * looks up every name afresh, so it sees new objects and refs.
 */
export class CatFile {
  readonly #child: ChildProcessWithoutNullStreams;
  readonly #ended: Promise<never>;
  #idle?: NodeJS.Timeout;
  #turn: Promise<unknown> = Promise.resolve();
  #waiting = 0;
  #open = true;

  /** `ended` fails with the reason when the process ends. */
  constructor(child: ChildProcessWithoutNullStreams, ended: Promise<never>) {
    this.#child = child;
    this.#ended = ended;
    ended.catch(() => this.close());
    process.on('beforeExit', this.close);
  }

  get open(): boolean {
    return this.#open;
  }

  /** Git's answers to `info NAME` or `contents NAME` for each name, within a time limit in milliseconds. */
  async ask(command: 'info' | 'contents', names: readonly string[], limit: number): Promise<Buffer> {
    clearTimeout(this.#idle);
    if (this.#waiting++ === 0) this.#hold('ref');
    const late = Number.isFinite(limit) ? setTimeout(() => this.#child.kill(), limit) : undefined;
    const answer = this.#turn.then(() => Promise.race([this.#ended, this.#exchange(command, names)]));
    this.#turn = answer;
    try {
      return await answer;
    } finally {
      clearTimeout(late);
      if (--this.#waiting === 0 && this.#open) {
        this.#hold('unref');
        this.#idle = setTimeout(this.close, IDLE_MS).unref();
      }
    }
  }

  /** Node waits for the process to end, so that it leaves no orphan. */
  readonly close = (): void => {
    if (!this.#open) return;
    this.#open = false;
    clearTimeout(this.#idle);
    process.off('beforeExit', this.close);
    this.#hold('ref');
    const end = (): unknown => this.#child.stdin.end();
    this.#turn.then(end, end);
  };

  #hold(how: 'ref' | 'unref'): void {
    const { stdin, stdout, stderr } = this.#child;
    // The pipes are sockets, though their types do not say so.
    for (const handle of [this.#child, stdin, stdout, stderr]) (handle as Partial<Socket>)[how]?.();
  }

  /** A last question, about a name that nothing has and no file can foresee, marks the end of the answers. */
  #exchange(command: string, names: readonly string[]): Promise<Buffer> {
    const { stdin, stdout } = this.#child;
    const last = `end of ${Math.random().toString(36).slice(2)}`;
    const mark = Buffer.from(`${last} missing\n`);
    stdin.write(`${command} ${names.join(`\n${command} `)}\ninfo ${last}\nflush\n`);
    return new Promise((resolve) => {
      const chunks: Buffer[] = [];
      let tail = Buffer.alloc(0);
      stdout.on('data', function take(chunk: Buffer) {
        chunks.push(chunk);
        tail = Buffer.concat([tail, chunk.subarray(-mark.length)]).subarray(-mark.length);
        if (!tail.equals(mark)) return;
        stdout.off('data', take);
        resolve(Buffer.concat(chunks).subarray(0, -mark.length));
      });
    });
  }
}
