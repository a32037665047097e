import { contextIn, type Guidance } from '../../context/commands/context.ts';
import type { Repository } from '../../git/repository.ts';
import { renderContext } from '../../render/context.ts';

/** Agents take 10,000 characters of added context. A convention past this much is named and not quoted. */
const MOST_QUOTED = 7000;

/** The part of the paths' context that `topics` name, as text. */
export async function advise(
  repository: Repository,
  guidance: Guidance,
  paths: string[],
  topics: readonly string[],
): Promise<string[]> {
  const context = await contextIn(repository, guidance, paths.slice(0, 200));
  const unsaid = new Set(topics);
  const news = context.paths
    .map(({ path, conventions, initiative, proposals }) => ({
      path,
      shared: false,
      conventions: conventions.filter((file) => unsaid.delete(file)),
      initiative: initiative && unsaid.delete(initiative.path) ? initiative : null,
      proposals: proposals.filter(({ file }) => unsaid.delete(file)),
    }))
    .filter(({ conventions, initiative, proposals }) => initiative ?? conventions.length + proposals.length > 0);
  let room = MOST_QUOTED;
  const conventions = context.conventions
    .filter(({ file }) => topics.includes(file))
    .map((one) => {
      if (one.text.length > room) return { ...one, text: 'Too long to quote here. Read the file.' };
      room -= one.text.length;
      return one;
    });
  const text = renderContext(
    { ...context, paths: news, conventions, everywhere: [], unreadable: [] },
    { colour: false },
  );
  return text === '' ? [] : [text];
}
