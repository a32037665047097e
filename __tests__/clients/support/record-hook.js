// A hook that only records its input, and gives the answer that the test has left for it.
// Usage: node record-hook.js FOLDER [EVENT]
import fs from 'node:fs';

const [folder, named] = process.argv.slice(2);
const payload = JSON.parse(fs.readFileSync(0, 'utf8'));
const event = named ?? payload.hook_event_name;

// OpenCode's plugin removes its usage file when OpenCode exits.
if (payload.client === 'opencode' && fs.existsSync(payload.transcript_path)) {
  const copy = `${folder}/${payload.transcript_path.replaceAll('/', '-')}`;
  fs.copyFileSync(payload.transcript_path, copy);
  payload.transcript_path = copy;
}
fs.appendFileSync(`${folder}/calls.jsonl`, `${JSON.stringify({ event, payload })}\n`);

if (fs.existsSync(`${folder}/${event}.json`)) {
  const { stdout = {}, stderr = '', status = 0 } = JSON.parse(fs.readFileSync(`${folder}/${event}.json`, 'utf8'));
  process.stdout.write(JSON.stringify(stdout));
  process.stderr.write(stderr);
  process.exitCode = status;
}
