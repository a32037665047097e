import { AGENTS, AGENT_NAMES, type AgentName } from '../agents/index.ts';
import { attempt } from '../core/problem.ts';
import { listOf } from '../core/text.ts';
import { isOnPath } from '../git/location.ts';
import type { Repository } from '../git/repository.ts';
import { statOf } from '../git/writes.ts';
import { hasOutdatedHooks, hasServer, unguardedTools, withGuard, withServer, withUpdatedHooks } from './agent-hooks.ts';
import { layer, type Layer } from './layer.ts';
import { copying, editing, packaged, relativeTo, textAt, withLinesIn } from './read-files.ts';
import { firstRootOf, readMachine } from './read-machine.ts';
import { ignoredByPrettier } from './read-style.ts';

interface Choices {
  mcp: boolean;
  update: boolean;
}

/** The agents that have left a sign in the repository, or are installed on this machine. */
export const agentsAround = (root: string): AgentName[] =>
  AGENT_NAMES.filter((name) => AGENTS[name].signs.some((sign) => statOf(root, sign)) || isOnPath(name));

export const guardLayerName = (name: AgentName): string => `${AGENTS[name].title} guard`;

export const isOutdated = (root: string, name: AgentName): boolean =>
  attempt(() => hasOutdatedHooks(textAt(root, AGENTS[name].settings) ?? '')).value === true;

export function agentLayers(repository: Repository, names: readonly AgentName[], choices: Choices): Layer[] {
  const { root } = repository;
  const registers = (name: AgentName): boolean => {
    const { mcp } = AGENTS[name];
    return (
      choices.mcp || (choices.update && attempt(() => hasServer(textAt(root, mcp.file) ?? '', mcp)).value === true)
    );
  };
  const guards = names.map((name) => guardLayer(repository, name, { ...choices, mcp: registers(name) }));
  const apart = names
    .filter(registers)
    .flatMap((name) => (AGENTS[name].mcp.file === AGENTS[name].settings ? [] : AGENTS[name].mcp));
  const servers = [...new Map(apart.map((mcp) => [mcp.file, mcp])).values()].map((mcp) => {
    const edit = editing(root, mcp.file, (text) => withServer(text, mcp, choices.update));
    return layer(`MCP server in ${mcp.file}`, 'It is registered.', edit);
  });
  return [...guards, ...servers];
}

function guardLayer(repository: Repository, name: AgentName, { mcp, update }: Choices): Layer {
  const { root } = repository;
  const agent = AGENTS[name];
  const { settings, install, fromSubfolder, note } = agent;
  // Teammates' versions may differ, so hooks that work are changed only on request.
  const stays = !update && isOutdated(root, name);
  const edit =
    'plugin' in install
      ? pluginCopy(root, settings, install.plugin, update)
      : editing(root, settings, (text) => {
          const guarded = stays ? (text ?? '') : withGuard(text && withUpdatedHooks(text, name), name);
          return mcp && agent.mcp.file === settings ? withServer(guarded, agent.mcp, update) : guarded;
        });
  const tools = attempt(() => unguardedTools(textAt(root, settings) ?? '', agent, agent.tools.essential)).value ?? [];
  const passedBy = {
    message: `${settings} does not call the guard for ${listOf(tools)}.`,
    fix: 'Take the "matcher" out of its hook.',
  };
  const obstacles = [...agent.obstacles(readMachine(agent, repository))].map(({ message, fix }) => ({
    message: message.replaceAll(`${root}/`, ''),
    fix,
  }));
  return layer(
    guardLayerName(name),
    `${settings} calls it.`,
    edit,
    typeof fromSubfolder === 'object' && !stays ? localHooks(repository, name, fromSubfolder.local) : {},
    { faults: [...obstacles, ...(tools.length > 0 ? [passedBy] : [])] },
    { notes: note && edit.steps.length > 0 ? [note] : [] },
    {
      notes: stays
        ? ['The agents have the hooks of an older version. For the new ones, run: governance init --update']
        : [],
    },
  );
}

/** A team's linter and formatter have no say in a file that the next update replaces. */
const GENERATED = [
  '/* eslint-disable */',
  '/* eslint no-ternary: 2 -- ESLint reports a disable that has nothing to hide. */',
  '// biome-ignore-all lint: generated',
  '// biome-ignore-all format: generated',
  '// biome-ignore-all assist: generated',
  '// cspell:disable',
  '',
].join('\n');

function pluginCopy(root: string, file: string, source: string, update: boolean): Pick<Layer, 'steps' | 'faults'> {
  const steps = copying(root, file, GENERATED + packaged(source), update);
  return layer('', '', { steps }, steps.length > 0 ? ignoredByPrettier(root, file) : {});
}

/** The same hooks in the one file that the agent reads when it starts in a subfolder. That file is not committed. */
function localHooks(repository: Repository, name: AgentName, local: string): Partial<Layer> {
  const { root, commonDirectory } = repository;
  // The agent runs a command that both files have only once.
  const model = attempt(() => withUpdatedHooks(textAt(root, AGENTS[name].settings) ?? '', name)).value;
  const { steps, faults } = editing(root, relativeTo(root, `${firstRootOf(repository)}/${local}`), (text) =>
    withGuard(text, name, model),
  );
  const excluded = withLinesIn(root, relativeTo(root, `${commonDirectory}/info/exclude`), [`/${local}`]);
  return {
    steps: [...steps, ...(steps.length > 0 ? excluded.steps : [])].map((step) => ({ ...step, local: true })),
    faults,
  };
}
