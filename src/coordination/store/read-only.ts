import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { CannotRun } from '../../core/errors.ts';
import { quietly } from '../../git/disk.ts';

export class ReadOnlyStore extends CannotRun {
  constructor(file: string) {
    const folder = path.dirname(file);
    super(
      `${folder} cannot be written from here, as in a sandbox that keeps .git read-only.`,
      `Use the tool of the same name on the governance MCP server, which runs outside the sandbox. Or make that folder writable: in Codex, list it in sandbox_workspace_write.writable_roots.`,
    );
  }
}

/** Some sandboxes refuse a write that the permissions allow, so this tries one. */
export function isReadOnly(file: string): boolean {
  const probe = path.join(path.dirname(file), 'live', 'writable');
  try {
    if (fs.existsSync(file)) fs.accessSync(file, fs.constants.W_OK);
    fs.accessSync(fs.mkdirSync(path.dirname(probe), { recursive: true }) ?? path.dirname(file), fs.constants.W_OK);
    fs.writeFileSync(probe, '');
    return false;
  } catch (error) {
    return ['EROFS', 'EACCES', 'EPERM'].includes((error as NodeJS.ErrnoException).code ?? '');
  }
}

/** Every transaction writes, so a store that may only be read is opened as a copy, which is thrown away. */
export async function withCopy<T>(file: string, work: (copy: string) => Promise<T>): Promise<T> {
  const folder = quietly(() => fs.mkdtempSync(path.join(os.tmpdir(), 'governance-')));
  const content = quietly(() => fs.readFileSync(file));
  try {
    if (!folder || !content) throw new ReadOnlyStore(file);
    const copy = path.join(folder, path.basename(file));
    fs.writeFileSync(copy, content);
    return await work(copy);
  } finally {
    // Windows keeps the file for as long as libsql has a statement on it.
    if (folder) quietly(() => fs.rmSync(folder, { recursive: true, force: true }));
  }
}
