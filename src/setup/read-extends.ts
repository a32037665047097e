import { rules } from '../../rules/index.ts';
import { present } from '../core/collections.ts';
import type { Snapshot } from '../core/snapshot.ts';
import { readTexts } from '../git/parsed-files.ts';
import type { Repository } from '../git/repository.ts';
import { pinOf } from '../policy/extends/copy.ts';
import { sourceIn, sourceName } from '../policy/extends/source.ts';
import { COPY_PATH, POLICY_PATH } from '../policy/policy.ts';
import { filesOnDisk } from '../policy/read-policy.ts';
import { layer, type Layer } from './layer.ts';

/** The layer of a policy that extends another, and the files as they are once its step is taken. Only `update` fetches. */
export async function extendsLayers(
  repository: Repository,
  update: boolean,
): Promise<{ layers: Layer[]; files: Pick<Snapshot, 'entry'> }> {
  const files = filesOnDisk(repository);
  const entries = [POLICY_PATH, COPY_PATH].map((path) => files.entry(path));
  const textOf = await readTexts(repository, entries.filter(present));
  const [text = '', current] = entries.map((entry) => entry && (textOf(entry).value ?? ''));
  const { value: source, problem } = sourceIn(text);
  if (!source) {
    const unused = {
      message: `${COPY_PATH} is not read, since the policy has no "extends".`,
      fix: `Run: git rm ${COPY_PATH}`,
    };
    return { files, layers: current === undefined || problem ? [] : [layer('extends', '', { faults: [unused] })] };
  }
  const server = process.env.GITHUB_SERVER_URL ?? 'https://github.com';
  const copy = update
    ? await (await import('../policy/extends/read-source.ts')).newerCopy(text, current, { server }, rules)
    : undefined;
  const commit = pinOf(current ?? '')?.commit?.slice(0, 7);
  const summary = `${sourceName(source)} is pinned at ${commit ?? ''}. "governance init --update" looks for a newer one.`;
  // The policy's own layer says what is wrong with a copy.
  if (copy === undefined) return { files, layers: commit ? [layer('extends', summary)] : [] };
  const fresh = repository.contents.imagine(COPY_PATH, copy);
  return {
    files: { entry: (path) => (path === COPY_PATH ? fresh : files.entry(path)) },
    layers: [
      layer('extends', summary, {
        steps: [{ kind: 'write', path: COPY_PATH, text: copy, existed: current !== undefined, verbatim: true }],
      }),
    ],
  };
}
