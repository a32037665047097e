import fs from 'node:fs';
import { ROOT, Repo } from '../../support/repo.js';

/** Stands in for the guard, to test what a client sends to a hook and does with its answer. */
export class Recorder {
  #folder = new Repo().write({ 'calls.jsonl': '' });

  command = `node '${ROOT}__tests__/clients/support/record-hook.js' '${this.#folder.dir}'`;

  /** The files of a repository in which OpenCode's plugin calls this. The other clients take `command` as a hook. */
  files = {
    '.opencode/plugins/governance.js': fs.readFileSync(`${ROOT}templates/opencode-plugin.js`),
    '.github/governance/run': `exec ${this.command}\n`,
  };

  /** Each call so far, as `{ event, payload }`. */
  calls() {
    const lines = this.#folder.read('calls.jsonl').split('\n');
    return lines.slice(0, -1).map((line) => JSON.parse(line));
  }

  /** Answers every later call for `event` with `{ stdout, stderr, status }`. */
  answer(event, answer) {
    this.#folder.write({ [`${event}.json`]: JSON.stringify(answer) });
  }
}
