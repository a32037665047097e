import fs from 'node:fs';
import { shellWord } from '../../../core/text.ts';
import { quietly, textOfFile } from '../../../git/disk.ts';
import { hookSwitchIn } from '../../hook-switches.ts';
import type { GitCommand, RestrictedCommand } from '../../tool-call.ts';
import { fileOf, optionsOf, type Call, type Options } from './call.ts';
import { ASKS_FOR_BRANCH, UNKNOWN, isKnown } from './words.ts';

/** The call that git makes of its arguments: the verb as its name, in the directory that `-C` leads to. */
export function gitVerbOf(call: Call): [verb: Call, global: Options] {
  const [global, [name = '', ...args]] = optionsOf(call.args, 'C c git-dir work-tree config-env').split();
  const directory = global
    .values('C')
    .reduce((from, next) => fileOf(next, { ...call.scope, directory: from })[0] ?? UNKNOWN, call.scope.directory);
  return [{ ...call, name, args, scope: { ...call.scope, directory } }, global];
}

/** The verbs that run hooks, each with its options that take a value. */
const HOOKED: Partial<Record<string, string>> = {
  commit: 'm F C c t message file author date reuse-message reedit-message fixup squash template cleanup trailer',
  push: 'o push-option repo receive-pack exec',
  merge: 'm F s X message file',
  rebase: 's X x onto exec',
  pull: 's X',
  am: '',
};

/** `-u` and `-S` take only a value that is attached, so the `n` in `-uno` is no option. */
const verbOptions = ({ name, args }: Call): Options =>
  optionsOf(
    args.map((arg) => arg.replace(/^(-[aeinopqsvz]*[uS]).+/, '$1')),
    HOOKED[name],
  );

const CONFIG_VALUED = 'f file type default comment';
const GUARDED_KEY = /^(core(\.hookspath)?|governance(\.cli)?)(=|$)/i;

/** How a call of git gets round the hooks, if it does. */
function bypassIn(call: Call): string | undefined {
  const [verb, global] = gitVerbOf(call);
  const options = verbOptions(verb);
  if (verb.name === 'config') {
    const { operands, has } = optionsOf(verb.args, CONFIG_VALUED);
    const hasVerb = /^(set|unset|(remove|rename)-section)$/.test(operands[0] ?? '');
    const key = operands[hasVerb ? 1 : 0] ?? '';
    const givesValue = operands.length > 1 && !has('get', 'get-all', 'get-regexp');
    const changes = hasVerb || givesValue || has('unset', 'unset-all', 'remove-section');
    return changes && GUARDED_KEY.test(key) ? `Changing ${key} in git's configuration` : undefined;
  }
  if (!Object.hasOwn(HOOKED, verb.name)) return undefined;
  // Git takes any start of an option's name that is not ambiguous.
  if (options.has('no-verify', 'no-verif', 'no-veri')) return '--no-verify';
  if (options.has('n') && /^(commit|am)$/.test(verb.name)) return `git ${verb.name} -n`;
  const setting = global.values('c', 'config-env').find((one) => GUARDED_KEY.test(one));
  return setting ? `-c ${setting.replaceAll(UNKNOWN, '…')}` : hookSwitchIn(Object.fromEntries(call.scope.variables));
}

function bypassOf(call: Call): string | undefined {
  const { name, args } = call;
  if (name === 'git') return bypassIn(call);
  if (/^(husky|lefthook|pre-commit|prek)$/.test(name) && args[0] === 'uninstall') return `${name} uninstall`;
  if (/^(pre-commit|prek)$/.test(name) && args[0] === 'install') {
    // This deletes the hooks that were there before, and this tool's are among those.
    const { has, values } = optionsOf(args, 't hook-type c config');
    const types = values('t', 'hook-type');
    const takesOurs = types.length === 0 || types.some((type) => /^pre-(commit|push)$/.test(type));
    return takesOurs && has('f', 'overwrite', 'force') ? `${name} install -f` : undefined;
  }
  if (/^(npm|pnpm|yarn)$/.test(name) && args.includes('version') && !args.includes('--no-git-tag-version'))
    return args.find((arg) => /^--(no-commit-hooks|commit-hooks=false)$/.test(arg));
  const stopsRunning = args.some((arg) => /^([ua]*-[rw]*x[rw]*|[ua]*=[rw]*|0?[0246]\d\d)$/.test(arg));
  const namesHook = args.some(
    (arg) => /(hooks|\.husky\/_)(\/pre-(commit|push))?\/?$/.test(arg) && /\.git|\.husky|pre-/.test(arg),
  );
  return name === 'chmod' && stopsRunning && namesHook ? `chmod ${args.join(' ')}` : undefined;
}

