import path from 'node:path';
import manifest from '../../package.json' with { type: 'json' };
import { LAUNCHER } from '../agents/launcher.ts';
import { withSlashes } from '../git/location.ts';
import { packageRoot } from '../git/package-root.ts';
import type { Repository } from '../git/repository.ts';
import { statOf } from '../git/writes.ts';
import { TOOL_FOLDER } from '../policy/gate.ts';
import { layer, type Layer, type SetupStep } from './layer.ts';
import { copying, packaged, relativeTo, textAt, withLinesIn } from './read-files.ts';

/** A shell cannot run a script that was checked out with Windows line ends. GitHub folds generated files in a review. */
const ATTRIBUTES = ['* text eol=lf', '*.minified linguist-generated -diff', '*.txt linguist-generated'];

export async function launcherLayer(repository: Repository, update: boolean): Promise<Layer> {
  const { root } = repository;
  const attributes = `${TOOL_FOLDER}/.gitattributes`;
  return layer(
    'launcher',
    `${LAUNCHER} finds the installed command.`,
    { steps: [...copying(root, LAUNCHER, packaged('hooks/run'), update), ...(await recording(repository, update))] },
    update || !statOf(root, attributes) ? withLinesIn(root, attributes, ATTRIBUTES) : {},
  );
}

/** Under Yarn's Plug'n'Play the command lies in an archive, so the launcher needs Yarn's loader instead. */
function runningCommand(): string {
  if (!process.versions.pnp) return path.join(packageRoot(), manifest.bin.governance);
  return process.getBuiltinModule('node:module').createRequire(`${packageRoot()}/`).resolve('pnpapi');
}

/** Tells the launcher where the command is, unless it finds that in `node_modules`. */
async function recording({ root, git, stateDirectory }: Repository, update: boolean): Promise<SetupStep[]> {
  if (statOf(root, `node_modules/${manifest.name}`)) return [];
  const file = relativeTo(root, path.join(stateDirectory, 'command'));
  const [recorded, running] = [textAt(root, file)?.trim(), withSlashes(runningCommand())];
  const known = recorded ?? (await git.ask(['config', 'governance.cli']));
  if (recorded === running || (!update && known && statOf('', known))) return [];
  const step = {
    kind: 'write',
    path: file,
    text: `${running}\n`,
    existed: recorded !== undefined,
    local: true,
  } as const;
  // With no record the launcher may well find the command, on the PATH or in another folder's packages.
  if (!known) return [{ ...step, optional: true }];
  return [{ ...step, lack: `The command is no longer at ${known}, where this clone looks for it.` }];
}
