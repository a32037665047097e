// What users call, as jobs to time.
import fs from 'node:fs';
import path from 'node:path';
import { branchWith, git, proposalPath, proposalText, write } from './generate.js';
import { CLI, WORK } from './measure.js';

export const command = (cwd, args, expect, more) => ({
  name: args.join(' '),
  args: [CLI, ...args],
  cwd,
  expect,
  warm: true,
  ...more,
});

export const cold = (job) => ({
  ...job,
  name: `${job.name}, cold`,
  warm: false,
  before: () => fs.rmSync(path.join(job.cwd, '.git/governance/cache'), { recursive: true, force: true }),
});

/** Puts the repository on a branch that adds one proposal, to a file that the oldest open proposal names too. */
export function proposeOne(directory) {
  branchWith(directory, {});
  const files = git(directory, ['grep', '-l', '-e', '^status: pending', '--', '*/proposal.md']).split('\n');
  const named = (file) => /^ +- ([\w./-]+\.\w+)$/m.exec(fs.readFileSync(path.join(directory, file), 'utf8'))?.[1];
  const target = named(files.find(named));
  branchWith(directory, { [proposalPath('measured')]: proposalText({ targets: [target] }) });
  return command(directory, ['check'], /^exit 0\nmeasured +new → needs-review[^]*proposal-(overlap|conflict)/, {
    name: 'check, one proposal',
  });
}

/** Puts the repository on a branch that adds a line to a proposal: the named one, or else one that is pending. */
export function editOne(directory, slug) {
  branchWith(directory, {});
  const pending = () => git(directory, ['grep', '-l', '-e', '^status: pending', '--', '*/proposal.md']).split('\n');
  const file = slug ? proposalPath(slug) : pending().find((_, index, all) => index >= all.length / 2);
  branchWith(directory, { [file]: `${fs.readFileSync(path.join(directory, file), 'utf8')}\nOne more line.\n` });
  return command(directory, ['check'], /^exit 0\n[^]*✓ pass.*1 file changed/, { name: 'check, one proposal' });
}

/** Puts the repository on a branch that adds one source file, and gives the ways in which that is checked. */
export function addSource(directory) {
  branchWith(directory, { 'src/measured.ts': 'New.\n' });
  const line = `refs/heads/change ${git(directory, ['rev-parse', 'HEAD'])} refs/heads/change ${'0'.repeat(40)}\n`;
  return [
    command(directory, ['check'], /^exit 0\n✓ pass/, { name: 'check, one source file' }),
    command(directory, ['hook', 'pre-push', 'origin'], /^exit 0\n$/, {
      name: 'pre-push, one source file',
      input: line,
    }),
  ];
}

/** As on a machine that has never run the tool, such as a new container. */
export const firstRun = (job) => ({
  ...cold(job),
  name: `${job.name}, first run`,
  before() {
    for (const folder of [path.join(job.cwd, '.git/governance'), path.join(WORK, '.cache/governance-reviewer')])
      fs.rmSync(folder, { recursive: true, force: true });
  },
});

export function guardJob(cwd, file, expect) {
  const payload = {
    hook_event_name: 'PreToolUse',
    session_id: 'bench',
    cwd,
    tool_name: 'Write',
    tool_input: { file_path: path.join(cwd, file), content: 'New.\n' },
  };
  return command(cwd, ['guard'], expect, {
    name: `guard, ${file === 'CLAUDE.md' ? 'shared' : 'ordinary'} path`,
    input: JSON.stringify(payload),
  });
}

export const guardJobs = (cwd) => [
  guardJob(cwd, 'src/ordinary.ts', /^exit 0/),
  guardJob(cwd, 'CLAUDE.md', /^exit 2[^]*governance propose/),
];

