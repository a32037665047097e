import { ensure } from '../core/collections.ts';
import { fold } from '../core/text.ts';

/** A longer name is known by this many letters, which bounds the work at each place in a text. */
const MOST_LETTERS = 128;
const LATIN = /[a-z\d]/;

/** The names that start with the letters on the way to this node. */
interface Node {
  next: Map<string, Node>;
  /** Those that end here. */
  names: string[];
}

const emptyNode = (): Node => ({ next: new Map(), names: [] });

function lettersOf(text: string): { letters: string; inWord: boolean[] } {
  let letters = '';
  /** Where a Latin word goes on, so that "qa" is not found in "aqua". A Korean word takes endings. */
  const inWord: boolean[] = [];
  for (const word of text
    .normalize('NFKC')
    .toLowerCase()
    .match(/[\p{L}\p{N}]+|\n/gu) ?? []) {
    for (let at = 0; at < word.length; at++) inWord.push(LATIN.test(word[at - 1] ?? '') && LATIN.test(word[at] ?? ''));
    letters += word;
  }
  return { letters, inWord };
}

/**
 * Finds which of some names a text holds as whole words, whatever its letter case, `-`, `_` and spaces. It gives them
 * folded, and reads the text once however many names there are.
 */
export function nameFinder(names: readonly string[]): (text: string) => Set<string> {
  const root = emptyNode();
  for (const name of new Set(names.map(fold))) {
    const letters = name.slice(0, MOST_LETTERS).split('');
    letters.reduce((node, letter) => ensure(node.next, letter, emptyNode), root).names.push(name);
  }
  return (text) => {
    const { letters, inWord } = lettersOf(root.next.size > 0 ? text : '');
    const found = new Set<Node>();
    for (let start = 0; start < letters.length; start++) {
      let node = inWord[start] ? undefined : root.next.get(letters.charAt(start));
      for (let end = start + 1; node; node = node.next.get(letters.charAt(end++))) {
        const endsWord = !inWord[end] || (letters[end] === 's' && !inWord[end + 1]);
        if (node.names.length > 0 && (endsWord || end - start === MOST_LETTERS)) found.add(node);
      }
    }
    return new Set([...found].flatMap((node) => node.names));
  };
}

export type Mentions = (name: string) => boolean;

/** Tells for each of `names` whether the text holds it. */
export function mentionsIn(text: string, names: readonly string[]): Mentions {
  const found = nameFinder(names)(text);
  return (name) => found.has(fold(name));
}
