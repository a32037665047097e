import { createHash } from 'node:crypto';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { parse as parseToml } from 'smol-toml';
import type { Agent, Machine } from '../agents/agent.ts';
import { fieldsOf } from '../agents/fields.ts';
import { ensure } from '../core/collections.ts';
import { quietly, textOfFile } from '../git/disk.ts';
import { settingAt } from './settings.ts';

export interface Place {
  root: string;
  commonDirectory: string;
}

/** A bare clone has no first worktree, and then each stands for itself. */
export const firstRootOf = ({ root, commonDirectory }: Place): string =>
  path.basename(commonDirectory) === '.git' ? path.dirname(commonDirectory) : root;

/** An agent's settings as `textOf` gives them. A file that does not parse has none. */
export function readMachine(agent: Agent, place: Place, textOf = textOfFile): Machine {
  const home = agent.home(process.env, os.homedir());
  const parsed = new Map<string, unknown>();
  const parse = (file: string, text = ''): unknown =>
    quietly(() => (file.endsWith('.toml') ? parseToml(text.replace(/^\uFEFF/, '')) : settingAt(text, [])));
  return {
    root: place.root,
    firstRoot: firstRootOf(place),
    home,
    used: fs.existsSync(home),
    env: process.env,
    setting: (file, ...keys) =>
      keys.reduce(
        (value, key) => fieldsOf(value)[key],
        ensure(parsed, file, () => parse(file, textOf(file))),
      ),
    sha256: (text) => createHash('sha256').update(text).digest('hex'),
  };
}
