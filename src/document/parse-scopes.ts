import { attempt, type Problem } from '../core/problem.ts';
import { plainSpaces } from '../core/text.ts';
import { parseMetadata } from '../markdown/metadata.ts';
import { entriesOf, entryOf } from '../markdown/yaml-node.ts';
import { globsOf, valuesOf, type Parsing } from '../policy/rules/parse-values.ts';

/** The files that GOVERNANCE.md gives an agent. */
export interface AgentScope {
  name: string;
  /** Its key, and its `login`. */
  names: string[];
  paths: string[];
  line: number;
}

export interface AgentScopes {
  scopes: AgentScope[];
  problems: Problem[];
  /** Set if the frontmatter seems to give paths, and cannot be read. */
  unreadable?: Problem;
}

/** The agents to which a GOVERNANCE.md gives `paths`. A glob that cannot be read gives nothing. */
export function parseScopes(text: string): AgentScopes {
  const { value, problem } = attempt(() => parseMetadata(text));
  if (problem) return { scopes: [], problems: [], unreadable: /\bpaths["']?\s*:/.test(text) ? problem : undefined };
  return scopesIn(value);
}

export function scopesIn({ yaml, metadata }: ReturnType<typeof parseMetadata>): AgentScopes {
  const parsing: Parsing = { source: plainSpaces(yaml?.source ?? ''), problems: [], doubts: [] };
  const scopes = entriesOf(entryOf(metadata, 'agents')?.value).flatMap(({ key: name, value: agent }) => {
    const [paths, login] = [entryOf(agent, 'paths'), entryOf(agent, 'login')];
    if (!paths) return [];
    const isNone = paths.value.kind === 'list' && paths.value.items.length === 0;
    const logins = login ? valuesOf(login, 'triage-bot', parsing, 'names').map((one) => one.text) : [];
    return {
      name,
      names: [name, ...logins],
      paths: isNone ? [] : globsOf(paths, "['support/**']", parsing),
      line: paths.line,
    };
  });
  return { scopes, problems: [...parsing.problems, ...parsing.doubts] };
}
