import type { Risk, Status } from '../core/report.ts';
import { yamlText } from '../markdown/edit.ts';
import { targetName, type Target } from './proposal.ts';

export interface Draft {
  slug: string;
  status?: Status;
  /** The default is additive if every target is new, else evolutionary. */
  risk?: Risk;
  created: string;
  targets: Omit<Target, 'line'>[];
  dependencies: string[];
  /** The commit that the pins were taken at, if there is one. */
  commit?: string;
  summary?: string;
  /** The Markdown of Proposed Changes. */
  changes?: string;
  rationale?: string;
}

const NOTES = { create: ' # (new)', modify: '', delete: ' # (remove)' };

function changesFor(target: Omit<Target, 'line'>): string {
  const hint =
    target.op === 'delete'
      ? 'Say what takes its place.'
      : 'Describe the change. A fenced "diff" block here makes it exact: conflicts are then proven, and "governance apply" can make it.';
  return `### ${targetName(target)}\n\n<!-- ${hint} -->`;
}

/** A new proposal. What is left unfilled is comments, which count as no content. */
export function proposalText({
  slug,
  status = 'pending',
  created,
  targets,
  risk = targets.every(({ op }) => op === 'create') ? 'additive' : 'evolutionary',
  dependencies,
  commit,
  summary,
  changes,
  rationale,
}: Draft): string {
  const pinned = targets.filter(({ pin }) => pin !== undefined);
  const lines = [
    '---',
    `status: ${status}`,
    `risk: ${risk} # additive, evolutionary or structural`,
    `created: ${created}`,
    'targets:',
    ...targets.map((target) => `  - ${yamlText(targetName(target))}${NOTES[target.op]}`),
    `dependencies: [${dependencies.map(yamlText).join(', ')}]`,
    ...(pinned.length > 0 ? ['snapshot: # written by "governance refresh"'] : []),
    ...pinned.map((target) => `  ${yamlText(targetName(target))}: ${yamlText(target.pin ?? '')}`),
    '---',
  ];
  const sections = {
    Summary: summary ?? '<!-- What should change, in two or three sentences. -->',
    'State Snapshot': `The targets as they were on ${created}${commit ? `, at commit ${commit.slice(0, 7)}` : ''}.`,
    'Proposed Changes': changes ?? targets.map(changesFor).join('\n\n'),
    Rationale: rationale ?? '<!-- The research or evidence behind it. -->',
    Dependencies: dependencies.length > 0 ? dependencies.map((name) => `- ${name}`).join('\n') : 'None.',
  };
  const body = Object.entries(sections).map(([title, text]) => `## ${title}\n\n${text.trim()}`);
  return `${[lines.join('\n'), `# ${slug}`, ...body].join('\n\n')}\n`;
}
