import { shellWord } from '../core/text.ts';
import { lineEndOf } from '../markdown/edit.ts';

export const HOOKS = ['pre-commit', 'pre-push'] as const;
export type Hook = (typeof HOOKS)[number];

/** The pre-commit framework starts a hook's interpreter itself, and Windows has no /bin/sh. */
export const SHEBANG = '#!/usr/bin/env sh\n';

/** The folder of the running hook. On Windows the pre-commit framework names the hook with a backslash. */
export const HOOK_FOLDER = '${0%[/\\\\]*}';

const callOf = (hook: Hook): string =>
  `(?:governance\\S*\\s+hook\\s+${hook}|governance-reviewer/hooks/${hook}|\\bsh hooks/${hook} "\\$@")`;

/** Whether a script or a hook manager's settings run this tool, as `init` writes it or as a person would. */
export const runsHook = (text: string, hook: Hook): boolean =>
  new RegExp(`^(?:[^#\\n]|(?<=\\S)#)*${callOf(hook)}`, 'm').test(text.split(/^exit\b/m, 1)[0] ?? '');

export const isShellScript = (text: string): boolean => !text.startsWith('#!') || /^#!.*\b(ba|da|z|k)?sh\b/.test(text);

/** The line by which husky 8 restarts a script. husky 4 has a `husky.sh` outside `_`, which runs the team's commands. */
export const HUSKY_8 = /^\. .*_\/husky\.sh"?$/m;

/** What has to come before this tool's call: a hook manager's own lines, and those that put Node.js on the PATH. */
const SETUP = [
  HUSKY_8,
  /if \[ .*SIMPLE_GIT_HOOKS.*\n(?: .*\n)+fi$/,
  /(?:export )?(?:PATH|NVM_DIR)=(?:"[^"\n]*"|[^\s;&|"])*$/,
  /(?:\[ [^\]\n]+ \] && )?(?:\\?\.|source) \S*(?:nvm|asdf)\.sh"?(?: +#.*)?$/,
  /eval "\$\((?:fnm|mise) [\w =-]+\)"$/,
  /(?:nvm|fnm) use\b[\w ./>-]*$/,
]
  .map(({ source }) => source)
  .join('|');

/** The start of a script that runs none of the team's checks: its set-up, comments and shell options. */
const preambleOf = (script: string): RegExpExecArray[] => [
  ...script.matchAll(new RegExp(String.raw`(?<setup>${SETUP})|\s+|#.*|set [-+][-+\w ]+$`, 'gmy')),
];

const endOf = (match?: RegExpExecArray): number => (match ? match.index + match[0].length : 0);

const withoutPreamble = (script: string): string => script.slice(endOf(preambleOf(script).at(-1)));

/** Lines go as early as they can, because a script may end in `exit` or `exec`. */
function withLines(script: string, lines: readonly string[]): string {
  const eol = lineEndOf(script);
  const text = script === '' || script.endsWith('\n') ? script : script + eol;
  const setup = preambleOf(text).findLast(({ groups }) => groups?.setup);
  const start = setup || text.startsWith('#!') ? text.indexOf('\n', endOf(setup)) + 1 : 0;
  return text.slice(0, start) + lines.map((line) => line + eol).join('') + text.slice(start);
}

/** husky's post-checkout script. For a new worktree, git runs that of the worktree from which it is made. */
export function withShimCopy(script: string, scripts: string): string {
  const shims = shellWord(`${scripts}/_`);
  const copy = `[ -d ${shims} ] || { mkdir -p ${shellWord(scripts)} && cp -R "\${0%/*}/_" ${shims}; }`;
  // A comment at the end also takes up the carriage return of a checkout with Windows line ends.
  const lines = ["# A new worktree lacks husky's own folder, and would run no hook.", `${copy} # governance`];
  return script.includes(copy) ? script : withLines(script, lines);
}

/** Passes over the branches from before the adoption, in a script that serves every branch. */
export const ifPresent = (launcher: string): string => `[ ! -f ${launcher} ] || `;

/** This tool's call alone, which uses up git's input. `lead` is a condition or a pipe. */
export const callLine = (hook: Hook, launcher: string, lead = ''): string =>
  `${lead}sh ${launcher} hook ${hook} "$@" || exit`;

/** This tool's call, which hands the pushed refs on to the commands that follow it. */
export const callLines = (hook: Hook, launcher: string, condition = ''): string[] =>
  hook === 'pre-commit'
    ? [callLine(hook, launcher, condition)]
    : [
        'governance_refs=$(cat)',
        callLine(hook, launcher, `${condition}printf '%s\\n' "$governance_refs" | `),
        '# Gives the same input to the commands below.',
        '[ -z "$governance_refs" ] || exec <<END_OF_REFS',
        '$governance_refs',
        'END_OF_REFS',
      ];

export const withHook = (script: string, hook: Hook, launcher: string, condition = ''): string =>
  withLines(script, callLines(hook, launcher, condition));

/** The git directory that a clone's worktrees share, for a script that serves many clones. */
export const GIT_DIRECTORY = '$(git rev-parse --git-common-dir)';

/**
 * This tool's call, if nothing of the team's runs before it, or after it has failed. Such a script can be tried without
 * side effects. `stopsOnError` is for a script that is run by `sh -e`.
 */
export function leadingCall(script: string, hook: Hook, stopsOnError: boolean): string | undefined {
  const code = withoutPreamble(script.replaceAll('\r', ''));
  // Any other substitution could run a command of the team's.
  const words = String.raw`(?:[^;&|\x60\n$]|\$(?!\((?!git rev-parse --git-common-dir\))))*`;
  const input = String.raw`(?:governance_refs=\$\(cat\)\n)?(?:\[ ${words} \] \|\| )*(?:printf \S+ "\$governance_refs" \| )?`;
  const [call, exit] = new RegExp(`^${input}${words}${callOf(hook)}${words}(\\|\\| exit\\b(?! 0))?`).exec(code) ?? [];
  if (call === undefined) return undefined;
  const rest = code.slice(call.length);
  return exit || withoutPreamble(rest) === '' || (stopsOnError && rest.startsWith('\n')) ? call : undefined;
}