/** Each command that reads the repository, on the one-proposal branch. Those that write are undone between runs. */
export function everyCommand(cwd) {
  const check = proposeOne(cwd);
  const own = proposalPath('measured');
  const text = fs.readFileSync(path.join(cwd, own), 'utf8');
  const restore = () => write(cwd, { [own]: text });
  const editing = (args, expect, before) => command(cwd, args, expect, { before, after: restore });
  const staging = (file, content) => () => {
    write(cwd, { [file]: content });
    git(cwd, ['add', file]);
  };
  const review = command(cwd, ['review'], /^exit 0\n.*\d+ open proposals/);
  const pushed = `refs/heads/change ${git(cwd, ['rev-parse', 'HEAD'])} refs/heads/change ${'0'.repeat(40)}\n`;
  const exact = proposalText({ status: 'approved', targets: ['docs/measured.md'], diff: '+Measured.' });
  const undo = () => {
    git(cwd, ['reset', '--quiet', '--hard']);
    git(cwd, ['clean', '--quiet', '-fd']);
  };
  const writing = (args, status, more) =>
    command(cwd, args, /^exit 0/, {
      name: args[0],
      before: () => write(cwd, { [own]: status ? exact.replace('approved', status) : text, ...more }),
      after: undo,
    });
  return [
    check,
    cold(check),
    command(cwd, ['check', '--base', 'HEAD'], /^exit 0\n✓ pass/, {
      name: 'check, one source file',
      before: () => write(cwd, { 'src/measured.ts': 'New.\n' }),
      after: () => fs.rmSync(path.join(cwd, 'src/measured.ts')),
    }),
    command(cwd, ['hook', 'pre-push', 'origin'], /^exit 0[^]*needs-review/, { name: 'hook pre-push', input: pushed }),
    command(cwd, ['hook', 'pre-commit'], /^exit 0[^]*proposal-/, {
      before: staging(own, `${text}\nMore.\n`),
      after: staging(own, text),
    }),
    ...guardJobs(cwd),
    command(cwd, ['context', 'CLAUDE.md'], /^exit 0[^]*Shared/),
    command(cwd, ['status', 'measured'], /^exit 0\nmeasured +needs-review/, { name: 'status SLUG' }),
    command(cwd, ['log', 'measured'], /^exit 0[^]*needs-review/, { name: 'log SLUG' }),
    command(cwd, ['new', 'another', '--target', 'CLAUDE.md'], /^exit 0\nCreated/, {
      name: 'new',
      after: () => fs.rmSync(path.join(cwd, 'docs/initiatives/another'), { recursive: true }),
    }),
    { ...editing(['refresh', 'measured'], /^exit 0\nPinned/), name: 'refresh' },
    { ...editing(['approve', 'measured'], /^exit 0.*\n.*→ approved/), name: 'approve' },
    { ...editing(['decline', 'measured', '--reason', 'No.'], /^exit 0\n.*→ declined/), name: 'decline' },
    editing(['apply', 'measured', '--dry-run'], /^exit 0\nWould apply/, () => write(cwd, { [own]: exact })),
    writing(['propose', 'another', '--summary', 'More.', '--submit'], '', { 'docs/roadmap.md': '# Roadmap\n' }),
    writing(['submit', 'measured'], 'pending'),
    writing(['start', 'measured'], 'approved'),
    writing(['archive', 'measured'], 'declined'),
    writing(['rename', 'measured', 'another']),
    command(cwd, ['next'], /^exit 0/),
    command(cwd, ['log', '--since', '12h'], /^exit 0/),
    command(cwd, ['collisions'], /^exit 0/),
    command(cwd, ['replay'], /^exit 0/),
    command(cwd, ['status'], /^exit 0[^]*\d+ initiatives: /),
    command(cwd, ['check', '--all'], /^exit 0[^]*✓ pass/),
    review,
    cold(review),
    command(cwd, ['review', '--branches'], /^exit 0\n.*\d+ open proposals/),
    command(cwd, ['board', '--out', path.join(WORK, 'board.html')], /^exit 0[^]*board.html/, { name: 'board' }),
    command(cwd, ['init', '--dry-run', '--yes'], /^exit 0[^]*hook/),
    command(cwd, ['doctor'], /^exit [01][^]*hook/),
  ];
}
