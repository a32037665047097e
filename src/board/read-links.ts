import path from 'node:path';
import { remoteName } from '../coordination/store/identity.ts';
import type { Report } from '../core/report.ts';
import type { Repository } from '../git/repository.ts';
import type { Links } from '../render/board-data.ts';

/** Other hosts lay out their addresses in other ways, and a host's name over SSH may be an alias. */
const ON_GITHUB = /^(github\.com|[\w-]+\.ghe\.com)\/[\w.-]+\/[\w.-]+$/;

async function readGitHub({ git }: Repository, head: string | undefined, report: Report): Promise<Links['github']> {
  const name = remoteName((await git.ask(['remote', 'get-url', 'origin'])) ?? '') ?? '';
  if (!ON_GITHUB.test(name)) return undefined;
  const pushed = (...filter: string[]): Promise<string | undefined> =>
    git.ask(['for-each-ref', '--format=%(objectname)', ...filter, 'refs/remotes/origin']);
  const [tips, holder] = await Promise.all([pushed(), head && pushed('--count=1', '--contains', head)]);
  const sources = new Set(report.proposals.map(({ source }) => source?.commit));
  const commits = (tips ?? '').split('\n').filter((tip) => sources.has(tip));
  return { url: `https://${name}`, commits: head && holder ? [head, ...commits] : commits };
}

/** How the page in `file` reaches the repository's files. */
export async function readLinks(
  repository: Repository,
  file: string,
  head: string | undefined,
  report: Report,
): Promise<Links> {
  const way = path.relative(path.dirname(file), repository.root);
  const segments = way.split(path.sep).filter(Boolean).map(encodeURIComponent);
  return {
    // On Windows, no relative path leads to another drive.
    worktree: path.isAbsolute(way) ? undefined : ['.', ...segments, ''].join('/'),
    github: await readGitHub(repository, head, report),
  };
}
