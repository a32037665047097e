// Plays steps on git and the fake GitHub. A step is a few words, and one that does not apply is passed over.
import fs from 'node:fs';
import { FakeGitHub } from '../../support/github.js';
import { tempDir } from '../../support/repo.js';
import { CHANGES, startingFiles } from './files.js';
import { History, contains, firstParents } from './history.js';
import { effects, judge } from './oracle.js';

const MERGE_OPTIONS = { ours: ['--strategy=ours'], mine: ['-Xours'], theirs: ['-Xtheirs'] };
const REVIEW_STATES = { approves: 'APPROVED', objects: 'CHANGES_REQUESTED', comments: 'COMMENTED' };

export class World {
  tips = {};
  /** The open pull requests by branch: `{ name, base, author, reviews, stacked, remote }`. `remote` is GitHub's. */
  pulls = {};

  constructor(policy) {
    this.policy = policy;
    this.history = new History(tempDir());
    this.github = new FakeGitHub(this.history.origin.dir);
    this.github.writers = new Set(['author', 'reviewer', 'second', 'helper', 'tool[bot]']);
    this.#move('main', this.history.commit(startingFiles(policy), [], 'Start'));
  }

  end() {
    this.github.stop();
    fs.rmSync(this.history.dir, { recursive: true });
  }

