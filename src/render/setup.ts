import { listOf, plural } from '../core/text.ts';
import type { Diagnosis, Installation } from '../setup/layer.ts';
import { paragraphs, styleOf, widthOf } from './style.ts';

/** Code to paste is not indented, since a here-document in it would then not end. */
const codeLines = (code?: string[]): string[] => (code ? ['', ...code, ''] : []);

/** The changes alone, for a person who is asked to confirm them. */
export function renderChanges({ changes, dryRun }: Installation, colour: boolean): string[] {
  const style = styleOf({ colour });
  if (changes.length === 0) return ['Nothing to change.'];
  return [
    style.bold(dryRun ? 'Would do' : 'Done'),
    ...changes.map(({ action, subject }) => `  ${style.green(action.padEnd(6))}  ${style.plain(subject)}`),
  ];
}

export function renderInstallation(installation: Installation, colour: boolean): string {
  const { kept, faults, next } = installation;
  const style = styleOf({ colour });
  const titled = (title: string, lines: string[]): string[] => (lines.length > 0 ? [style.bold(title), ...lines] : []);
  return paragraphs([
    renderChanges(installation, colour),
    kept.length > 0 ? [style.dim(`Kept as found: ${listOf(kept, { most: Infinity })}.`)] : [],
    titled(
      'Not active yet',
      faults.flatMap(({ message, fix, code }) => [
        `  ${style.error(message)}`,
        `  ${style.green('fix:')} ${fix.split('\n').map(style.plain).join('\n       ')}`,
        ...codeLines(code),
      ]),
    ),
    titled(
      'Left to do',
      next.map((step) => `  - ${style.plain(step)}`),
    ),
  ]);
}

export function renderDiagnoses(diagnoses: readonly Diagnosis[], colour: boolean): string {
  const style = styleOf({ colour });
  const marks = { ok: style.green('✓'), failing: style.error('✗'), unknown: style.warning('?') };
  const width = widthOf(diagnoses.map(({ name }) => name));
  const indent = ' '.repeat(width + 4);
  const indented = (text: string): string => text.split('\n').map(style.plain).join(`\n${indent}`);
  const failing = diagnoses.filter(({ state }) => state === 'failing').length;
  return paragraphs([
    diagnoses.flatMap(({ name, state, message, fix, code }) => [
      `${marks[state]} ${style.bold(name.padEnd(width))}  ${indented(message)}`,
      ...(fix ? [`${indent}${state === 'failing' ? `${style.green('fix:')} ` : ''}${indented(fix)}`] : []),
      ...codeLines(code),
    ]),
    [failing > 0 ? style.error(`${plural(failing, 'problem')}.`) : 'No problem found.'],
  ]);
}
