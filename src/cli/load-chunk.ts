/** Names the exact code of all chunks. V8 itself checks no more than the length of the source. */
declare const CHUNKS_VERSION: string;

// Unlike an import, this costs nothing at the start.
const fs = process.getBuiltinModule('node:fs');
const path = process.getBuiltinModule('node:path');
const { Script } = process.getBuiltinModule('node:vm');

const KEPT_MS = 14 * 24 * 60 * 60 * 1000;
/**
 * V8 compiles a function when it first runs, and the cache gains what a run has used when that run renews it. The first
 * few runs of each command do, and after those one run in so many.
 */
const [FIRST_RUNS, RENEWAL] = [2, 37];

interface Compiled {
  /** The command of each first run that has renewed it. */
  commands: string[];
  code: Buffer;
}

/**
 * Loads a chunk of the bundle, and those that it needs, with V8's compiled form of each kept in the user's cache
 * folder. That saves a third of a short command. It is what `module.enableCompileCache` does from Node 22 on.
 */
export function loadChunk(name: string, command: string): unknown {
  const { XDG_CACHE_HOME, LOCALAPPDATA, HOME } = process.env;
  const base = XDG_CACHE_HOME || LOCALAPPDATA || (HOME && `${HOME}/.cache`);
  const folder = base && path.isAbsolute(base) ? `${base}/governance-reviewer` : undefined;
  const chunks = `${__dirname}${path.sep}chunks`;
  const modules = new Map<string, { exports: unknown }>();
  const toSave = new Map<string, () => Compiled>();
  const load = (id: string): unknown => {
    // eslint-disable-next-line @typescript-eslint/no-require-imports -- libsql, which is native, is not in the bundle.
    if (!id.startsWith('./')) return process.getBuiltinModule(id) ?? require(id);
    const known = modules.get(id);
    if (known) return known.exports;
    const loaded = { exports: {} };
    modules.set(id, loaded);
    const filename = `${chunks}${path.sep}${id.slice(2)}`;
    // The guard has the least time, so it does not load what other commands have compiled.
    const kept = folder && `${folder}/${CHUNKS_VERSION}-${process.version}-${name}-${id.slice(2)}`;
    const { commands = [], code } = (kept && read(kept)) || {};
    const source = `(function(exports,require,module,__filename,__dirname){${fs.readFileSync(filename, 'utf8')}\n})`;
    const script = new Script(source, { filename, cachedData: code });
    const isEarly = commands.filter((other) => other === command).length < FIRST_RUNS;
    if (kept && (isEarly || script.cachedDataRejected || process.pid % RENEWAL === 0))
      toSave.set(kept, () => ({
        commands: isEarly ? [...commands, command] : commands,
        code: script.createCachedData(),
      }));
    (script.runInThisContext() as (...values: unknown[]) => void)(loaded.exports, load, loaded, filename, chunks);
    return loaded.exports;
  };
  process.on('exit', () => folder && toSave.size > 0 && save(folder, toSave));
  return load(`./${name}.cjs`);
}

/** A file has a line of commands, and then the code twice: V8 would crash on damage, and no checksum is found as fast. */
function read(file: string): Compiled | undefined {
  try {
    const bytes = fs.readFileSync(file);
    const start = bytes.indexOf('\n') + 1;
    const code = bytes.subarray(start, (start + bytes.length) / 2);
    const commands = bytes.toString('latin1', 0, start - 1).split(' ');
    return code.equals(bytes.subarray(start + code.length)) ? { commands, code } : undefined;
  } catch {
    return undefined;
  }
}

function save(folder: string, files: ReadonlyMap<string, () => Compiled>): void {
  try {
    fs.mkdirSync(folder, { recursive: true, mode: 0o700 });
    fs.accessSync(folder, fs.constants.W_OK);
    for (const [file, compile] of files) {
      const { commands, code } = compile();
      fs.writeFileSync(`${file}.${process.pid}`, Buffer.concat([Buffer.from(`${commands.join(' ')}\n`), code, code]));
      fs.renameSync(`${file}.${process.pid}`, file);
    }
    for (const file of fs.readdirSync(folder).map((name) => path.join(folder, name)))
      if (fs.statSync(file).mtimeMs < Date.now() - KEPT_MS) fs.rmSync(file);
  } catch {
    // Without the cache, the next run is only slower.
  }
}