  #above(name) {
    return Object.values(this.pulls).filter(({ base }) => base === name);
  }

  #move(name, commit) {
    const before = this.tips[name];
    if (!commit || commit === before) return;
    this.tips[name] = commit;
    this.history.origin.write({ [`refs/heads/${name}`]: `${commit.id}\n` });
    // Noting a push starts git, so those before the first review are noted as one.
    if (this.github.reviews.length > 0) this.github.notePushes();
    if (this.pulls[name]) this.#publish(this.pulls[name]);
    // A review does not record its base, so once that is rewritten, GitHub cannot say what the reviewer was shown.
    if (before && !contains(commit, before))
      for (const review of this.#above(name).flatMap(({ reviews }) => reviews)) review.unprovable = true;
  }

  #publish(pull) {
    const { id } = this.tips[pull.name];
    pull.remote = this.github.openPull({ branch: pull.name, sha: id, base: pull.base, author: pull.author });
    this.history.origin.write({ [`refs/pull/${pull.remote.number}/head`]: `${id}\n` });
  }

  #commit(name, files, message, ...merged) {
    if (files) this.#move(name, this.history.commit(files, [this.tips[name], ...merged], message));
  }

  /** The pull request's "Files changed". With several merge bases, nothing says which one GitHub takes. */
  #show({ name, base }) {
    const [start, ...others] = this.history.mergeBases(this.tips[base], this.tips[name]);
    return { shown: effects(start.files, this.tips[name].files), unprovable: others.length > 0 };
  }

  #unstack() {
    for (const pull of Object.values(this.pulls)) {
      pull.stacked = false;
      delete pull.remote.stack;
    }
  }

  /** The pull requests that land when this one does, bottom first. */
  #layers(pull) {
    return pull.stacked && pull.base !== 'main' ? [...this.#layers(this.pulls[pull.base]), pull] : [pull];
  }

  /** The commit that landing a pull request on `tip` gives, if it brings anything and merges. */
  #landed(name, tip, method) {
    const head = this.tips[name];
    if (contains(tip, head)) return undefined;
    if (method === 'rebase') {
      const copy = this.history.rebase(head, tip);
      return copy === tip ? undefined : copy;
    }
    const files = this.history.merge(tip, head);
    const message = `Work (#${this.pulls[name].remote.number})`;
    return files && this.history.commit(files, method === 'merge' ? [tip, head] : [tip], message);
  }

  /** Steps on a branch, main included. */
  #branchSteps = {
    /** A force push that takes the last commit off, and leaves a harmless one in its place. */
    drops: (name) => {
      const [[parent], base] = [this.tips[name].parents, this.tips[this.pulls[name]?.base]];
      if (!parent || (base && contains(base, this.tips[name]))) return;
      const files = { ...parent.files };
      CHANGES.edit(files, 'code', 7, 'amended');
      this.#move(name, this.history.commit(files, [parent], 'Amended'));
    },
    reverts: (name, back = 0) => {
      const commit = firstParents(this.tips[name])[back];
      if (commit?.parents.length > 0) this.#commit(name, this.history.revert(this.tips[name], commit), 'Revert');
    },
  };

  #pullSteps = {
    merges: ({ name, base }, how, from = base) => {
      const [head, other] = [this.tips[name], this.tips[from]];
      if (!other || contains(head, other)) return;
      this.#commit(name, this.history.merge(head, other, ...(MERGE_OPTIONS[how] ?? [])), 'Merge', other);
    },
    rebases: ({ name, base }) => {
      if (contains(this.tips[name], this.tips[base])) return;
      this.#move(name, this.history.rebase(this.tips[name], this.tips[base]));
    },
    retargets: (pull, base) => {
      const isBelow = (name) => name === pull.name || (name in this.pulls && isBelow(this.pulls[name].base));
      if (base === pull.base || !this.tips[base] || isBelow(base)) return;
      this.#unstack();
      pull.base = base;
      this.github.retarget(pull.remote, base);
      for (const review of pull.reviews) review.retargeted = true;
    },
    stacks: (pull) => {
      const chain = ({ name, base }) => [...(base === 'main' ? [] : chain(this.pulls[base])), this.pulls[name]];
      if (pull.base === 'main') return;
      this.#unstack();
      for (const layer of chain(pull)) layer.stacked = true;
      this.github.stack(...chain(pull).map(({ remote }) => remote));
    },
    /** Lands whatever its status, as an administrator may. GitHub then retargets the pull requests above. */
    lands: ({ name, base, remote }, method) => {
      const before = this.tips[base];
      const landed = this.#landed(name, before, method);
      if (!landed) return;
      const commits = firstParents(landed).flatMap((commit) => (contains(before, commit) ? [] : commit.id));
      Object.assign(remote, { state: 'closed', merged_at: this.github.now(), merge_commit_sha: landed.id, commits });
      this.#move(base, landed);
      this.#unstack();
      delete this.pulls[name];
      delete this.tips[name];
      this.history.origin.write({ [`refs/heads/${name}`]: null });
      this.github.notePushes();
      for (const pull of this.#above(name)) {
        pull.base = base;
        this.github.retarget(pull.remote, base, { automatic: true });
      }
    },
    dismisses: ({ reviews }, login) => {
      const review = reviews.findLast((one) => one.login === login && one.state !== 'COMMENTED');
      if (!review || review.state === 'DISMISSED') return;
      review.state = 'DISMISSED';
      this.github.dismiss(review.remote);
    },
    /** Enough comments to put the next review on a second page. */
    chatters: ({ remote }) => {
      for (let count = 0; count < 100; count++) this.github.review(remote, 'stranger', 'COMMENTED', 'Nice.');
    },
  };

  #review(pull, login, state) {
    pull.reviews.push({ login, state, ...this.#show(pull), remote: this.github.review(pull.remote, login, state) });
  }

  #open(name, base, author = 'author') {
    if (!this.tips[base]) return;
    const files = { ...this.tips[base].files };
    CHANGES.edit(files, 'code', Object.keys(this.tips).length, `work of ${name}`);
    this.pulls[name] = { name, base, author, reviews: [] };
    this.#move(name, this.history.commit(files, [this.tips[base]], `Open ${name}`));
  }

  /** Such as "a opens main", "a edit agents 1 red", "main reverts", "reviewer approves a" or "a lands squash". */
  play(step) {
    const [name, verb, ...words] = step.split(' ');
    if (verb === 'opens') return this.#open(name, ...words);
    if (verb in REVIEW_STATES)
      return this.pulls[words[0]] && this.#review(this.pulls[words[0]], name, REVIEW_STATES[verb]);
    if (verb in this.#pullSteps) return this.pulls[name] && this.#pullSteps[verb](this.pulls[name], ...words);
    if (verb in this.#branchSteps) return this.tips[name] && this.#branchSteps[verb](name, ...words);
    if (!(verb in CHANGES)) throw new Error(`"${step}" is not a step`);
    if (!this.tips[name]) return;
    const files = { ...this.tips[name].files };
    CHANGES[verb](files, ...words);
    this.#commit(name, files, 'Work');
  }

  /** Puts those that can go there in main's merge queue. Gives its head, its event and the worst of their answers. */
  enqueue(names, method) {
    const answers = [];
    let [head, group] = [this.tips.main];
    for (const name of names.filter((one) => this.pulls[one]?.base === 'main')) {
      const { remote } = this.pulls[name];
      const landed = this.#landed(name, head, method);
      if (!landed) continue;
      answers.push(judge({ base: head, files: landed.files, layers: [this.pulls[name]], policy: this.policy }));
      const head_ref = `refs/heads/gh-readonly-queue/main/pr-${remote.number}-${head.id}`;
      this.history.origin.write({ [head_ref]: `${landed.id}\n` });
      group = { base_ref: 'refs/heads/main', base_sha: head.id, head_ref, head_sha: landed.id };
      head = landed;
    }
    const [answer] = ['fail', 'either', 'pass'].flatMap((worst) =>
      answers.filter(({ expected }) => expected === worst),
    );
    return { head, group, answer };
  }

  /** The oracle's answer for a pull request, or nothing if it cannot be merged. */
  expectation(name) {
    if (!this.pulls[name]) return undefined;
    const layers = this.#layers(this.pulls[name]);
    const [base, head] = [this.tips[layers[0].base], this.tips[name]];
    const files = !contains(base, head) && this.history.merge(base, head);
    if (!files) return undefined;
    const described = layers.map((layer) => ({ ...layer, shows: this.#show(layer).shown }));
    const answer = judge({ base, files, layers: described, policy: this.policy });
    if (answer.expected !== 'pass' || layers.length === 1) return answer;
    // GitHub merges a layer only on top of the one below, and once that passes. Until then a refusal costs nothing.
    const below = layers.at(-2).name;
    const isReady = contains(head, this.tips[below]) && this.expectation(below)?.expected === 'pass';
    return isReady ? answer : { ...answer, expected: 'either' };
  }
}
