import * as z from 'zod/mini';
import { once } from '../../core/collections.ts';
import { ONCE, listAll, unlessDenied, type GitHub } from './client.ts';
import type { Pull } from './pulls.ts';
import { USER } from './shapes.ts';

const JOB_ACCOUNT = 'github-actions[bot]';
const SUMMARY_MARKER = '<!-- governance-reviewer -->';
const ITEM_MARKER = /^<!-- governance-reviewer (\w+)( fixed)? -->/;

export interface InlineComment {
  /** The same on every run for the same finding or group, wherever its line is. */
  key: string;
  path: string;
  line: number;
  body: string;
}

const COMMENT = z.object({
  id: z.number(),
  user: USER,
  body: z._default(z.string(), ''),
  in_reply_to_id: z.nullish(z.number()),
});
export type Comment = z.infer<typeof COMMENT>;
export type KnownComments = Partial<Record<keyof Pull['comments'], Comment[]>>;

/** Links name commits, and a new commit alone is no reason to edit. */
const gist = (body: string): string =>
  body
    .replace(/\/blob\/[0-9a-f]{40,64}\//g, '')
    .replaceAll('\r', '')
    .trim();

/** Inside a closed comment, a suggestion could still be committed. */
const withoutSuggestion = (body: string): string => body.replace(/^```suggestion\r?$/m, '```');

/** Keeps the comments on one pull request in step with a report. Each method first reads what is there. */
export class Comments {
  readonly #github: GitHub;
  readonly #number: number;
  /** A list that is known is not asked for. It holds only until something has been posted. */
  readonly #known: KnownComments;
  /** The token's own account. The job's token and an app's get 403 from /user. */
  readonly #self = once(async () => (await unlessDenied(this.#github.api.rest.users.getAuthenticated()))?.data.login);
  readonly #app = once(async () => {
    const asked = this.#github.api.graphql<{ viewer: { login: string } }>('{ viewer { login } }');
    return (await unlessDenied(asked))?.viewer.login;
  });

  constructor(github: GitHub, { number }: Pull, known: KnownComments) {
    this.#github = github;
    this.#known = { ...known };
    this.#number = number;
  }

  /** Anybody can type our marker, so the author counts too. */
  async #ours(marked: readonly Comment[]): Promise<Comment[]> {
    const others = marked.filter(({ user }) => user?.login !== JOB_ACCOUNT);
    const self =
      others.length > 0
        ? ((await this.#self()) ?? (others.some(({ user }) => user?.type === 'Bot') ? await this.#app() : undefined))
        : undefined;
    return marked.filter(({ user }) => user && [JOB_ACCOUNT, self].includes(user.login));
  }

  async #list(kind: keyof Pull['comments']): Promise<Comment[]> {
    const known = this.#known[kind];
    this.#known[kind] = undefined;
    if (known) return known;
    const parent = kind === 'general' ? 'issues' : 'pulls';
    return listAll(this.#github, `GET /repos/{owner}/{repo}/${parent}/${this.#number}/comments`, {}, COMMENT);
  }

  /** Edits the one summary comment in place. It is created only if `create` is set. */
  async summarise(text: string, create: boolean): Promise<void> {
    const { api, repo } = this.#github;
    const issue = { ...repo, issue_number: this.#number };
    const all = await this.#list('general');
    const [existing] = await this.#ours(all.filter(({ body }) => body.startsWith(SUMMARY_MARKER)));
    const body = `${SUMMARY_MARKER}\n${text}`;
    if (existing && existing.body.trim() !== body.trim())
      await api.rest.issues.updateComment({ ...repo, comment_id: existing.id, body });
    if (!existing && create) await api.rest.issues.createComment({ ...issue, body, ...ONCE });
  }

  /**
   * Posts one review with the comments that are new, edits those that changed, and retires those whose key is no
   * longer among `current`. Nothing is deleted, so replies stay. Those for which `isUnsure` holds are left alone.
   */
  async review(
    commit: string,
    wanted: readonly InlineComment[],
    current: ReadonlyMap<string, string>,
    isUnsure: (key: string, body: string) => boolean,
  ): Promise<void> {
    const { api, repo } = this.#github;
    const pull = { ...repo, pull_number: this.#number };
    const all = await this.#list('inline');
    const existing = await this.#ours(
      all.filter(({ body, in_reply_to_id }) => !in_reply_to_id && ITEM_MARKER.test(body)),
    );
    const marked = (key: string, text: string): string => `<!-- governance-reviewer ${key} -->\n${text}`;
    const posted = new Set(existing.map(({ body }) => ITEM_MARKER.exec(body)?.[1]));
    const fresh = wanted.filter(({ key }) => !posted.has(key));
    if (fresh.length > 0) {
      const comments = fresh.map(({ key, path, line, body }) => ({
        path,
        line,
        side: 'RIGHT',
        body: marked(key, body),
      }));
      const body = 'Governance has comments on these lines. The summary comment has the verdict.';
      await api.rest.pulls.createReview({ ...pull, commit_id: commit, event: 'COMMENT', body, comments, ...ONCE });
    }
    for (const { id, body: old } of existing) {
      const [marker = '', key = '', retired] = ITEM_MARKER.exec(old) ?? [];
      const text = current.get(key);
      if (retired ? text === undefined : isUnsure(key, old)) continue;
      const body =
        text === undefined
          ? `<!-- governance-reviewer ${key} fixed -->\n✅ No longer reported.\n\n<details><summary>What it said</summary>\n${withoutSuggestion(old.slice(marker.length))}\n\n</details>`
          : marked(key, text);
      if (gist(body) !== gist(old)) await api.rest.pulls.updateReviewComment({ ...repo, comment_id: id, body });
    }
  }
}
