export const CHECKSUM_LENGTH = 12;

const letters = (hash: number): string => (hash >>> 1).toString(36).padStart(CHECKSUM_LENGTH / 2, '0');

/** 62 bits that tell texts apart. `digest` would load node:crypto, which takes longer than the whole of metering. */
export function checksum(text: string): string {
  let [first, second] = [0x811c9dc5, text.length];
  for (let at = 0; at < text.length; at += 1) {
    const code = text.charCodeAt(at);
    first = Math.imul(first ^ code, 0x01000193);
    second = Math.imul((second ^ (second >>> 15)) + code, 0x5bd1e995);
  }
  return letters(first) + letters(second);
}
