// What the gate should say, worked out from the manual alone. It shares no code with the product, and where the product
// must deduce what a reviewer was shown, the oracle wrote it down at the time.
import { POLICY, fileOf } from '../../support/samples.js';
import { PATHS, PROPOSALS, lineOf, readProposal } from './files.js';
import { EXECUTABLE, FILE, ancestors, firstParents } from './history.js';

const SHARED = [/(^|\/)AGENTS\.md$/, /^docs\/(roadmap|linked|imported)\.md$/, /^(\.claude\/rules|\.github|scripts)\//];
const SLUGS = Object.keys(PROPOSALS);

const isAuthorised = (proposal) => ['approved', 'in-progress'].includes(proposal?.status);
const isAccepted = (proposal) => isAuthorised(proposal) || proposal?.status === 'integrated';
const termsOf = (proposal) => proposal && `${proposal.wording}, needing [${proposal.needs}]`;

/** Each line of a file with its place, and with its count if it is a repeat. */
function placedLines(file) {
  const lines = [];
  let heading = 'the top';
  for (const line of file?.text.split('\n') ?? []) {
    if (line.startsWith('## ')) heading = line.slice(3);
    else if (line) lines.push(`"${line}" in ${heading}`);
  }
  return lines.map((line, index) => line + ' again'.repeat(lines.slice(0, index).filter((one) => one === line).length));
}

function fileEffects(path, before, after) {
  if (!after) return before ? [`deletes ${path}`] : [];
  const [was, is] = [placedLines(before), placedLines(after)];
  return [
    ...(before ? [] : [`creates ${path}`]),
    // A mode means nothing on a file that cannot be run.
    ...(path.endsWith('.sh') && (before?.mode ?? FILE) !== after.mode ? [`gives ${path} the mode ${after.mode}`] : []),
    ...was.filter((line) => !is.includes(line)).map((line) => `removes ${line}`),
    ...is.filter((line) => !was.includes(line)).map((line) => `adds ${line}`),
  ];
}

function proposalEffects(slug, before, after) {
  if (!isAccepted(after)) return isAuthorised(before) ? [`closes ${slug}`] : [];
  if (before?.status === 'integrated' && after.status === 'integrated') return [];
  return [
    ...(isAuthorised(before) ? [] : [`authorises ${slug}`]),
    ...(isAuthorised(before) && termsOf(before) === termsOf(after) ? [] : [`words ${slug} as ${termsOf(after)}`]),
    ...(after.status === 'integrated' ? [`integrates ${slug}`] : []),
  ];
}

/**
 * What a change does, as `{ path, what, governed, exactly }`. A reviewer who was shown the same `what` has seen it,
 * perhaps under an earlier file name. One who was shown the same `exactly` has seen it beyond dispute.
 */
export function effects(before, after) {
  const ofFiles = Object.values(PATHS).flatMap((paths) =>
    paths.flatMap((path) => {
      // A deletion or a rename is about the whole file, under both of its names.
      const detail = before[path] && after[path] ? '' : JSON.stringify(paths.map((one) => [before[one], after[one]]));
      return fileEffects(path, before[path], after[path]).map((what) => ({ path, what, detail }));
    }),
  );
  const ofProposals = SLUGS.flatMap((slug) => {
    const path = fileOf(slug);
    const found = proposalEffects(slug, readProposal(before, slug), readProposal(after, slug));
    return found.map((what) => ({ path, what, slug, detail: `${before[path]?.text} ${after[path]?.text}` }));
  });
  return [...ofFiles, ...ofProposals].map(({ path, what, slug, detail }) => {
    const governed = Boolean(slug) || SHARED.some((pattern) => pattern.test(path));
    return { path, what, governed, exactly: `${path} ${what} ${detail}` };
  });
}

/** The effects that make up one exact change. */
function effectsOf({ kind, name, part, path }, wording) {
  if (kind === 'delete') return [`deletes ${path}`];
  if (kind === 'chmod') return [`gives ${path} the mode ${EXECUTABLE}`];
  const line = (words) => `"${lineOf(name, part, words)}" in ${name} ${part}`;
  return [`adds ${line(wording)}`, ...(kind === 'replace' ? [`removes ${line('plain')}`] : [])];
}

function isMade(files, change, wording) {
  const file = files[change.path];
  if (change.kind === 'delete') return !file;
  if (change.kind === 'chmod') return file?.mode === EXECUTABLE;
  return placedLines(file).some((line) => `adds ${line}` === effectsOf(change, wording)[0]);
}

const isWhole = (files, slug, { wording }) => PROPOSALS[slug].every((change) => isMade(files, change, wording));

/** Whether the base has had the proposal's changes at any time since it accepted these terms. */
function hasLanded(base, slug, proposal) {
  for (const { files } of firstParents(base)) {
    const then = readProposal(files, slug);
    if (!isAccepted(then) || termsOf(then) !== termsOf(proposal)) return false;
    if (isWhole(files, slug, proposal)) return true;
  }
  return false;
}

/** Whether no commit of the base has so much as begun on the proposal. */
const isUntouched = (base, slug, { wording }) =>
  [...ancestors(base)].every(
    ({ files }) =>
      readProposal(files, slug)?.status !== 'integrated' &&
      PROPOSALS[slug].every((change) => !isMade(files, change, wording)),
  );

/** The effects that a proposal lets land with no review: `maybe` on some reading of the manual, `surely` on all. */
function excusedBy(slug, { base, files, landing }) {
  const [before, after] = [readProposal(base.files, slug), readProposal(files, slug)];
  const proposal = isAccepted(after) ? after : before;
  const authorisedHere = landing.some(({ what }) => what === `authorises ${slug}`);
  if (!(isAuthorised(before) || authorisedHere) || !isWhole(files, slug, proposal)) return { maybe: [], surely: [] };

  const edits = PROPOSALS[slug].flatMap((change) => effectsOf(change, proposal.wording));
  const closing = `integrates ${slug}`;
  const needed = proposal.needs.map((other) => {
    const dependency = readProposal(files, other);
    return [dependency?.status === 'integrated', Boolean(dependency) && isWhole(files, other, dependency)];
  });
  const repeats = !authorisedHere && hasLanded(base, slug, proposal);
  if (repeats || !needed.every((signs) => signs.some(Boolean))) return { maybe: [closing], surely: [] };

  const plain =
    edits.length > 0 &&
    isAccepted(after) &&
    isUntouched(base, slug, proposal) &&
    needed.flat().every(Boolean) &&
    edits.every((edit) => landing.some(({ what }) => what === edit));
  return { maybe: [...edits, closing], surely: plain ? [...edits, closing] : [] };
}

/** The approvals of a pull request that stand, and come from an account that may give one. */
function validApprovals({ reviews, author }, policy) {
  const latest = new Map(reviews.filter(({ state }) => state !== 'COMMENTED').map((one) => [one.login, one]));
  return [...latest.values()].filter(
    ({ login, state, retargeted }) =>
      state === 'APPROVED' &&
      !retargeted &&
      ![author, 'stranger'].includes(login) &&
      (policy !== 'leads' || login === 'reviewer'),
  );
}

function areEnough(approvals, path, policy) {
  const logins = new Set(approvals.map(({ login }) => login));
  const byPerson = [...logins].some((login) => login !== 'helper' && !login.endsWith('[bot]'));
  return logins.size >= (policy === 'quorum' ? 2 : 1) && (byPerson || (policy === 'agents' && path !== POLICY));
}

/** Whether an approval's file is to change just as it was shown, and nothing that was shown has been taken out. */
function isIntact(shown, now, path) {
  const has = (list) => (effect) => list.some(({ exactly }) => exactly === effect.exactly);
  return (
    shown.filter(({ governed }) => governed).every(has(now)) && now.filter((e) => e.path === path).every(has(shown))
  );
}

/**
 * Judges the `files` that merging gives on the commit `base`. `layers` are the pull requests that land, each with its
 * `author`, its `reviews` and what it `shows` now. Gives `{ expected, reason }`, where `expected` is one of:
 * - "fail": something would land that no valid reviewer saw
 * - "pass": all of it was seen just as it lands, or needs no review
 * - "either": it was seen, but not as it is now, or GitHub keeps no proof of it. A refusal is safe, and a pass is right.
 */
export function judge({ base, files, layers, policy }) {
  const landing = effects(base.files, files);
  const excuses = SLUGS.map((slug) => excusedBy(slug, { base, files, landing }));
  const without = (kind) => landing.filter((e) => e.governed && !excuses.some((one) => one[kind].includes(e.what)));
  const approvals = layers.flatMap((layer) =>
    validApprovals(layer, policy).map((approval) => ({ ...approval, now: layers.length > 1 ? layer.shows : landing })),
  );

  const unseen = without('maybe').find(({ path, what }) => {
    const witnesses = approvals.filter(({ shown }) => shown.some((effect) => effect.what === what));
    return !areEnough(witnesses, path, policy);
  });
  if (unseen) return { expected: 'fail', reason: `no valid reviewer saw that it ${unseen.what}` };

  const disputed = without('surely').find(({ path, exactly }) => {
    const witnesses = approvals.filter(
      ({ shown, now, unprovable }) =>
        !unprovable && isIntact(shown, now, path) && shown.some((effect) => effect.exactly === exactly),
    );
    return !areEnough(witnesses, path, policy);
  });
  if (disputed) return { expected: 'either', reason: `it ${disputed.what}` };
  const governed = landing.filter((effect) => effect.governed).map(({ what }) => what);
  return { expected: 'pass', reason: governed.length > 0 ? `it rightly ${governed[0]}` : 'nothing governed changes' };
}
