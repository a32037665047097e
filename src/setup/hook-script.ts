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

/** The line by which husky 8 restarts a script. */
export const HUSKY_8 = /^\. .*husky\.sh"?\r?\n/m;

/** The lines that must stay first. */
const OPENING = new RegExp(`^(#!.*\\r?\\n)?((?:\\s*\\n)?${HUSKY_8.source.slice(1)})?`);

/** Lines go first, because a script may end in `exit` or `exec`. */
function withLines(script: string, lines: readonly string[]): string {
  const eol = lineEndOf(script);
  const text = script === '' || script.endsWith('\n') ? script : script + eol;
  const opening = OPENING.exec(text)?.[0] ?? '';
  return opening + lines.map((line) => line + eol).join('') + text.slice(opening.length);
}

/** husky's post-checkout script. For a new worktree, git runs that of the worktree from which it is made. */
export function withShimCopy(script: string, scripts: string): string {
  const shims = shellWord(`${scripts}/_`);
  const copy = `[ -d ${shims} ] || { mkdir -p ${shellWord(scripts)} && cp -R "\${0%/*}/_" ${shims}; }`;
  // A comment at the end also takes up the carriage return of a checkout with Windows line ends.
  const lines = ["# A new worktree lacks husky's own folder, and would run no hook.", `${copy} # governance`];
  return script.includes(copy) ? script : withLines(script, lines);
}

const SAVE_REFS = 'governance_refs=$(cat)';
const PIPE_REFS = `printf '%s\\n' "$governance_refs" | `;

/** A script that serves every branch has to pass over those from before the adoption, which have no launcher. */
export const callLine = (hook: Hook, launcher: string, ifPresent = false, input = ''): string =>
  `${ifPresent ? `[ ! -f ${launcher} ] || ` : ''}${input}sh ${launcher} hook ${hook} "$@" || exit`;

/** This tool's call, which hands the pushed refs on to the commands that follow it. */
export const callLines = (hook: Hook, launcher: string, ifPresent = false): string[] =>
  hook === 'pre-commit'
    ? [callLine(hook, launcher, ifPresent)]
    : [
        SAVE_REFS,
        callLine(hook, launcher, ifPresent, PIPE_REFS),
        '# Gives the same input to the commands below.',
        '[ -z "$governance_refs" ] || exec <<END_OF_REFS',
        '$governance_refs',
        'END_OF_REFS',
      ];

export const withHook = (script: string, hook: Hook, launcher: string, ifPresent = false): string =>
  withLines(script, callLines(hook, launcher, ifPresent));

/** Comments, shell options, and what husky and simple-git-hooks put at the top of a script. */
const PREAMBLE = /(?:\s+|#.*|set [-+][-+\w ]+$|\. .*husky\.sh"?$|if \[ .*SIMPLE_GIT_HOOKS.*\n(?: .*\n)+fi$)/my;

function withoutPreamble(script: string): string {
  let start = 0;
  for (PREAMBLE.lastIndex = 0; PREAMBLE.test(script);) start = PREAMBLE.lastIndex;
  return script.slice(start);
}

/**
 * This tool's call, if nothing of the team's runs before it, or after it has failed. Such a script can be tried without
 * side effects. `stopsOnError` is for a script that is run by `sh -e`.
 */
export function leadingCall(script: string, hook: Hook, stopsOnError: boolean): string | undefined {
  const code = withoutPreamble(script.replaceAll('\r', ''));
  const words = '(?:[^;&|`\\n$]|\\$(?!\\())*';
  const input = `(?:governance_refs=\\$\\(cat\\)\\n)?(?:\\[ [^\\]\\n(\`]+ \\] \\|\\| )*(?:printf \\S+ "\\$governance_refs" \\| )?`;
  const [call, exit] = new RegExp(`^${input}${words}${callOf(hook)}${words}(\\|\\| exit\\b(?! 0))?`).exec(code) ?? [];
  if (call === undefined) return undefined;
  const rest = code.slice(call.length);
  return exit || withoutPreamble(rest) === '' || (stopsOnError && rest.startsWith('\n')) ? call : undefined;
}
