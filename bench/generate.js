// Seeded repositories for the benchmark. They are kept between runs, since the largest takes minutes to make.
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { ENV, WORK } from './measure.js';

export const git = (cwd, args, input) =>
  execFileSync('git', args, { cwd, input, env: ENV, encoding: 'utf8', maxBuffer: Infinity }).trim();

/** Git reads every file that is from the same second as its index, until a later command writes the index again. */
function settle(directory) {
  execFileSync('sleep', ['1']);
  git(directory, ['status', '--short']);
}

export function write(directory, files) {
  for (const [file, text] of Object.entries(files)) {
    fs.mkdirSync(path.dirname(path.join(directory, file)), { recursive: true });
    fs.writeFileSync(path.join(directory, file), text);
  }
}

/** Whole numbers below a bound, the same for one seed. */
function randomFrom(seed) {
  return (bound) => Math.floor(((seed = (seed * 48_271) % 2_147_483_647) / 2_147_483_647) * bound);
}

const WORDS =
  'agent order queue review cache limit plan owner index search export report window budget metric draft'.split(' ');

export function proposalText({ status = 'pending', risk = 'evolutionary', targets, needs = [], diff, seed = 1 }) {
  const random = randomFrom(seed * 7919);
  const sentence = () =>
    `The **${WORDS[random(16)]}** ${Array.from({ length: 14 }, () => WORDS[random(16)]).join(' ')} in \`${WORDS[random(16)]}.ts\`.`;
  const prose = () => `${sentence()} ${sentence()} ${sentence()}\n\n- ${sentence()}\n- ${sentence()}\n`;
  const changes = targets.map(
    (target, index) => `### ${target}\n\n${diff && index === 0 ? `\`\`\`diff\n${diff}\n\`\`\`\n` : prose()}`,
  );
  const sections = {
    Summary: prose(),
    'State Snapshot': prose(),
    'Proposed Changes': changes.join('\n'),
    Rationale: prose(),
    Dependencies: 'As listed.\n',
  };
  const head = `---\nstatus: ${status}\nrisk: ${risk}\ndependencies: [${needs}]\ntargets:\n${targets.map((target) => `  - ${target}\n`).join('')}---\n`;
  return [head, ...Object.entries(sections).map(([title, text]) => `## ${title}\n\n${text}`)].join('\n');
}

export const proposalPath = (slug) => `docs/initiatives/${slug}/proposal.md`;

/** Adds commits in one process. Each is `{ files, ref?, from? }`. The first is dated `start`, in seconds. */
export function importCommits(directory, commits, start = 1_700_000_000) {
  const data = (text) => `data ${Buffer.byteLength(text)}\n${text}\n`;
  const stream = commits.map(({ files, ref = 'refs/heads/main', from }, index) =>
    Buffer.from(
      `commit ${ref}\ncommitter bench <bench@example.invalid> ${start + index * 600} +0000\n${data(`Change ${index}`)}${from ? `from ${from}\n` : ''}` +
        Object.entries(files)
          .map(([file, text]) => `M 100644 inline ${file}\n${data(text)}`)
          .join(''),
    ),
  );
  git(directory, ['fast-import', '--quiet'], Buffer.concat(stream));
}

/** The directory of a kept repository, which is made from `commitsOf` if it is not there yet. */
function kept(name, commitsOf) {
  const directory = path.join(WORK, name);
  if (fs.existsSync(directory)) return directory;
  console.error(`Making ${name}…`);
  const draft = `${directory}.draft`;
  fs.rmSync(draft, { recursive: true, force: true });
  fs.mkdirSync(draft, { recursive: true });
  git(draft, ['init', '--quiet', '--initial-branch=main']);
  importCommits(draft, commitsOf());
  git(draft, ['reset', '--quiet', '--hard']);
  fs.renameSync(draft, directory);
  return directory;
}

export const START = {
  '.github/workflows/governance.yml': 'jobs: { review: { steps: [{ uses: acme/governance-reviewer@v1 }] } }\n',
  '.github/governance.yml': 'governance:\n  heartbeat: { dead_after_ms: 86400000 }\n',
  'docs/roadmap.md': '# Roadmap\n\n## Next\n\n- Search\n\n## Later\n\n- Export\n',
};

/**
 * `size` initiatives, five commits and ten files for each. Six in ten are open, with three targets and no pins, so
 * freshness needs the history. The other commits edit source files at random.
 */
export const initiativesRepository = (size) =>
  kept(`initiatives-${size}`, () => {
    const random = randomFrom(size);
    const sources = Array.from(
      { length: size * 8 },
      (_, index) => `src/area-${index % 40}/part-${Math.floor(index / 40) % 50}/file-${index}.ts`,
    );
    const statuses = [
      'pending',
      'pending',
      'pending',
      'pending',
      'approved',
      'in-progress',
      'integrated',
      'integrated',
      'integrated',
      'declined',
    ];
    const commits = [
      {
        files: {
          ...START,
          ...Object.fromEntries(sources.map((file, index) => [file, `export const value = ${index % 100};\n`])),
        },
      },
    ];
    for (let index = 0; index < size; index++) {
      const status = statuses[index % 10];
      const targets = Array.from({ length: 3 }, () => sources[random(sources.length)]);
      const needs = index > 0 && random(4) === 0 ? [`idea-${random(index)}`] : [];
      const risk = ['additive', 'evolutionary', 'structural'][random(3)];
      const home = `docs/initiatives/idea-${index}`;
      const note =
        status === 'pending'
          ? { [`${home}/research/notes.md`]: `Notes ${index}.\n` }
          : { [`${home}/plan.md`]: `# Plan ${index}\n\n- [x] Start\n- [ ] Finish\n` };
      commits.push({
        files: { [`${home}/proposal.md`]: proposalText({ status, risk, targets, needs, seed: index + 1 }), ...note },
      });
      for (let edit = 0; edit < 4; edit++)
        commits.push({ files: { [sources[random(sources.length)]]: `export const value = ${index}${edit};\n` } });
    }
    return commits;
  });

