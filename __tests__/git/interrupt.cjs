// Preloaded into a command to stop it just before its nth change of the disk, outside the cache.
// With INTERRUPT_RUN, that shell command runs at that point. Otherwise the process is killed.
const { execSync } = require('node:child_process');
const fs = require('node:fs');

const { INTERRUPT_AT, INTERRUPT_ON = '', INTERRUPT_RUN } = process.env;
let count = 0;
for (const verb of ['mkdir', 'rmdir', 'rm', 'unlink', 'rename', 'copyFile', 'symlink', 'writeFile', 'chmod']) {
  const real = fs[`${verb}Sync`];
  fs[`${verb}Sync`] = (...args) => {
    const call = `${verb} ${args[0]}`;
    if (!call.includes('/governance/cache') && new RegExp(INTERRUPT_ON).test(call) && ++count === +INTERRUPT_AT) {
      if (INTERRUPT_RUN) execSync(INTERRUPT_RUN);
      else process.kill(process.pid, 'SIGKILL');
    }
    return real(...args);
  };
}
