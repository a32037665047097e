import type { Agent } from '../agents/agent.ts';
import { AGENTS, AGENT_NAMES, type AgentName } from '../agents/index.ts';
import { attempt } from '../core/problem.ts';
import { listOf } from '../core/text.ts';
import { isOnPath } from '../git/location.ts';
import { statOf } from '../git/writes.ts';
import { layer, type Fault, type Layer } from './layer.ts';
import { editing, textAt } from './read-files.ts';
import { settingAt, unguardedTools, withGuard, withServer } from './settings.ts';

/** The agents that have left a sign in the repository, or are installed on this machine. */
export const agentsAround = (root: string): AgentName[] =>
  AGENT_NAMES.filter((name) => AGENTS[name].signs.some((sign) => statOf(root, sign)) || isOnPath(name));

function switchedOff(root: string, file: string): Fault[] {
  const off = attempt(() => settingAt(textAt(root, file) ?? '', ['disableAllHooks'])).value;
  return off === true ? [{ message: `${file} switches all hooks off.`, fix: 'Take "disableAllHooks" out of it.' }] : [];
}

function passedBy(root: string, agent: Agent): Fault[] {
  const tools = attempt(() => unguardedTools(textAt(root, agent.settings) ?? '', agent)).value ?? [];
  const message = `${agent.settings} does not call the guard for ${listOf(tools)}.`;
  return tools.length > 0 ? [{ message, fix: `Add ${tools.join('|')} to the "matcher" of its hook.` }] : [];
}

export function agentLayers(root: string, names: readonly AgentName[], mcp: boolean): Layer[] {
  const agents = names.map((name) => AGENTS[name]);
  const guards = agents.map((agent) => {
    const { title, settings, switches = [], note } = agent;
    const edit = editing(root, settings, (text) => {
      const guarded = withGuard(text, agent);
      return mcp && agent.mcp === settings ? withServer(guarded, settings) : guarded;
    });
    const faults = [...[settings, ...switches].flatMap((file) => switchedOff(root, file)), ...passedBy(root, agent)];
    const notes = note && edit.steps.length > 0 ? [note] : [];
    return layer(`${title} guard`, `${settings} calls it before writes and shell commands.`, edit, { faults, notes });
  });
  const files = new Set(agents.filter((agent) => mcp && agent.mcp !== agent.settings).map((agent) => agent.mcp));
  const servers = [...files].map((file) =>
    layer(
      `MCP server in ${file}`,
      'It is registered.',
      editing(root, file, (text) => withServer(text, file)),
    ),
  );
  return [...guards, ...servers];
}
