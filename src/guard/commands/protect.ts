import os from 'node:os';
import path from 'node:path';
import { AGENTS } from '../../agents/index.ts';
import { callsGuard } from '../../agents/launcher.ts';
import { Refusal } from '../../core/errors.ts';
import { linesOf } from '../../core/text.ts';
import { fromRoot, realLocation } from '../../git/location.ts';
import { stateDirectoryIn } from '../../git/ref-state.ts';
import { GUARD_SETTINGS } from '../../policy/defaults.ts';
import { HOOKS, runsHook } from '../../setup/hook-script.ts';
import { lefthookScript, lefthookSettings } from '../../setup/hooks/read-lefthook.ts';
import { LEFTHOOK_LOCAL_SETTINGS, LEFTHOOK_SETTINGS } from '../../setup/lefthook.ts';
import { firstRootOf, readMachine } from '../../setup/read-machine.ts';
import { askGit } from '../read-git.ts';
import { resultsOf, textOnDisk } from '../read-results.ts';
import { landingOf, type Worktree } from '../read-worktrees.ts';
import { USE_EDIT_TOOL } from '../refusals.ts';
import type { Text, Write } from '../tool-call.ts';

const ASK = 'Say why it is in your way, and ask a person to change it.';

const isIn = (folder: string, location: string): boolean => fromRoot(folder, location) !== undefined;

/** A file that a call writes or removes. */
interface Change {
  name: string;
  before: Text;
  after: Text;
}
type ChangeAt = (file: string) => Change | undefined;

/** Refuses writes that would switch off the git hooks, the guard or the store of the agent's own clone. */
export async function protectLayers(home: Worktree, planned: readonly Write[]): Promise<void> {
  // Removing the whole worktree switches nothing off in it.
  const writes = planned.filter((write) => !(write.tree && isIn(landingOf(write), home.root)));
  const landings = writes.map((write) => ({ location: landingOf(write), tree: write.tree }));
  const resultAt = resultsOf(writes);
  const nameOf = (location: string): string => fromRoot(home.root, location) ?? location;
  const changeAt: ChangeAt = (file) => {
    // A hook may be a link, and can be removed as one or written through.
    const places = [landingOf({ file, onLink: true }), realLocation(file)];
    const place = places.find((one) =>
      landings.some(({ location, tree }) => (tree ? isIn(location, one) : location === one)),
    );
    return place === undefined ? undefined : { name: nameOf(place), before: textOnDisk(place), after: resultAt(place) };
  };

  const state = realLocation(stateDirectoryIn(home.commonDirectory));
  for (const { location, tree } of landings) {
    // Deleting the cache changes no result.
    const isHarmless = isIn(`${state}/cache`, location) && resultAt(location) === null;
    if (!isHarmless && (isIn(state, location) || (tree && isIn(location, state)))) {
      const message = `${nameOf(location)} holds the claims and the spending of all agents, which only this tool writes.`;
      throw new Refusal(
        message,
        `To give up your own claims, run: governance release --all\nFor anything else, ask a person.`,
      );
    }
  }
  const hooks = await askGit(home.root, ['rev-parse', '--path-format=absolute', '--git-path', 'hooks']);
  protectHooks(home, hooks?.trimEnd() ?? `${home.commonDirectory}/hooks`, changeAt);
  protectSettings(home, changeAt);
  protectSwitches(home, changeAt);
}

