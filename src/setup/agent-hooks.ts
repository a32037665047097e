import type { Agent, Moment } from '../agents/agent.ts';
import { fieldsOf, isText, listIn, textIn, type Fields } from '../agents/fields.ts';
import { AGENTS, type AgentName } from '../agents/index.ts';
import { MCP_SERVER, callsGuard, hookCommand } from '../agents/launcher.ts';
import { orBlank, settingAt, withSetting, wrongShape, type Keys } from './settings.ts';
import { hasTable, withTable } from './toml-server.ts';

/** One call of the guard in an agent's settings. It is an entry of its own, or a member of an entry's `hooks`. */
interface GuardHook {
  event: string;
  entry: Fields;
  entryAt: Keys;
  hookAt: Keys;
  /** The key that holds the command, and the command. */
  key: string;
  command: string;
}

function guardHooks(text: string): GuardHook[] {
  return Object.entries(fieldsOf(settingAt(text, ['hooks']))).flatMap(([event, entries]) =>
    listIn(entries).flatMap((given, index) => {
      const [entry, entryAt] = [fieldsOf(given), ['hooks', event, index]];
      return (Array.isArray(entry.hooks) ? entry.hooks.map(fieldsOf) : [entry]).flatMap((hook, inner) => {
        const key = Object.keys(hook).find((name) => isText(hook[name]) && callsGuard(hook[name]));
        const hookAt = hook === entry ? entryAt : [...entryAt, 'hooks', inner];
        return key === undefined ? [] : { event, entry, entryAt, hookAt, key, command: textIn(hook, key) ?? '' };
      });
    }),
  );
}

/** What `init` wrote before hooks named their agent. A command that the team has changed is theirs. */
const isOutdated = ({ command }: GuardHook): boolean => /^\[ ! -f (.+) \] \|\| sh \1 guard$/.test(command);

export const hasOutdatedHooks = (text: string): boolean => guardHooks(text).some(isOutdated);

function sees({ matcher }: Fields, tool: string): boolean {
  try {
    return !isText(matcher) || /^\*?$/.test(matcher) || new RegExp(`^(?:${matcher})$`).test(tool);
  } catch {
    return false;
  }
}

/** Those of some tools that the matchers keep from a guard that is there. */
export function unguardedTools(text: string, { events }: Agent, tools: readonly string[]): string[] {
  const hooks = guardHooks(text).filter(({ event }) => events[event] === 'before');
  return hooks.length === 0 ? [] : tools.filter((tool) => !hooks.some(({ entry }) => sees(entry, tool)));
}

/** An agent's settings with the guard on each of its events, unless it is there. A hook that `model` has is copied. */
export function withGuard(settings: string | undefined, name: AgentName, model = ''): string {
  const agent = AGENTS[name];
  const { install } = agent;
  if (!('entry' in install)) return settings ?? '';
  const entryFor = (event: string, moment: Moment): object => {
    const { entry } = guardHooks(model).find((hook) => hook.event === event) ?? {};
    if (!entry) return install.entry(hookCommand(name, agent, moment), moment);
    return Array.isArray(entry.hooks) ? { ...entry, hooks: entry.hooks.filter(callsGuard) } : entry;
  };
  return Object.entries(agent.events).reduce(
    (text, [event, moment]) => {
      const entries = settingAt(text, ['hooks', event]);
      if (entries === undefined) return withSetting(text, ['hooks', event], [entryFor(event, moment)]);
      if (!Array.isArray(entries)) throw wrongShape(['hooks', event], 'a list');
      return entries.some(callsGuard) ? text : withSetting(text, ['hooks', event, -1], entryFor(event, moment));
    },
    orBlank(settings, install.blank),
  );
}

/** Brings outdated hooks up to date in their places, with the options that the team gave them. */
export function withUpdatedHooks(text: string, name: AgentName): string {
  const agent = AGENTS[name];
  const hook = guardHooks(text).find(isOutdated);
  if (!hook || !('entry' in agent.install)) return text;
  const { event, entry, entryAt, hookAt, key } = hook;
  const moment: Moment | undefined = agent.events[event];
  // The matcher of an entry with other hooks in it is theirs too, so the guard moves out.
  const hasOthers = listIn(entry.hooks).length > 1;
  if (hasOthers || !moment) {
    const isLast = listIn(settingAt(text, ['hooks', event])).length === 1;
    return withUpdatedHooks(
      withSetting(text, hasOthers ? hookAt : isLast ? ['hooks', event] : entryAt, undefined),
      name,
    );
  }
  const command = hookCommand(name, agent, moment);
  const isNarrowed = moment === 'before' && !agent.tools.essential.every((tool) => sees(entry, tool));
  const { matcher } = isNarrowed ? entry : fieldsOf(agent.install.entry(command, moment));
  const updated = withSetting(text, [...hookAt, key], command);
  return withUpdatedHooks(
    matcher === entry.matcher ? updated : withSetting(updated, [...entryAt, 'matcher'], matcher),
    name,
  );
}

/** A JSON or TOML settings file with this tool's MCP server in it. An entry that is there gains what it lacks on `update`. */
export function withServer(
  settings: string | undefined,
  { file, key, blank, entry }: Agent['mcp'],
  update = false,
): string {
  const server = entry?.(MCP_SERVER) ?? MCP_SERVER;
  if (file.endsWith('.toml')) return withTable(settings ?? '', key, server, update);
  const [text, keys] = [orBlank(settings, blank), [key, 'governance']];
  const present = settingAt(text, keys);
  if (present === undefined) return withSetting(text, keys, server);
  return update && 'command' in fieldsOf(present) ? withMissing(text, keys, { ...server, args: undefined }) : text;
}

/** Adds the settings that an object lacks, also to the objects in it, such as a server's variables. */
const withMissing = (settings: string, keys: string[], wanted: object): string =>
  Object.entries(wanted).reduce((text, [name, value]: [string, unknown]) => {
    if (value === undefined) return text;
    if (settingAt(text, [...keys, name]) === undefined) return withSetting(text, [...keys, name], value);
    return Array.isArray(value) ? text : withMissing(text, [...keys, name], fieldsOf(value));
  }, settings);

export const hasServer = (text: string, { file, key }: Agent['mcp']): boolean =>
  file.endsWith('.toml') ? hasTable(text, key) : settingAt(text, [key, 'governance']) !== undefined;