/** `size` proposals on one file: in prose, or with exact changes to one line or each to its own. */
export const crowdRepository = (size, kind) =>
  kept(`crowd-${kind}-${size}`, () => {
    const diffOf = (index) =>
      ({ conflicting: `-- Item 0\n+- Offer ${index}`, compatible: `-- Item ${index}\n+- Offer ${index}` })[kind];
    const each = (make) => Array.from({ length: size }, (_, index) => make(index));
    const proposals = each((index) => [
      proposalPath(`idea-${index}`),
      proposalText({ targets: ['docs/roadmap.md'], diff: diffOf(index), seed: index + 1 }),
    ]);
    return [
      {
        files: {
          ...START,
          'docs/roadmap.md': each((index) => `- Item ${index}\n`).join(''),
          ...Object.fromEntries(proposals),
        },
      },
    ];
  });

/** 24 OpenSpec changes over 12 specs. */
export const openspecRepository = () =>
  kept('openspec', () => {
    const requirement = (name, text) =>
      `### Requirement: ${name}\n\nThe system SHALL ${text}.\n\n${[1, 2, 3].map((n) => `#### Scenario: Case ${n}\n\n- **WHEN** it runs\n- **THEN** it works\n\n`).join('')}`;
    const files = {};
    for (let index = 0; index < 24; index++) {
      const spec = `specs/area-${index % 12}/spec.md`;
      files[`openspec/${spec}`] =
        `# Area\n\n## Purpose\n\nIt serves.\n\n## Requirements\n\n${WORDS.map((word) => requirement(word, `keep ${word} ${index % 12}`)).join('')}`;
      files[`openspec/changes/change-${index}/proposal.md`] =
        `## Why\n\nReason ${index}.\n\n## What Changes\n\nA requirement.\n`;
      files[`openspec/changes/change-${index}/${spec}`] =
        `## MODIFIED Requirements\n\n${requirement(WORDS[index % 4], `do ${index}`)}`;
    }
    return [{ files }];
  });

/** A copy of a real repository, or of a plain folder, so that the benchmark never writes to the original. */
export function copyOf(source, name) {
  const directory = path.join(WORK, name);
  fs.rmSync(directory, { recursive: true, force: true });
  if (fs.existsSync(path.join(source, '.git'))) {
    git(WORK, ['clone', '--quiet', path.resolve(source), directory]);
    git(directory, ['switch', '--quiet', '--force-create', 'main']);
    git(directory, ['remote', 'remove', 'origin']);
  } else {
    fs.cpSync(source, directory, { recursive: true });
    git(directory, ['init', '--quiet', '--initial-branch=main']);
  }
  if (!fs.existsSync(path.join(directory, '.github/governance.yml')))
    write(directory, { '.github/governance.yml': START['.github/governance.yml'] });
  git(directory, ['add', '--all']);
  git(directory, ['commit', '--quiet', '--allow-empty', '--message', 'Start']);
  settle(directory);
  return directory;
}

/** Puts a repository on a new branch off main that holds `files`. */
export function branchWith(directory, files) {
  git(directory, ['switch', '--quiet', '--discard-changes', '--force-create', 'change', 'main']);
  git(directory, ['clean', '--quiet', '-fd']);
  write(directory, files);
  git(directory, ['add', '--all']);
  git(directory, ['commit', '--quiet', '--allow-empty', '--message', 'A change']);
  settle(directory);
}

/** A GOVERNANCE.md of about 8 KB for each unit of `scale`. */
export function documentText(scale) {
  const each = (make) => Array.from({ length: scale * 20 }, (_, index) => make(index)).join('');
  return [
    `---\nagents:\n${each((n) => `  worker-${n}: { type: ai, authority: [area${n}.write] }\n`)}metrics:\n${each((n) => `  errors_${n}: { target_max: 0.02, review: weekly }\n`)}---\n`,
    '## Diagnostic Snapshot\n\nAssessed on 2026-10-05, at stage 2.\n',
    `## Ownership Structure\n\n| Outcome | Owner | Authority |\n| - | - | - |\n${each((n) => `| Area ${n} is kept in order | Worker ${n} | area${n}.write |\n`)}`,
    `## Judgment Contracts\n\n${each((n) => `### Worker ${n}\n\n- Input: a task in area ${n}\n- Output: a pull request\n- Reject when: the task is unclear\n\n`)}`,
    `## Collaboration Rules\n\n${each((n) => `- Worker ${n} logs each handoff to worker ${n + 1}, with its reasons.\n`)}`,
    `## Improvement Criteria\n\n| Metric | Target | Review cadence |\n| - | - | - |\n${each((n) => `| Errors ${n} | < 2% | weekly |\n`)}`,
  ].join('\n');
}
