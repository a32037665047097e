import type { Variables } from '../agents/agent.ts';

/** The variables by which git and the hook managers are told to run no hook, or not this tool's. */
const SWITCHES: [name: RegExp, value: RegExp][] = [
  [/^(HUSKY|LEFTHOOK)$/, /^(0|false)$/],
  [/^(HUSKY_SKIP_HOOKS|SKIP_SIMPLE_GIT_HOOKS)$/, /^(1|true)$/],
  [/^(SKIP|LEFTHOOK_EXCLUDE)$/, /governance/],
  [/^GIT_CONFIG_(KEY_\d+|PARAMETERS)$/, /core\.hookspath/i],
];

/** The first such variable that is set, as NAME=value. */
export const hookSwitchIn = (variables: Variables): string | undefined =>
  Object.entries(variables)
    .find(([name, value = '']) => SWITCHES.some(([named, off]) => named.test(name) && off.test(value)))
    ?.join('=');
