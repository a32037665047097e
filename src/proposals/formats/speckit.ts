import { taskListFormat } from './task-list.ts';

export const speckit = taskListFormat({
  id: 'speckit',
  name: 'Spec Kit',
  marker: '.specify',
  folder: 'specs',
  traces: ['checklists/requirements.md', 'quickstart.md'],
  // In a folder of specs, only its number tells a spec from a spec's own subfolder.
  specFile: /^[^./][^/]*\/(spec|plan|tasks)\.md$|^[^\d/][^/]*\/\d[^/]*\/(spec|plan|tasks)\.md$/i,
  describedIn: {
    files: ['spec.md', 'plan.md'],
    summary: ['Summary', 'Overview'],
    changes: ['Requirements', 'Functional Requirements'],
  },
  planning: "with Spec Kit's plan and tasks commands",
});
