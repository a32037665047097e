import type { SignedCommit } from '../git/messages.ts';
import type { Marks } from './agent.ts';
import { KNOWN_MARKS } from './known-marks.ts';

interface Account {
  login: string;
  bot: boolean;
}

/** All that can tell who made a change. */
export interface Signs {
  /** The pull request's author, or who pushed. Null for a deleted account, and absent away from GitHub. */
  account?: Account | null;
  /** The way by which an agent is calling. */
  via?: 'guard' | 'mcp';
  /** The environment of a hook or command on the machine where the work is done. */
  env?: Partial<Record<string, string>>;
  branch?: string;
  commits?: readonly SignedCommit[];
}

/** Who made a change. Only the account is proof: anybody can leave a mark, so a mark may restrict and never grants. */
export interface Authorship {
  account?: (Account & { agent: boolean }) | null;
  /** The first sign of an agent besides the account, in words. */
  mark?: string;
  /** The names that agents go by in it: `GOVERNANCE_AGENT`, and the agents among the commits' authors. */
  names: string[];
}

const isBot = (name: string): boolean => /\[bot\]$/i.test(name);

const bareName = (name: string): string => name.replace(/^@|\[bot\]$/gi, '').toLowerCase();

/** An app's account is its name with `[bot]` behind it, and a policy may use either. */
export const sameActor = (a: string, b: string): boolean => bareName(a) === bareName(b);

/** `agents` is the policy's list. */
export const isAgentName = (name: string, agents: readonly string[]): boolean =>
  isBot(name) || agents.some((agent) => sameActor(agent, name));

export function authorshipOf(signs: Signs, agents: readonly string[], known = KNOWN_MARKS): Authorship {
  const { account, env, commits = [] } = signs;
  const declared = env?.GOVERNANCE_AGENT?.trim();
  const authors = agentAuthors(commits, agents);
  return {
    account: account && { ...account, agent: account.bot || isAgentName(account.login, agents) },
    mark:
      (declared ? `GOVERNANCE_AGENT is ${declared}` : undefined) ??
      markIn(signs, known) ??
      (authors[0] && `${authors[0]} is the author of a commit`),
    names: [...new Set([...(declared ? [declared] : []), ...authors])],
  };
}

/** A bot that adds one commit to a person's work, as a formatter does, does not make that an agent's. */
function agentAuthors(commits: readonly SignedCommit[], agents: readonly string[]): string[] {
  const logins = commits.filter(({ merge }) => !merge).map(({ author }) => loginOf(author));
  return logins.every(isBot) ? logins : logins.filter((login) => agents.some((agent) => sameActor(agent, login)));
}

const loginOf = ({ name, email }: SignedCommit['author']): string =>
  /^(?:\d+\+)?([^@]+)@users\.noreply\.github\.com$/i.exec(email)?.[1] ?? name;

function markIn({ via, env = {}, branch = '', commits = [] }: Signs, known: readonly Marks[]): string | undefined {
  if (via) return `it comes through ${via === 'guard' ? 'the guard' : 'MCP'}`;
  for (const commit of commits) {
    const agent = known.find(marksCommit(commit));
    if (agent) return `commit ${commit.id.slice(0, 7)} has the mark of ${agent.name}`;
  }
  for (const { name, branches = [], variables = [] } of known) {
    if (branches.some((start) => branch.startsWith(start)))
      return `the branch ${branch} is named as ${name} names them`;
    const variable = variables.find((one) => !/^(0|false|)$/i.test(env[one] ?? ''));
    if (variable) return `${variable} is set, as it is under ${name}`;
  }
  return undefined;
}

function marksCommit({ author, message }: SignedCommit): (marks: Marks) => boolean {
  // A squash leaves trailers indented or in the middle, and some agents put an emoji before their line.
  const lines = message.split('\n').map((line) => line.replace(/^\W+/, '').toLowerCase());
  const coAuthors = lines.flatMap((line) => {
    const [, name, email = ''] = /^co-authored-by:([^<]*)<?([^>]*)/.exec(line) ?? [];
    return name === undefined ? [] : { name: name.trim(), email: email.trim() };
  });
  const people = [{ name: author.name.toLowerCase(), email: author.email.toLowerCase() }, ...coAuthors];
  const some = (marks: readonly string[] = [], test: (mark: string) => boolean): boolean =>
    marks.some((mark) => test(mark.toLowerCase()));
  return (marks) =>
    some(marks.emails, (mark) =>
      people.some(({ email }) => (mark.endsWith('@') ? email.startsWith(mark) : email === mark)),
    ) ||
    some(marks.authors, (mark) => people.some(({ name }) => name.endsWith(mark))) ||
    some(marks.lines, (mark) => lines.some((line) => line.startsWith(mark)));
}
