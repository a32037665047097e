import { globMatcher } from '../core/glob.ts';

/** The value of a formatter's option, in any of the languages that its settings are written in. */
export const optionIn = (settings: string, names: string): string | undefined =>
  new RegExp(`\\b(?:${names})["']?\\s*[:=]\\s*["']?(\\w+)`).exec(settings)?.[1];

/** What an `.editorconfig` sets for the files with some ending. A later section wins. */
export function editorConfigFor(text: string, ending: string): Partial<Record<string, string>> {
  const sections = [...text.matchAll(/^\s*\[(.+)\]\s*$((?:\r?\n(?!\s*\[).*)*)/gm)];
  const settings = sections
    .filter(([, glob = '']) => globMatcher(glob.replace(/^\*\*(?!\/)/, '*'))(`name.${ending}`))
    .flatMap(([, , body = '']) => [...body.matchAll(/^\s*(\w+)\s*=\s*(\w+)/gm)]);
  return Object.fromEntries(settings.map(([, key = '', value]) => [key, value]));
}
