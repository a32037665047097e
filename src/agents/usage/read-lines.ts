import fs from 'node:fs';
import { checksum } from './checksum.ts';

/** Several times the longest reply that a model can give. Longer lines hold images or the output of tools. */
export const MAX_LINE_BYTES = 2 * 1024 * 1024;
const SEAL_BYTES = 256;

/** Where reading stopped in a file that grows. */
export interface Position {
  offset: number;
  /** The checksum of the bytes before the offset. If they differ, the file was cut or replaced. */
  seal: string;
  /** The file's size and time when it was read to its end. */
  stamp?: string;
  /** The offset is inside a line that is too long to read. */
  inLongLine?: boolean;
}

export interface NewLines {
  /** One character for each byte: only JSON's own syntax and names are needed, and offsets stay exact. */
  lines: string[];
  /** Pieces of lines that are too long to parse. */
  skipped: string[];
  position: Position;
  bytes: number;
}

export function bytesAt(descriptor: number, offset: number, length: number): Buffer {
  const buffer = Buffer.allocUnsafe(length);
  return buffer.subarray(0, fs.readSync(descriptor, buffer, 0, length, offset));
}

function sealAt(descriptor: number, offset: number): string {
  const length = Math.min(offset, SEAL_BYTES);
  return checksum(bytesAt(descriptor, offset - length, length).toString('latin1'));
}

/** A line that has no end yet is left for the next read, unless it is too long already. */
function split(
  text: string,
  startsInLongLine: boolean,
): Pick<NewLines, 'lines' | 'skipped'> & { unread: number; inLongLine: boolean } {
  const pieces = text.split('\n');
  const isLong = (piece: string, index: number): boolean =>
    piece.length > MAX_LINE_BYTES || (index === 0 && startsInLongLine);
  const unfinished = pieces.at(-1) ?? '';
  const inLongLine = isLong(unfinished, pieces.length - 1);
  return {
    lines: pieces.slice(0, -1).filter((piece, index) => !isLong(piece, index)),
    skipped: pieces.filter(isLong),
    unread: inLongLine ? 0 : unfinished.length,
    inLongLine,
  };
}

/**
 * The whole lines that a file has gained, within `mostBytes`, or nothing if it has not changed. A file that was cut or
 * replaced is read from its start if `mayRestart`, and otherwise from its present end. Throws if it cannot be read.
 */
export function readNewLines(
  file: string,
  from: Position | undefined,
  { mostBytes, mayRestart }: { mostBytes: number; mayRestart: boolean },
): NewLines | undefined {
  const stats = fs.statSync(file);
  // Opening a pipe would wait for ever.
  if (!stats.isFile()) throw Object.assign(new Error(`${file} is not a file.`), { code: 'EINVAL' });
  const stamp = `${stats.size} ${stats.ctimeMs}`;
  if (from?.stamp === stamp) return undefined;
  const descriptor = fs.openSync(file, 'r');
  try {
    const restarted = from !== undefined && (from.offset > stats.size || sealAt(descriptor, from.offset) !== from.seal);
    const start = restarted ? (mayRestart ? 0 : stats.size) : (from?.offset ?? 0);
    const text = bytesAt(descriptor, start, Math.min(stats.size - start, mostBytes)).toString('latin1');
    const { lines, skipped, unread, inLongLine } = split(text, !restarted && from?.inLongLine === true);
    const offset = start + text.length - unread;
    const atEnd = start + text.length === stats.size;
    const position = { offset, seal: sealAt(descriptor, offset), stamp: atEnd ? stamp : undefined, inLongLine };
    return { lines, skipped, position, bytes: text.length };
  } finally {
    fs.closeSync(descriptor);
  }
}
