import type { CheckOptions } from './core/options.ts';
import type { InitiativeReport, Report } from './core/report.ts';

export { CannotRun } from './core/errors.ts';
export type { CheckOptions } from './core/options.ts';
export type { Finding, InitiativeReport, Report, Severity, Stage } from './core/report.ts';

/** Judges the change in the repository around `directory`, as `governance check` does. */
export async function checkRepository(directory: string, options: CheckOptions = {}): Promise<Report> {
  const [{ withRepository }, { check }] = await Promise.all([
    import('./git/repository.ts'),
    import('./check/commands/check.ts'),
  ]);
  return withRepository(directory, (repository) => check(repository, options));
}

/** Runs the GOVERNANCE.md rules on a text. `path` is what the findings call it. */
export async function lintDocument(text: string, path = 'GOVERNANCE.md'): Promise<Report> {
  const [{ lintText }, { decode }] = await Promise.all([
    import('./check/commands/lint.ts'),
    import('./git/contents.ts'),
  ]);
  return lintText(decode(Buffer.from(text)), { name: path });
}

/**
 * Derives the stage of the initiative at `path` from the texts of its files, without reading the disk.
 *
 * @example await deriveStage('docs/initiatives/search', { 'proposal.md': proposal, 'research/notes.md': notes })
 */
export async function deriveStage(path: string, files: Readonly<Record<string, string>>): Promise<InitiativeReport> {
  return (await import('./proposals/commands/stage.ts')).stageOfTexts(path, files);
}
