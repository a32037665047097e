import type { SetupStep } from './layer.ts';
import { settingsIn } from './read-style.ts';

/** The words in the agents' settings that cspell's dictionaries lack. JSON has no comment in which to tell it. */
const RARE_WORDS = /\b(cdup|toplevel|PG[A-Z]{4,})/g;

function cspellNote(root: string, texts: readonly string[]): string | undefined {
  const settings = settingsIn(root, /^\.?(cspell|package\.json$|pre-commit-config)/i);
  const used = new Set(texts.flatMap((text) => text.match(RARE_WORDS) ?? []));
  const words = [...used].filter((word) => !settings.includes(word));
  if (!/cspell/i.test(settings) || words.length === 0) return undefined;
  return `cspell does not know some words in the agents' settings. Add these to its "words": ${JSON.stringify(words)}`;
}

function eslintNote(root: string, files: readonly string[]): string | undefined {
  const settings = settingsIn(root, /^(eslint\.config\.|\.eslintrc)/);
  const programs = files.filter((file) => file.endsWith('.js') && !settings.includes(file));
  if (programs.length === 0 || !/\bproject(Service)?["']?\s*:/.test(settings)) return undefined;
  return `ESLint fails on a file that is in no TypeScript project. Add this to its settings: { ignores: ${JSON.stringify(programs)} }`;
}

/** What the repository's linters must be told, where no comment in a new file can do that. */
export function linterNotes(root: string, steps: readonly SetupStep[]): string[] {
  const written = steps.filter((step) => step.kind === 'write').filter(({ local }) => !local);
  const texts = written.filter(({ path }) => /\.(jsonc?|toml)$/.test(path)).map(({ text }) => text);
  const files = written.filter(({ existed }) => !existed).map(({ path }) => path);
  return [cspellNote(root, texts), eslintNote(root, files)].filter((note) => note !== undefined);
}
