import { execFileSync } from 'node:child_process';
import { fileURLToPath } from 'node:url';

const CLI = fileURLToPath(new URL('../dist/governance.cjs', import.meta.url));
const HOLDERS = 10;

/**
 * Has ten agents claim `count` files, directories and globs through the built command line, and returns them.
 * Nothing overlaps `src/measured.ts`. The holders fall silent, so a repository that is timed for longer than a minute
 * needs a larger `heartbeat.dead_after_ms` in its policy.
 */
export function seedClaims(directory, count, env = {}) {
  const shapes = [
    (n) => `src/${n}.ts`,
    (n) => `packages/${n}/**`,
    (n) => `docs/${n}/*.md`,
    (n) => `lib/${n % 97}/${n}`,
  ];
  const resources = Array.from({ length: count }, (_, n) => shapes[n % shapes.length](n));
  for (let holder = 0; holder < Math.min(HOLDERS, count); holder++) {
    const share = resources.filter((_, n) => n % HOLDERS === holder);
    execFileSync(process.execPath, [CLI, 'claim', ...share, '--agent', `holder-${holder}`], {
      cwd: directory,
      env: { ...process.env, ...env },
      stdio: ['ignore', 'ignore', 'inherit'],
    });
  }
  return resources;
}
