import path from 'node:path';

/** Where this package is installed. The code runs from `dist/`, or from a folder of chunks below it. */
export function packageRoot(): string {
  const here = import.meta.dirname;
  return here.slice(0, here.lastIndexOf(`${path.sep}dist`));
}
