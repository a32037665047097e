import fs from 'node:fs';
import Module from 'node:module';
import path from 'node:path';
import vm from 'node:vm';

declare const CACHE_VERSION: string;

interface Compilable {
  exports: unknown;
  _compile: (this: Compilable, source: string, file: string) => unknown;
}

const KEPT_MS = 14 * 24 * 60 * 60 * 1000;
/** V8 compiles a function when it first runs, so the cache is renewed by one call in this many, and gains what that ran. */
const RENEWAL = 17;

/**
 * Keeps V8's compiled form of the next chunk that is loaded, and of those that it loads, in the user's cache folder, which saves a fifth of a guard call.
 * It does what `module.enableCompileCache` does from Node 22 on.
 */
export function useCodeCache(): void {
  const { XDG_CACHE_HOME, LOCALAPPDATA, HOME } = process.env;
  const base = XDG_CACHE_HOME || LOCALAPPDATA || (HOME && `${HOME}/.cache`);
  if (!base || !path.isAbsolute(base)) return;
  const folder = path.join(base, 'governance-reviewer');
  const require = Module.createRequire(__filename);
  const toSave = new Map<string, vm.Script>();
  const chunks = new Map<string, { exports: unknown }>();
  const run = (chunk: { exports: unknown }, source: string, file: string): void => {
    chunks.set(file, chunk);
    const kept = `${folder}/${CACHE_VERSION}-${process.version}-${path.basename(file)}`;
    const cachedData = read(kept);
    const script = new vm.Script(`(function(exports,require,module,__filename,__dirname){${source}\n})`, {
      filename: file,
      cachedData,
    });
    if (!cachedData || script.cachedDataRejected || process.pid % RENEWAL === 0) toSave.set(kept, script);
    // Chunks name each other exactly, so Node's search for a module is spared too.
    const requireHere = (name: string): unknown => {
      if (!name.startsWith('./')) return require(name);
      const other = path.dirname(file) + path.sep + name.slice(2);
      if (!chunks.has(other)) run({ exports: {} }, fs.readFileSync(other, 'utf8'), other);
      return chunks.get(other)?.exports;
    };
    (script.runInThisContext() as (...values: unknown[]) => void)(
      chunk.exports,
      requireHere,
      chunk,
      file,
      path.dirname(file),
    );
  };
  const prototype = Module.prototype as unknown as Compilable;
  const usual = prototype._compile;
  prototype._compile = function (source, file) {
    prototype._compile = usual;
    run(this, source, file);
  };
  process.on('exit', () => toSave.size > 0 && save(folder, toSave));
}

/** V8 would crash on damaged code, so a file holds it twice. Comparing the halves is faster than any checksum here. */
function read(file: string): Buffer | undefined {
  try {
    const both = fs.readFileSync(file);
    const code = both.subarray(0, both.length / 2);
    return code.equals(both.subarray(code.length)) ? code : undefined;
  } catch {
    return undefined;
  }
}

function save(folder: string, scripts: ReadonlyMap<string, vm.Script>): void {
  try {
    fs.mkdirSync(folder, { recursive: true, mode: 0o700 });
    for (const [file, script] of scripts) {
      const code = script.createCachedData();
      fs.writeFileSync(`${file}.${process.pid}`, Buffer.concat([code, code]));
      fs.renameSync(`${file}.${process.pid}`, file);
    }
    for (const file of fs.readdirSync(folder).map((name) => path.join(folder, name)))
      if (fs.statSync(file).mtimeMs < Date.now() - KEPT_MS) fs.rmSync(file);
  } catch {
    // Without the cache, the next call is only slower.
  }
}
