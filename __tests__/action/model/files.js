// The model's repository, and the changes that a commit can make to it. A file has numbered parts of one line each,
// so that edits of different parts merge, and a line's place is the number of its part.
import { POLICY, fileOf, proposalText } from '../../support/samples.js';
import { EXECUTABLE, FILE, LINK } from './history.js';

/** Where each file starts, and where `rename` moves it to and from. */
export const PATHS = {
  agents: ['AGENTS.md'],
  roadmap: ['docs/roadmap.md'],
  nested: ['web/AGENTS.md'],
  linked: ['docs/linked.md'],
  imported: ['docs/imported.md'],
  policy: [POLICY],
  script: ['scripts/release.sh'],
  old: ['.claude/rules/old.md'],
  style: ['.claude/rules/style.md', 'notes/style.md'],
  tips: ['notes/tips.md', '.claude/rules/tips.md'],
  code: ['src/code.txt'],
};

export const POLICIES = {
  default: '',
  quorum: 'governance: { quorum: { min_agents: 2 } }',
  leads: 'roles: { lead: [reviewer] }\ngovernance: { approval: { approvers: [lead] } }',
  agents: 'governance: { approval: { agents: always } }',
};

const exact = (kind, name, part) => ({ kind, name, part, path: PATHS[name][0] });

/** The exact changes of each proposal. No two conflict. */
export const PROPOSALS = {
  'two-files': [exact('replace', 'agents', 4), exact('replace', 'roadmap', 4)],
  'two-hunks': [exact('replace', 'roadmap', 5), exact('insert', 'roadmap', 6)],
  insertion: [exact('insert', 'agents', 5)],
  replacement: [exact('replace', 'agents', 6)],
  deletion: [exact('replace', 'roadmap', 7), exact('delete', 'old')],
  executable: [exact('replace', 'script', 7), exact('chmod', 'script')],
  prose: [],
};

const PARTS = [1, 2, 3, 4, 5, 6, 7];

/** In the policy, the lines are comments. */
export const lineOf = (name, part, wording) => `${name === 'policy' ? '# ' : ''}- ${name} ${part} is ${wording}`;

export function startingFiles(policy) {
  const settings = `shared: [scripts]\nagents: [helper]\n${POLICIES[policy]}`;
  const tops = { agents: 'See @docs/imported.md', policy: settings };
  const files = Object.entries(PATHS).map(([name, [path]]) => {
    const parts = PARTS.map((part) => `\n## ${name} ${part}\n\n${lineOf(name, part, 'plain')}\n`);
    return [path, { mode: FILE, text: `${tops[name] ?? `# ${name}`}\n${parts.join('')}` }];
  });
  return { ...Object.fromEntries(files), 'CLAUDE.md': { mode: LINK, text: 'docs/linked.md' } };
}

/** `{ status, needs, wording }`, if the proposal exists. */
export function readProposal(files, slug) {
  const text = files[fileOf(slug)]?.text;
  if (!text) return undefined;
  return {
    status: /^status: (.*)/m.exec(text)[1],
    needs: /^dependencies: \[(.*)\]/m.exec(text)[1].match(/[\w-]+/g) ?? [],
    wording: /proposed|revised/.exec(text)[0],
  };
}

function diffOf(changes, wording) {
  const modes = changes.filter(({ kind }) => kind === 'chmod').map(() => `old mode ${FILE}\nnew mode ${EXECUTABLE}`);
  const hunks = changes
    .filter(({ part }) => part)
    .map(({ kind, name, part }) => {
      return `@@\n${kind === 'insert' ? ' ' : '-'}${lineOf(name, part, 'plain')}\n+${lineOf(name, part, wording)}`;
    });
  return [...modes, ...hunks].join('\n');
}

function writeProposal(files, slug, changed) {
  const defaults = { status: 'pending', needs: [], wording: 'proposed' };
  const { status, needs, wording } = { ...defaults, ...readProposal(files, slug), ...changed };
  const changes = PROPOSALS[slug];
  const edited = new Set(changes.filter(({ kind }) => kind !== 'delete').map(({ path }) => path));
  const deleted = changes.filter(({ kind }) => kind === 'delete').map(({ path }) => `${path} # (remove)`);
  const changesOf = (file) => changes.filter(({ path }) => path === file);
  const diff = Object.fromEntries([...edited].map((file) => [file, diffOf(changesOf(file), wording)]));
  const targets = changes.length > 0 ? [...edited, ...deleted] : PATHS.roadmap;
  const text = proposalText({ status, needs, targets, diff, prose: `Rearrange it as ${wording}.` });
  files[fileOf(slug)] = { mode: FILE, text };
}

const pathOf = (files, name) => PATHS[name].find((path) => files[path]);

function rewrite(files, name, change) {
  const path = pathOf(files, name);
  if (path) files[path] = { ...files[path], text: change(files[path].text) };
}

const addLine = (files, name, part, line) =>
  rewrite(files, name, (text) => text.replace(new RegExp(`## ${name} ${part}\n\n(.+\n)*`), `$&${line}\n`));
const removeLine = (files, name, line) => rewrite(files, name, (text) => text.replace(`${line}\n`, ''));

/** Each alters a copy of the files, and does nothing where it does not apply. */
export const CHANGES = {
  edit(files, name, part, wording) {
    const line = new RegExp(`^${lineOf(name, part, '.*')}`, 'm');
    rewrite(files, name, (text) => text.replace(line, lineOf(name, part, wording)));
  },

  /** Adds a line to a part, and takes it from the part where it was. */
  place(files, name, part) {
    removeLine(files, name, lineOf(name, 'note', 'here'));
    addLine(files, name, part, lineOf(name, 'note', 'here'));
  },

  chmod(files, name) {
    const path = pathOf(files, name);
    if (path) files[path] = { ...files[path], mode: files[path].mode === FILE ? EXECUTABLE : FILE };
  },

  delete(files, name) {
    delete files[pathOf(files, name)];
  },

  rename(files, name) {
    const [from, to] = [pathOf(files, name), PATHS[name].find((path) => !files[path])];
    if (!from || !to) return;
    files[to] = files[from];
    delete files[from];
  },

  status: (files, slug, status) => writeProposal(files, slug, { status }),
  revise: (files, slug) => writeProposal(files, slug, { wording: 'revised' }),
  needs: (files, slug, other) => writeProposal(files, slug, { needs: other === 'nothing' ? [] : [other] }),
  withdraw: (files, slug) => delete files[fileOf(slug)],

  /** `how` is "whole", "first", "last" or "elsewhere". */
  apply(files, slug, how, status) {
    const proposal = readProposal(files, slug);
    if (!proposal) return;
    const all = PROPOSALS[slug];
    for (const { kind, name, part, path } of { first: all.slice(0, 1), last: all.slice(-1) }[how] ?? all) {
      if (kind === 'delete') delete files[path];
      if (kind === 'chmod' && files[path]) files[path] = { ...files[path], mode: EXECUTABLE };
      if (kind === 'replace' && !files[path]?.text.includes(lineOf(name, part, 'plain'))) continue;
      if (kind === 'replace') removeLine(files, name, lineOf(name, part, 'plain'));
      if (part) addLine(files, name, how === 'elsewhere' ? 3 : part, lineOf(name, part, proposal.wording));
    }
    if (status) writeProposal(files, slug, { status });
  },
};
