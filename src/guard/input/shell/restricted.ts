import type { RestrictedCommand } from '../../tool-call.ts';
import { fileOf, optionsOf, type Call } from './call.ts';
import { isKnown, variableIn } from './words.ts';

/** `propose`, `submit` and `start` decide nothing, so any agent may run them. */
const STATUS_SET_BY = new Map<string, (RestrictedCommand & { kind: 'decide' })['status']>([
  ['approve', 'approved'],
  ['decline', 'declined'],
  ['integrate', 'integrated'],
  ['archive', 'archived'],
]);

/** The restricted commands in a call of this tool or of `gh`. `home` stands in for a directory that cannot be told. */
export function restrictedCommandsOf(call: Call, home: string): RestrictedCommand[] {
  const { name, args, scope, input } = call;
  if (args.includes('--help') || args.includes('-h')) return [];
  if (/^governance(\.cjs|-reviewer)?(@.*)?$/.test(name)) return ownCommands(call, home);
  if (name !== 'gh') return [];
  const options = optionsOf(args, 'b body F body-file R repo f field raw-field X method H header q jq input');
  const [group, verb] = options.operands;
  const sent = [...options.values('b', 'body', 'f', 'F', 'field', 'raw-field'), input].join('\n');
  const approves =
    group === 'pr'
      ? verb === 'review' && (options.has('a', 'approve') || /^[^\S\r\n]*\/approve\s*$/im.test(sent))
      : group === 'api' &&
        /\/reviews\b|^graphql$/.test(verb ?? '') &&
        /event\W+APPROVE\b|body\W+\/approve\b/i.test(sent);
  return approves ? [{ kind: 'review', directory: fileOf('.', scope)[0] ?? home }] : [];
}

function ownCommands({ args, scope }: Call, home: string): RestrictedCommand[] {
  const options = optionsOf(args, 'C format agent run commit reason');
  const [verb, ...rest] = options.operands;
  const directory = fileOf(options.values('C').at(-1) ?? '.', scope)[0] ?? home;
  if (verb === 'resume') return [{ kind: 'resume', directory }];
  if (verb === 'release' && options.has('force')) return [{ kind: 'force-release', directory }];
  if (verb === 'vote') {
    const voter = options.values('agent').at(-1) ?? variableIn(scope, 'GOVERNANCE_AGENT') ?? '';
    return [{ kind: 'vote', directory, action: rest[0] ?? '', voter: isKnown(voter) ? voter : undefined }];
  }
  const [from, to] = rest;
  if (verb === 'rename' && from && to && rest.every(isKnown)) return [{ kind: 'rename', directory, from, to }];
  const status = STATUS_SET_BY.get(verb ?? '');
  if (!status) return [];
  return [{ kind: 'decide', directory, status, slugs: rest.every(isKnown) ? rest : [] }];
}
