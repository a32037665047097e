import { linesOf } from '../../core/text.ts';
import { absolute } from '../../git/location.ts';
import type { Text, Write } from '../tool-call.ts';

export const isPatch = (text: string): boolean => /^[ \t]*\*\*\* (Begin Patch|(Add|Update|Delete) File:)/m.test(text);

/** The writes of a patch in the format of the `apply_patch` tool. */
export function patchWrites(patch: string, directory: string): Write[] {
  const [, ...fields] = patch.replaceAll('\r\n', '\n').split(/^[ \t]*\*\*\* (Add|Update|Delete) File: *(.*)\n?/m);
  const writes: Write[] = [];
  for (let at = 0; at < fields.length; at += 3) {
    const [verb, name = '', rest = ''] = fields.slice(at, at + 3);
    const file = absolute(directory, name.trim());
    const removal = { file, onLink: true, result: () => null };
    const body = linesOf(rest.split(/^\*\*\* End Patch/m)[0] ?? '');
    const moved = /^\*\*\* Move to: *(.+)/.exec(body[0] ?? '')?.[1]?.trim();
    const update = { hint: rest, result: (before: Text) => patched(before, body.slice(moved ? 1 : 0)) };
    if (verb === 'Delete') writes.push(removal);
    else if (verb === 'Add') writes.push({ file, result: () => body.map((line) => `${line.slice(1)}\n`).join('') });
    else if (moved) writes.push({ ...update, file: absolute(directory, moved), from: file }, removal);
    else writes.push({ ...update, file });
  }
  return writes;
}

/** Unlike an exact change, a hunk goes to its first match after the one before it, or after its `@@` line. */
function patched(before: Text, body: readonly string[]): Text {
  if (typeof before !== 'string') return undefined;
  const lines = linesOf(before);
  const find = (run: readonly string[], from: number): number => {
    const seek = (clean: (line: string) => string): number =>
      lines.findIndex(
        (_, start) => start >= from && run.every((line, at) => clean(lines[start + at] ?? '\n\0') === clean(line)),
      );
    return [(line: string) => line, (line: string) => line.trim()].map(seek).find((start) => start >= 0) ?? -1;
  };
  let next = 0;
  for (const hunk of body.join('\n').split(/\n(?=@@)/)) {
    const hunkLines = hunk.split('\n');
    const anchor = hunkLines[0]?.startsWith('@@') ? hunkLines.shift()?.slice(2).trim() : undefined;
    if (anchor && (next = find([anchor], next) + 1) === 0) return undefined;
    const atEnd = hunkLines.some((line) => line.startsWith('*** End of File'));
    const side = (other: string): string[] =>
      hunkLines.filter((line) => !line.startsWith(other) && !line.startsWith('***')).map((line) => line.slice(1));
    const [old, now] = [side('+'), side('-')];
    if (hunk === '') continue;
    const start = old.length === 0 ? lines.length : find(old, atEnd ? lines.length - old.length : next);
    if (start < 0) return undefined;
    lines.splice(start, old.length, ...now);
    if (old.length > 0) next = start + now.length;
  }
  return lines.map((line) => `${line}\n`).join('');
}
