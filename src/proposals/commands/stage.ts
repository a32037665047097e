import { CannotRun } from '../../core/errors.ts';
import { repoPath } from '../../core/paths.ts';
import type { InitiativeReport } from '../../core/report.ts';
import { snapshotOf } from '../../core/snapshot.ts';
import { Cache } from '../../git/cache.ts';
import { Contents } from '../../git/contents.ts';
import { Git } from '../../git/git.ts';
import { DEFAULT_POLICY } from '../../policy/policy.ts';
import { initiativesIn, placesOf } from '../discover.ts';
import { stageOf } from '../lifecycle.ts';
import { readEvidence, readProposals } from '../read-initiatives.ts';

/** The part of an initiative's directory that lies below the initiatives directory. */
const OWN_PART = /(\/\.archive)?\/[^/]+(\/sub-initiatives(\/\.archive)?\/[^/]+)*$/;

/** The stage of an initiative whose files are given as texts, by their names in its directory. */
export async function stageOfTexts(typed: string, files: Readonly<Record<string, string>>): Promise<InitiativeReport> {
  const path = repoPath(typed) ?? '';
  const usual = placesOf(`${path}/`, DEFAULT_POLICY.initiatives).at(-1);
  // A team may keep its own initiatives in a folder such as specs/, which another format uses too.
  const isUsual = usual?.path === path && !(usual.format.isInUse && 'proposal.md' in files);
  const root = isUsual ? DEFAULT_POLICY.initiatives : path.replace(OWN_PART, '');
  const reader = { cache: new Cache(), contents: new Contents(new Git('.'), 'sha1') };
  // A directory is an initiative only by holding a file.
  const entries = Object.entries({ '.keep': '', ...files }).map(([name, text]) =>
    reader.contents.imagine(`${path}/${repoPath(name) ?? ''}`, text),
  );
  const snapshot = snapshotOf(entries);
  const found = initiativesIn(snapshot.list(path), root, snapshot).filter((one) => one.path === path);
  const initiatives = await readProposals(reader, found);
  const [evidence] = await readEvidence(reader, initiatives);
  if (evidence) return stageOf(evidence);
  throw new CannotRun(
    `"${typed}" is not the directory of an initiative.`,
    'Give its path from the root of the repository, such as docs/initiatives/search.',
  );
}