function protectHooks({ root, commonDirectory }: Worktree, folder: string, changeAt: ChangeAt): void {
  const isHusky = path.basename(folder) === '_';
  const installed = [`${commonDirectory}/hooks`, ...(isHusky ? [folder] : [])];
  const names = [...HOOKS, ...HOOKS.map((hook) => `${hook}.legacy`), 'governance-run', 'h'];
  for (const file of installed.flatMap((one) => names.map((name) => `${one}/${name}`))) {
    const { name, before, after } = changeAt(file) ?? {};
    if (name && (after === undefined || after !== before))
      throw new Refusal(
        `${name} is part of the git hooks, which check each commit and push.`,
        `${ASK}\nTo install them, run: governance init`,
      );
  }
  // The team's own scripts start with this tool's call, so what follows it is theirs to change.
  for (const hook of HOOKS) {
    const scripts = [`${root}/.husky/${hook}`, `${isHusky ? path.dirname(folder) : folder}/${hook}`];
    if (lefthookSettings(root).length > 0) scripts.push(`${root}/${lefthookScript(root, hook)}`);
    for (const script of new Set(scripts)) {
      const { name, before, after } = changeAt(script) ?? {};
      const lines = linesOf(before ?? '');
      const opening = lines.slice(0, lines.findIndex((line) => runsHook(line, hook)) + 1).join('\n');
      if (name && opening !== '' && !`${after ?? ''}\n`.startsWith(`${opening}\n`)) {
        const fix =
          after === undefined
            ? USE_EDIT_TOOL
            : 'Keep its lines up to the call of governance, and make your change below them.';
        throw new Refusal(`${name} runs this tool's ${hook} check, and this could switch that off.`, fix);
      }
    }
  }
}

/** In these files only some lines decide whether the hooks run, so the others may change. */
function protectSettings(home: Worktree, changeAt: ChangeAt): void {
  const { root, gitDirectory, commonDirectory } = home;
  const [user, config] = [os.homedir(), process.env.XDG_CONFIG_HOME || `${os.homedir()}/.config`];
  const inRoot = (files: string[]): string[] => files.map((file) => `${root}/${file}`);
  const kinds: [files: string[], deciding: RegExp][] = [
    [
      [`${commonDirectory}/config`, `${gitDirectory}/config.worktree`, `${user}/.gitconfig`, `${config}/git/config`],
      /hookspath|governance\.cjs/i,
    ],
    [[`${user}/.huskyrc`, `${config}/husky/init.sh`], /HUSKY=|\bexit\b/],
    [inRoot([...LEFTHOOK_SETTINGS, '.pre-commit-config.yaml']), /governance|source_dir\b/],
    [inRoot(LEFTHOOK_LOCAL_SETTINGS), /governance|source_dir\b|skip\W+true/],
  ];
  for (const [files, deciding] of kinds) {
    for (const { name, before, after } of files.flatMap((file) => changeAt(file) ?? [])) {
      const linesIn = (text: Text): string[] =>
        linesOf(text ?? '').flatMap((line) => (deciding.test(line) ? line.trim() : []));
      const [old, now] = [linesIn(before), linesIn(after)];
      const line = old.find((one) => !now.includes(one)) ?? now.find((one) => !old.includes(one));
      if (after === undefined) throw unseen(name);
      if (line !== undefined)
        throw new Refusal(`This changes a line in ${name} that decides whether the git hooks run: ${line}`, ASK);
    }
  }
}

const unseen = (name: string): Refusal =>
  new Refusal(`Hooks can be switched off in ${name}, and the guard cannot tell what this leaves there.`, USE_EDIT_TOOL);

function protectSwitches(home: Worktree, changeAt: ChangeAt): void {
  // These are shared, and judged as that.
  const shared = GUARD_SETTINGS.flatMap((file) => [`${home.root}/${file}`, `${firstRootOf(home)}/${file}`]);
  const textAfter = (file: string): string | undefined => {
    const change = shared.includes(file) ? undefined : changeAt(file);
    if (change && change.after === undefined) throw unseen(change.name);
    return (change ? change.after : textOnDisk(file)) ?? undefined;
  };
  for (const agent of Object.values(AGENTS)) {
    const known = [...agent.obstacles(readMachine(agent, home))].map(({ message }) => message);
    const added = [...agent.obstacles(readMachine(agent, home, textAfter))].find(
      ({ message }) => !known.includes(message),
    );
    if (added) throw new Refusal(`This would switch the guard off. After it: ${added.message}`, ASK);
    const local =
      typeof agent.fromSubfolder === 'object'
        ? changeAt(`${firstRootOf(home)}/${agent.fromSubfolder.local}`)
        : undefined;
    const hooksIn = (text: Text): number => (text ?? '').split('"command"').filter(callsGuard).length;
    if (local && hooksIn(local.after) < hooksIn(local.before))
      throw new Refusal(
        `${local.name} starts the guard when ${agent.title} runs in a subfolder.`,
        'Keep its "hooks" as they are.',
      );
  }
}
