import type { Snapshot } from '../../core/snapshot.ts';
import type { AgentScopes } from '../../document/parse-scopes.ts';
import type { Comparison } from '../../git/comparison.ts';
import { readOneParsed, type Parser } from '../../git/parsed-files.ts';
import type { Repository } from '../../git/repository.ts';
import type { Policy } from '../../policy/policy.ts';
import { initiativesIn } from '../../proposals/discover.ts';
import { isProposal, type Proposal } from '../../proposals/proposal.ts';
import { readProposals } from '../../proposals/read-initiatives.ts';

const SCOPES: Parser<AgentScopes> = {
  kind: 'scopes',
  load: async () => (await import('../../document/parse-scopes.ts')).parseScopes,
};

/** What GOVERNANCE.md gives each agent. To limit anybody, pass the base's files. */
export async function readScopes(repository: Repository, files: Snapshot, { document }: Policy): Promise<AgentScopes> {
  const entry = files.entry(document);
  // A link leads to somebody else's page, and declares nothing.
  if (entry?.kind !== 'file') return { scopes: [], problems: [] };
  const { value, problem } = await readOneParsed(repository, SCOPES, entry);
  return value ?? { scopes: [], problems: [], unreadable: problem };
}

/** The proposals among some files that the change's branch or trailers name. */
export async function readNamedInitiatives(
  repository: Repository,
  comparison: Comparison,
  files: Snapshot,
  { initiatives: root }: Policy,
): Promise<Proposal[]> {
  if (!files.isDirectory(root)) return [];
  const intent = await comparison.intent();
  const named = initiativesIn(files.list(root), root, files).filter((initiative) => intent.isNamed(initiative));
  return (await readProposals(repository, named)).filter(isProposal);
}
