import { shellWord } from '../core/text.ts';

export const HOOKS = ['pre-commit', 'pre-push'] as const;
export type Hook = (typeof HOOKS)[number];

/** Whether a script or a hook manager's settings run this tool, as `init` writes it or as a person would. */
export const runsHook = (text: string, hook: Hook): boolean =>
  new RegExp(
    `^[^#\\n]*(governance\\S*\\s+hook\\s+${hook}|governance-reviewer/hooks/${hook}|\\bsh hooks/${hook} "\\$@")`,
    'm',
  ).test(text.split(/^exit\b/m, 1)[0] ?? '');

export const isShellScript = (text: string): boolean => !text.startsWith('#!') || /^#!.*\b(ba|da|z|k)?sh\b/.test(text);

/** The lines that must stay first: the interpreter, and the line by which husky 8 restarts the script. */
const OPENING = /^(#!.*\n)?((?:\s*\n)?\. .*husky\.sh"?\r?\n)?/;

/** Lines go first, because a script may end in `exit` or `exec`. */
function withLines(script: string, lines: readonly string[]): string {
  const text = script === '' || script.endsWith('\n') ? script : `${script}\n`;
  const opening = OPENING.exec(text)?.[0] ?? '';
  return `${opening}${lines.join('\n')}\n${text.slice(opening.length)}`;
}

/** husky's post-checkout script. For a new worktree, git runs that of the worktree from which it is made. */
export function withShimCopy(script: string, scripts: string): string {
  const shims = shellWord(`${scripts}/_`);
  const copy = `[ -d ${shims} ] || { mkdir -p ${shellWord(scripts)} && cp -R "\${0%/*}/_" ${shims}; }`;
  const reason = "# A new worktree lacks husky's own folder, which git ignores, and would run no hook.";
  return script.includes(copy) ? script : withLines(script, [reason, copy]);
}

/** Puts this tool's call into a shell script, and hands the pushed refs on to the rest. */
export function withHook(script: string, hook: Hook, launcher: string): string {
  const call = `sh ${launcher} hook ${hook} "$@" || exit`;
  const lines =
    hook === 'pre-commit'
      ? [call]
      : [
          'governance_refs=$(cat)',
          `printf '%s\\n' "$governance_refs" | ${call}`,
          '# Gives the same input to the commands below.',
          '[ -z "$governance_refs" ] || exec <<END_OF_REFS',
          '$governance_refs',
          'END_OF_REFS',
        ];
  return withLines(script, lines);
}
