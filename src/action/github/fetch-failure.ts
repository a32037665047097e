import { CannotRun, messageOf } from '../../core/errors.ts';
import { clip } from '../../core/text.ts';

/** What git says, the cause where git's words hide it, and the fix. The first that matches holds. */
const CAUSES: { sign: RegExp; cause?: string; fix: string }[] = [
  {
    sign: /authentication failed|could not read username|error: 40[134]|repository .*not found/i,
    cause: 'GitHub did not let the token read this repository.',
    fix: 'Give the job the permission "contents: read", check the github-token input, and run the job again.',
  },
  {
    sign: /couldn't find remote ref|not our ref|unadvertised object/i,
    cause: 'GitHub no longer has a branch or commit that this run is about.',
    fix: 'If it was deleted or force-pushed, push to the pull request or change its base, which starts a new run.',
  },
  {
    sign: /certificate/i,
    fix: "Add the server's certificate authority to the runner's trusted ones, or set GIT_SSL_CAINFO to its file.",
  },
  {
    sign: /could not resolve|failed to connect|couldn't connect|connection refused/i,
    fix: "Check the runner's network and proxy settings, and run the job again.",
  },
  { sign: /no space left|quota exceeded/i, fix: "Free some space on the runner's disk, and run the job again." },
  {
    sign: /\.lock': file exists/i,
    fix: 'An earlier job on this runner has left that lock. Delete it, and run the job again.',
  },
  {
    sign: /permission denied(?! \()|insufficient permission|read-only file system/i,
    fix: 'Run this step as a user who may write to the .git folder of the checkout.',
  },
  {
    sign: /'origin' does not appear to be a git repository/i,
    cause: 'The checkout has no remote named origin.',
    fix: 'Make the checkout with actions/checkout.',
  },
];

/** Git reports over several lines, and a notice has only one. */
export const oneLine = (message: string): string => message.trim().replace(/\s*[\r\n]\s*/g, ' ');

/** Says why git could not read from GitHub. A server or proxy can repeat `secrets` in its answer. */
export function fetchFailure(error: unknown, secrets: readonly string[]): CannotRun {
  const said = oneLine(secrets.reduce((text, secret) => text.replaceAll(secret, '***'), messageOf(error)));
  const { cause, fix = 'Run the job again.' } = CAUSES.find(({ sign }) => sign.test(said)) ?? {};
  return new CannotRun([cause, clip(said, 600)].filter(Boolean).join(' '), fix);
}
