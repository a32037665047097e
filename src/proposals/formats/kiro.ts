import { taskListFormat } from './task-list.ts';

export const kiro = taskListFormat({
  id: 'kiro',
  name: 'Kiro',
  marker: '.kiro',
  folder: '.kiro/specs',
  specFile: /^[^./][^/]*\/(?!readme)[^./][^/]*$|^[^/]+\/.+\/(requirements|bugfix|tasks)\.md$/i,
  describedIn: {
    files: ['requirements.md', 'bugfix.md', 'design.md'],
    summary: ['Introduction', 'Overview'],
    changes: ['Requirements', 'Bug Analysis'],
  },
  planning: 'once its requirements and design are settled',
});