/** `home` stands in for a directory that cannot be told. */
export function hookBypassesOf(call: Call, home: string): RestrictedCommand[] {
  const how = call.args.includes('--help') ? undefined : bypassOf(call);
  const { scope } = call.name === 'git' ? gitVerbOf(call)[0] : call;
  return how === undefined ? [] : [{ kind: 'skip-hooks', how, directory: fileOf('.', scope)[0] ?? home }];
}

/** The aliases that a call of git defines, each with the shell command that it stands for. */
export function aliasesOf(call: Call): { key: string; script: string }[] {
  if (call.name !== 'git') return [];
  const [verb, global] = gitVerbOf(call);
  const { operands, has } = optionsOf(verb.args, CONFIG_VALUED);
  const sets = verb.name === 'config' && !has('get', 'get-all', 'get-regexp', 'unset', 'unset-all');
  const stored = sets ? [operands.slice(operands[0] === 'set' ? 1 : 0).join('=')] : [];
  return [...global.values('c'), ...stored].flatMap((setting) => {
    const [, key, text = ''] = /^(alias\.[^=]+)=(.+)/is.exec(setting) ?? [];
    return key ? { key, script: text.startsWith('!') ? text.slice(1) : `git ${text}` } : [];
  });
}

const USUAL_VERBS = new Set(
  `add am apply bisect blame branch cat-file check-ignore checkout cherry-pick clean clone commit config describe diff
  fetch for-each-ref grep help init lfs log ls-files ls-remote ls-tree merge merge-base mv pull push rebase reflog remote
  reset restore rev-list rev-parse revert rm shortlog show show-ref stash status submodule switch symbolic-ref tag
  worktree`.split(/\s+/),
);

/** An alias cannot take the name of one of git's own commands, so the usual calls need no look at the configuration. */
export const mayBeAlias = ({ name }: Call): boolean => /^[\w-]+$/.test(name) && !USUAL_VERBS.has(name);

/** The shell command that a call of git stands for, if its verb is an alias with this text. */
export function expandAlias(call: Call, text: string): string {
  const [{ args }] = gitVerbOf(call);
  const global = call.args.slice(0, -args.length - 1).map(shellWord);
  const start = text.startsWith('!') ? [text.slice(1)] : ['git', ...global, text];
  return [...start, ...args.map(shellWord)].join(' ');
}

/** `git stash --all` saves what `git clean -xd` would remove, and then removes it. */
function stashedBy({ args }: Call): string[] | undefined {
  const { has, operands } = optionsOf(args, 'm message');
  const [action = 'push', ...paths] = args[0]?.startsWith('-') ? ['push', ...operands] : operands;
  if (!has('a', 'all') || !/^(push|save)$/.test(action)) return undefined;
  return ['-x', '-d', '--', ...(action === 'push' && paths.length > 0 ? paths : [':/'])];
}

function cleanedBy({ args }: Call): string[] | undefined {
  const { has, values, operands } = optionsOf(args, 'e exclude');
  if (!has('x', 'X') || has('n', 'dry-run', 'h', 'help')) return undefined;
  const options = ['x', 'X', 'd'].filter((name) => has(name)).map((name) => `-${name}`);
  return [...options, ...values('e', 'exclude').map((pattern) => `--exclude=${pattern}`), '--', ...operands];
}

/** A `git clean` or `git stash` that takes ignored files, if it can be told which. */
export function cleaningsOf(call: Call): RestrictedCommand[] {
  const [verb] = call.name === 'git' ? gitVerbOf(call) : [];
  if (verb?.name !== 'clean' && verb?.name !== 'stash') return [];
  const args = verb.name === 'clean' ? cleanedBy(verb) : stashedBy(verb);
  const [directory] = fileOf('.', verb.scope);
  return directory && args?.every(isKnown) ? [{ kind: 'clean', verb: verb.name, directory, args }] : [];
}

