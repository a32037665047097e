import { listOf } from '../core/text.ts';
import type { NextWork, Work } from '../core/work.ts';
import { initiativesWait } from './agenda.ts';
import { paragraphs, someOf, styleOf, type Style, type TerminalOptions } from './style.ts';

/** It is written to be an agent's whole prompt, and starts with a word of its own so that no slug is taken for an option. */
function workBlocks(
  { slug, stage, what, command, why, read, targets, claim }: Work,
  style: Style,
  inSubfolder: boolean,
): string[][] {
  return [
    [`The initiative ${style.bold(slug)} is at ${style.cyan(stage)}. ${style.plain(why)}`],
    [`${style.bold('Do:')} ${style.plain(what)}`, ...(command ? [`  ${style.cyan(command)}`] : [])],
    read.length > 0 ? [style.bold('Read first:'), ...read.map((path) => `  ${style.plain(path)}`)] : [],
    targets.length > 0 ? [`${style.bold('It changes:')} ${style.plain(listOf(targets, { most: 10 }))}`] : [],
    [
      ...(claim ? [style.plain(`${claim.agent} now holds ${claim.resource}.`)] : []),
      ...(inSubfolder ? ["These paths start at the repository's root."] : []),
      'Do only this step. Then run "governance check", and commit.',
    ],
  ];
}

function nothingBlocks({ passedOver, waiting: { person, initiative } }: NextWork, style: Style): string[][] {
  return [
    [
      'Nothing is free for an agent.',
      ...someOf(
        passedOver,
        10,
        ({ slug, why }) => `  ${style.bold(slug)}: ${style.plain(why)}`,
        (count) => `  … and ${count} more`,
      ),
    ],
    [
      ...(person > 0 ? [`${initiativesWait(person)} for a person: governance status --actor human`] : []),
      ...(initiative > 0 ? [`${initiativesWait(initiative)} for another to go first.`] : []),
    ],
  ];
}

export function renderNext(result: NextWork, options: TerminalOptions): string {
  const style = styleOf(options);
  return paragraphs(
    result.next ? workBlocks(result.next, style, Boolean(options.folder)) : nothingBlocks(result, style),
  );
}
