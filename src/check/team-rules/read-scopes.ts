import { lastSegment } from '../../core/paths.ts';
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
  // Of thousands of initiatives, only those whose folder has one of the names are looked at.
  const folders = intent.names.map((name) => `/${lastSegment(name)}/`);
  const candidates =
    folders.length > 0 ? files.list(root).filter(({ path }) => folders.some((folder) => path.includes(folder))) : [];
  const named = initiativesIn(candidates, root, files).filter((initiative) => intent.isNamed(initiative));
  return (await readProposals(repository, named)).filter(isProposal);
}
