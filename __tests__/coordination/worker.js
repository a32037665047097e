// One agent of the race and stress tests. They bundle it, since Node cannot run the TypeScript that it imports.
import fs from 'node:fs';
import path from 'node:path';
import readline from 'node:readline';
import * as live from '../../src/coordination/commands/index.ts';
import { withStore } from '../../src/coordination/store/store.ts';
import { Refusal } from '../../src/core/errors.ts';

const [agent, marks] = process.argv.slice(2);

/** Proof of exclusion that does not rest on the store: a holder marks every file that its claim covers. */
const mark = (file) => path.join(marks, encodeURIComponent(file));
const ownMarks = () =>
  fs.readdirSync(marks).filter((name) => {
    try {
      return fs.readlinkSync(path.join(marks, name)) === agent;
    } catch {
      return false;
    }
  });

async function perform(coordinator, { kind, resource, covers = [], cost, tokens }) {
  if (kind === 'claim') {
    await live.claim(coordinator, { resources: [resource] });
    const own = covers.length > 0 ? ownMarks() : [];
    for (const file of covers) if (!own.includes(encodeURIComponent(file))) fs.symlinkSync(agent, mark(file));
  } else if (kind === 'release') {
    for (const name of ownMarks()) fs.unlinkSync(path.join(marks, name));
    await live.release(coordinator, { all: true });
  } else if (kind === 'spend') await live.spend(coordinator, { cost, tokens });
  else await live.heartbeat(coordinator);
}

void live.withCoordinator(process.cwd(), { agent }, (coordinator) =>
  withStore(coordinator.repository, { create: true }, async (store) => {
    for await (const line of readline.createInterface(process.stdin)) {
      try {
        await perform({ ...coordinator, store }, JSON.parse(line));
        console.log('done');
      } catch (error) {
        if (!(error instanceof Refusal)) throw error;
        console.log('refused');
      }
    }
  }),
);