const READING_VERBS = /^(status|diff|log|show|rev-parse|rev-list|ls-files|ls-tree|grep|blame|merge-base|shortlog)$/;
const READERS =
  /^(cd|pushd|popd|echo|printf|pwd|ls|cat|head|tail|grep|rg|wc|nl|cut|tr|diff|jq|stat|which|test|\[|true|:|set|export|sleep|date)$/;

/** Some programs that can write a file have a form with which agents only read. */
function onlyReads({ name, args }: Call): boolean {
  if (name === 'sed') return args[0] === '-n' && /^[\d,$;p]+$/.test(args[1] ?? '') && !args.slice(2).some(isOption);
  if (name === 'uniq') return args.every(isOption);
  if (name === 'find') return !args.some((arg) => /^-(exec|ok|delete|fprint|fls)/.test(arg));
  return name === 'sort' ? !args.some((arg) => /^(-[^-]*|--)o/.test(arg)) : READERS.test(name);
}

const isOption = (arg: string): boolean => arg.startsWith('-');

/** Whether a call leaves the files and the refs as they are, but for what `gitCommandsOf` gives. */
export function isForeseen(call: Call): boolean {
  if (call.name !== 'git') return onlyReads(call);
  const [{ name, args }] = gitVerbOf(call);
  return (
    (name === 'branch' && args.every(isOption)) ||
    /^(add|commit|push|fetch)$/.test(name) ||
    READING_VERBS.test(name) ||
    ASKS_FOR_BRANCH.test(`git ${call.args.join(' ')}`)
  );
}

const INTERPRETER = /^((ba|da|z|k)?sh|source|\.|python[\d.]*|ruby|perl)$/;
const MOST_SCRIPT_BYTES = 200_000;

/** The file that a call runs, if that has a push in it. */
function pushingScriptOf({ name, path = '', args, scope }: Call): string | undefined {
  const word = INTERPRETER.test(name) ? optionsOf(args).operands[0] : /[./]/.test(path) ? path : undefined;
  const [file] = fileOf(word ?? '', scope);
  const stats = file && quietly(() => fs.statSync(file, { throwIfNoEntry: false }));
  const text = stats && stats.isFile() && stats.size < MOST_SCRIPT_BYTES ? textOfFile(file) : undefined;
  return /^(?![ \t]*(#|\/\/|\*|echo\b|print|console\.)).*\bgit['", []+push\b/m.test(text ?? '') ? word : undefined;
}

/** What a call adds, commits or pushes. `foreseen` says that nothing before it in the script is unknown. */
export function gitCommandsOf(call: Call, home: string, foreseen: boolean): GitCommand[] {
  if (call.name !== 'git') {
    const script = pushingScriptOf(call);
    return script
      ? [{ verb: 'push', directory: fileOf('.', call.scope)[0] ?? home, foreseen: false, refspecs: [], script }]
      : [];
  }
  const [verb] = gitVerbOf(call);
  const { has, values, operands } = verbOptions(verb);
  const [directory] = fileOf('.', verb.scope);
  const common = {
    directory: directory ?? home,
    foreseen: foreseen && directory !== undefined && operands.every(isKnown),
  };
  if (has('dry-run', 'n', 'help', 'h')) return [];
  if (verb.name === 'add') return [{ ...common, verb: 'add', args: verb.args.filter(isKnown) }];
  if (verb.name === 'commit') {
    const parts = [...values('m', 'message'), ...values('trailer')];
    const isNew = values('m', 'message').length > 0 && parts.every(isKnown) && !has('amend');
    const paths = operands.filter(isKnown);
    const only = paths.length > 0 && !has('i', 'include');
    return [
      { ...common, verb: 'commit', all: has('a', 'all'), paths, only, message: isNew ? parts.join('\n\n') : undefined },
    ];
  }
  if (verb.name !== 'push' || has('d', 'delete')) return [];
  const [remote = values('repo')[0], ...refspecs] = operands;
  const kinds = [has('all', 'branches', 'mirror') && 'heads', has('tags', 'mirror') && 'tags'];
  const globs = kinds.flatMap((kind) => (kind ? `refs/${kind}/*` : []));
  return [{ ...common, verb: 'push', remote, refspecs: [...refspecs, ...globs] }];
}
