import fs from 'node:fs';
import { forEachChild, parse, type Command, type Redirection, type SyntaxNode } from 'unbash';
import { worktreeAround } from '../../../git/ref-state.ts';
import { hookSwitchIn } from '../../hook-switches.ts';
import { asProgram } from '../../known-words.ts';
import { readAliases } from '../../read-git.ts';
import { noEffects, type RestrictedCommand, type ToolEffects } from '../../tool-call.ts';
import { fileOf, optionsOf, programOf, type Call } from './call.ts';
import { WRITERS, output } from './files.ts';
import {
  aliasesOf,
  cleaningsOf,
  expandAlias,
  gitCommandsOf,
  gitVerbOf,
  hookBypassesOf,
  isForeseen,
  mayBeAlias,
} from './git.ts';
import { asBash, asUnixCall } from './powershell.ts';
import { restrictedCommandsOf } from './restricted.ts';
import { UNKNOWN, childOf, expand, isKnown, textOf, variableIn, wordValue, type Scope } from './words.ts';
import { scriptOf, unwrap } from './wrappers.ts';

/** Loops within loops, and scripts that evaluate themselves, end here. */
const MOST_COMMANDS = 20_000;
const MOST_SHELLS = 8;

const ONLY_LOOKS = /^(\[|test|echo|pwd|ls|true|:)$/;

/** Gives the text of one of git's aliases in a folder. */
type AliasAt = (directory: string, name: string) => string | undefined;

/** Reads a shell tool's command, with git's aliases written out. It starts git only for a verb that could be one. */
export async function readCommand(tool: string, command: string, directory: string): Promise<ToolEffects> {
  const source = /powershell/i.test(tool) ? asBash(command) : command;
  const asked = new Set<string>();
  const effects = readScript(source, directory, (folder) => void asked.add(folder));
  if (asked.size === 0) return effects;
  const aliases = new Map<string, Map<string, string>>();
  for (const folder of [...asked].slice(0, MOST_SHELLS)) aliases.set(folder, await readAliases(folder));
  return readScript(source, directory, (folder, name) => aliases.get(folder)?.get(name.toLowerCase()));
}

/** What a shell command would plainly do. Nothing is run, and every branch counts as taken. */
export function readScript(source: string, directory: string, aliasAt?: AliasAt): ToolEffects {
  const reader = new Reader(directory, aliasAt);
  const scope: Scope = { directory, variables: new Map() };
  reader.visit(parse(source), scope);
  // A variable that is exported last is meant for later commands, in a shell that stays.
  const how = reader.exportedLast && hookSwitchIn(Object.fromEntries(scope.variables));
  if (how) reader.effects.restricted.push({ kind: 'skip-hooks', how, directory });
  return reader.effects;
}

class Reader {
  readonly effects: ToolEffects = noEffects();
  /** Nothing has run since the last export that could be what it was for. */
  exportedLast = false;
  readonly #home: string;
  readonly #aliasAt: AliasAt | undefined;
  #commands = 0;
  #shells = 0;
  /** Nothing so far can have made a directory. */
  #onlyLooked = true;
  /** Nothing so far can have changed a file or a ref unseen. */
  #foreseen = true;

  constructor(home: string, aliasAt?: AliasAt) {
    this.#home = home;
    this.#aliasAt = aliasAt;
  }

  /** Gives what the node prints. */
  visit(node: SyntaxNode, scope: Scope, input = UNKNOWN): string {
    if (this.#commands > MOST_COMMANDS) return UNKNOWN;
    switch (node.type) {
      case 'Command':
        return this.#command(node, scope, input);
      case 'Pipeline':
        return node.commands.reduce(
          (piped, command) => this.visit(command, node.commands.length > 1 ? childOf(scope) : scope, piped),
          input,
        );
      case 'Redirected': {
        const opened = childOf(scope);
        return this.#redirect(
          node.redirects,
          opened,
          this.visit(node.command, scope, inputFrom(node.redirects, opened, input)),
        );
      }
      case 'For':
        for (const value of node.wordlist?.flatMap((word) => expand(word, scope)) ?? [UNKNOWN]) {
          scope.variables.set(node.name.value, value);
          this.visit(node.body, scope);
        }
        return UNKNOWN;
      default: {
        const forks =
          /^(Subshell|CommandExpansion|ProcessSubstitution|Function)$/.test(node.type) ||
          (node.type === 'Statement' && node.background);
        const inner = forks ? childOf(scope) : scope;
        let printed = '';
        forEachChild(node, (child) => void (printed += this.visit(child, inner, input)));
        return /^(Statement|CompoundList|BraceGroup|Subshell)$/.test(node.type) ? printed : printed && UNKNOWN;
      }
    }
  }

  #command(node: Command, outer: Scope, piped: string): string {
    this.#commands++;
    forEachChild(node, (child) => void this.visit(child, outer));
    const [program, ...args] = [...(node.name ? [node.name] : []), ...node.args].flatMap((word) =>
      word.type === 'Word' ? expand(word, outer) : [],
    );
    const opened = childOf(outer);
    const assignments = [...node.prefix, ...node.args].filter((one) => one.type === 'Assignment');
    const scope = program && node.prefix.some((one) => one.type === 'Assignment') ? childOf(outer) : outer;
    for (const { name, value, append } of assignments)
      scope.variables.set(name, value.type === 'Word' && !append ? wordValue(value, scope) : UNKNOWN);
    const input = inputFrom(node.redirects, opened, piped);
    const printed =
      program === undefined ? '' : this.#run({ name: programOf(program), path: program, args, scope, input });
    return this.#redirect(node.redirects, opened, printed);
  }

  /** What a call of one of git's aliases runs. One that starts with `!` runs at the top of the worktree. */
  #unalias(call: Call): Call | undefined {
    const [verb] = call.name === 'git' ? gitVerbOf(call) : [];
    if (!verb || !mayBeAlias(verb)) return undefined;
    const [folder = this.#home] = fileOf('.', verb.scope);
    const text = this.#aliasAt?.(folder, verb.name);
    if (text === undefined) return undefined;
    const scope = text.startsWith('!') ? { ...call.scope, directory: worktreeAround(folder) ?? folder } : call.scope;
    return { ...call, scope, name: 'sh', path: undefined, args: ['-c', expandAlias(call, text)] };
  }

  #run(call: Call): string {
    const { name, args, scope, input } = call;
    const wrapped = unwrap(call) ?? asUnixCall(call) ?? this.#unalias(call);
    if (wrapped) return this.#run(wrapped);
    const script = scriptOf(call);
    if (script !== undefined && this.#shells < MOST_SHELLS) {
      this.#shells++;
      this.visit(parse(script), name === 'eval' ? scope : childOf(scope));
      this.#shells--;
    }
    if (name === 'cd' || name === 'pushd' || name === 'popd') changeDirectory(call, this.#onlyLooked);
    else this.#onlyLooked &&= ONLY_LOOKS.test(name);
    changeVariables(call);
    this.effects.writes.push(...(WRITERS.get(name)?.(call) ?? []));
    this.effects.restricted.push(
      ...restrictedCommandsOf(call, this.#home),
      ...hookBypassesOf(call, this.#home),
      ...aliasBypassesOf(call, this.#home),
      ...cleaningsOf(call),
    );
    this.effects.gitCommands.push(...gitCommandsOf(call, this.#home, this.#foreseen));
    if (script === undefined && !isForeseen(call)) [this.#foreseen, this.effects.runsProgram] = [false, true];
    const exports = name === 'export' || (/^(declare|typeset)$/.test(name) && optionsOf(args).has('x'));
    this.exportedLast = exports || (this.exportedLast && (name === 'cd' || ONLY_LOOKS.test(name)));
    if (name === ':' || name === 'true') return '';
    if (name === 'tee' || (name === 'cat' && args.length === 0)) return input;
    if (name === 'echo' && !args[0]?.startsWith('-')) return `${args.join(' ')}\n`;
    // What a program prints is made of its input and, for these, its arguments. That is all the guard has to go by.
    if (/^(sed|awk|perl|yq)$/.test(name)) return UNKNOWN + input + asProgram(args);
    return UNKNOWN + input + (/^(echo|printf)$/.test(name) ? `${args.join(' ')}\n` : '');
  }

  #redirect(redirects: readonly Redirection[], scope: Scope, printed: string): string {
    let rest = printed;
    for (const redirect of redirects) {
      if (redirect.type !== 'Redirect' || !redirect.target || /^<&?$/.test(redirect.operator)) continue;
      const { operator, descriptor, target } = redirect;
      if (operator === '>&' && /^(\d+|-)$/.test(target.text)) continue;
      const isOutput = !descriptor || (descriptor.type === 'FileDescriptor' && descriptor.value === 1);
      this.#foreseen &&= target.text === '/dev/null';
      for (const file of expand(target, scope).flatMap((word) => fileOf(word, scope)))
        this.effects.writes.push(output(file, isOutput ? printed : UNKNOWN, operator.endsWith('>>')));
      if (isOutput) rest = '';
    }
    return rest;
  }
}

/** An alias does not run when it is defined, but a script could use it later, unseen. */
const aliasBypassesOf = (call: Call, home: string): RestrictedCommand[] =>
  aliasesOf(call).flatMap(({ key, script }) =>
    readScript(script, fileOf('.', gitVerbOf(call)[0].scope)[0] ?? home).restricted.flatMap((command) =>
      command.kind === 'skip-hooks' ? { ...command, how: `${command.how} in ${key}` } : [],
    ),
  );

const inputFrom = (redirects: readonly Redirection[], scope: Scope, piped: string): string =>
  redirects.reduce((text, redirect) => inputOf(redirect, scope) ?? text, piped);

function inputOf(redirect: Redirection, scope: Scope): string | undefined {
  if (redirect.type === 'Redirect') return redirect.operator === '<' ? UNKNOWN : undefined;
  if (redirect.type === 'HereString') return redirect.target && `${wordValue(redirect.target, scope)}\n`;
  const { body, operator } = redirect;
  const text = body.parts ? textOf(body.parts, scope) : body.text;
  return operator === '<<-' ? text.replace(/^\t+/gm, '') : text;
}

/** To the parser, a quoted assignment after `export` is an argument like any other. */
function changeVariables({ name, args, scope }: Call): void {
  if (name !== 'export' && name !== 'unset') return;
  for (const arg of args) {
    const [, variable, value] = /^(\w+)=(.*)/s.exec(arg) ?? [];
    if (name === 'unset') scope.variables.set(arg, UNKNOWN);
    else if (variable) scope.variables.set(variable, value ?? '');
  }
}

/** With `settled`, a directory that is not there now is not there then, and the shell stays where it is. */
function changeDirectory({ name, args, scope }: Call, settled: boolean): void {
  const { variables, directory } = scope;
  const stack = variables.get('DIRSTACK')?.split('\n') ?? [];
  const [word = (name === 'popd' ? stack.pop() : variableIn(scope, 'HOME')) ?? UNKNOWN] = optionsOf(args).operands;
  const [next = UNKNOWN] = fileOf(word === '-' ? (variables.get('OLDPWD') ?? UNKNOWN) : word, scope);
  if (settled && isKnown(next) && !fs.existsSync(next)) return;
  variables.set('DIRSTACK', (name === 'pushd' ? [...stack, directory] : stack).join('\n')).set('OLDPWD', directory);
  scope.directory = next;
}
