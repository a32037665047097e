// "governance doctor" has Node.js load this while it tries a git hook. When the hook starts this tool, of whatever
// version, the probe records git's input and refuses, so that the team's own commands after it do not run.
const fs = require('node:fs');
const path = require('node:path');

const [, program = '', command, hook] = process.argv;

if (command === 'hook' && /^governance|^\.pnp\.cjs$/.test(path.basename(program))) {
  // The pre-commit framework passes the pushed ref on in a variable.
  const pushed = hook === 'pre-push' ? (process.env.PRE_COMMIT_REMOTE_BRANCH ?? fs.readFileSync(0)) : '';
  fs.writeFileSync(path.join(__dirname, 'reached'), pushed);
  process.exit(1);
}
