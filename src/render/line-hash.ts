const WINDOW = 100;
const END_OF_FILE = '\uFFFF';

/**
 * The `primaryLocationLineHash` of each line, as GitHub's upload-sarif action works it out: a polynomial hash of the
 * next 100 characters other than spaces and tabs, and a count that tells equal hashes apart.
 */
export function lineHashes(text: string, lastLine: number): string[] {
  const packed = `${text.replace(/\r\n?/g, '\n').replace(/[ \t]/g, '')}${END_OF_FILE}`;
  const counts = new Map<bigint, number>();
  const hashes: string[] = [];
  let start = 0;
  do {
    let hash = 0n;
    for (let at = start; at < start + WINDOW; at++)
      hash = BigInt.asUintN(64, hash * 37n + BigInt(packed.charCodeAt(at) || 0));
    const count = (counts.get(hash) ?? 0) + 1;
    counts.set(hash, count);
    hashes.push(`${hash.toString(16)}:${count}`);
    start = packed.indexOf('\n', start) + 1;
  } while (start > 0 && hashes.length < lastLine);
  return hashes;
}
