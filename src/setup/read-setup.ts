import { rules } from '../../rules/index.ts';
import type { AgentName } from '../agents/index.ts';
import type { Repository } from '../git/repository.ts';
import { DEFAULT_POLICY, POLICY_PATH, type Policy } from '../policy/policy.ts';
import { policyIn, readPolicy, readPolicyProblems } from '../policy/read-policy.ts';
import { readGitHooks, type GitHooks } from './hooks/read-git-hooks.ts';
import { layer, type Layer } from './layer.ts';
import { agentLayers, agentsAround } from './read-agents.ts';
import { documentLayer, policyLayer, rulesetLayer } from './read-documents.ts';
import { extendsLayers } from './read-extends.ts';
import { launcherLayer } from './read-launcher.ts';
import { inStyle, readStyle } from './read-style.ts';
import { missingTriggers } from './read-triggers.ts';
import { workflowLayer } from './read-workflows.ts';

export interface SetupOptions {
  solo?: boolean;
  /** The workflow's `uses:`, as owner/repo@ref. */
  action?: string;
  /** The default is those that are found. */
  agents?: AgentName[];
  mcp?: boolean;
  /** Replaces the files that were copied from another version of this package, or of the policy that is extended. */
  update?: boolean;
}

export interface Setup {
  policy: Policy;
  agents: AgentName[];
  hooks: GitHooks;
  layers: Layer[];
}

/** Compares a repository with a complete set-up. It writes nothing. */
export async function readSetup(repository: Repository, options: SetupOptions = {}): Promise<Setup> {
  const { root } = repository;
  const { update = false, mcp = false, agents = agentsAround(root) } = options;
  const { layers: extending, files } = await extendsLayers(repository, update);
  const { policy = DEFAULT_POLICY, problems: broken } = await readPolicy(repository, policyIn(files), rules);
  const problems = await readPolicyProblems(repository, files, rules);
  const faults = problems.map(({ path: file, line, message, fix }) => ({
    message: `${file}:${line}: ${message}`,
    fix,
  }));
  // A starter would take the name that the misnamed policy is to get.
  const isMisnamed = faults.length > 0 && !files.entry(POLICY_PATH);
  const style = readStyle(root);
  const workflow = await workflowLayer(repository, options, style);
  const hooks = await readGitHooks(repository, update);
  const layers = [
    isMisnamed
      ? layer('policy', '', { faults })
      : { ...policyLayer(repository, policy, options, workflow.uses), faults },
    ...extending,
    // A policy that cannot be read may name another document.
    ...(broken || isMisnamed ? [] : [documentLayer(repository, policy)]),
    {
      ...workflow,
      faults: [...workflow.faults, ...(workflow.steps.length > 0 && update ? [] : missingTriggers(root, policy))],
    },
    rulesetLayer(repository, policy, options),
    await launcherLayer(repository, update),
    hooks.layer,
    ...agentLayers(repository, agents, { mcp, update }),
  ].map((one) => ({ ...one, steps: one.steps.map((step) => inStyle(root, step, style)) }));
  return { policy, agents, hooks, layers };
}
