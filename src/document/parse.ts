import { attempt, type Problem } from '../core/problem.ts';
import { blocksOf, type Block } from '../markdown/blocks.ts';
import { splitFrontmatter } from '../markdown/frontmatter.ts';
import { parseMetadata } from '../markdown/metadata.ts';
import { validate } from '../markdown/schema.ts';
import { validateFrontmatter } from '../markdown/validators.js';
import { entriesOf, entryOf, textOf, type YamlEntry, type YamlNode } from '../markdown/yaml-node.ts';
import { MetricRows, rowFinder } from './agreement.ts';
import { readContracts } from './contracts.ts';
import { authoritiesOf, brokenRefs, namesOf, readAgent, readContract, readMetric, scalarsOf } from './declarations.ts';
import { SECTION_IDS, type GovernanceDocument, type SectionId } from './document.ts';
import { valuesOf } from './labels.ts';
import { mentionsIn } from './mentions.ts';
import { readMetrics } from './metrics.ts';
import { scopesIn } from './parse-scopes.ts';
import { findSections, hasContent, textsOf } from './sections.ts';
import { maturityIn, readSnapshot } from './snapshot.ts';
import { pattern } from './vocabulary.ts';

const AUTHORITY_LABEL = pattern(({ authorityLabel }) => authorityLabel);
const AUTHORITY_PROSE = pattern(({ authorityProse }) => authorityProse);
const OBSERVABILITY = pattern(({ observability }) => observability);

/** Reads a normalized GOVERNANCE.md. Broken frontmatter does not hide what the body lacks. */
export function parseDocument(text: string): GovernanceDocument {
  const { yaml, body, bodyLine } = attempt(() => splitFrontmatter(text)).value ?? { body: text, bodyLine: 1 };
  const { metadata, problems } = readFrontmatter(text);
  const blocks = blocksOf(body, bodyLine);
  const found = findSections(blocks);
  const blocksIn = (id: SectionId): Block[] => found[id]?.blocks ?? [];
  const textIn = (id: SectionId): string => blocksIn(id).flatMap(textsOf).join('\n');
  const declared = (key: string): YamlEntry[] => entriesOf(entryOf(metadata, key)?.value);

  const sections: GovernanceDocument['sections'] = {};
  for (const id of SECTION_IDS)
    if (found[id]) sections[id] = { line: found[id].line, filled: hasContent(found[id].blocks) };
  const namesIn = (key: string): string[] => declared(key).flatMap(namesOf);
  const authorities = declared('agents').flatMap(authoritiesOf);
  const own = mentionsIn(textIn('own'), [...namesIn('agents'), ...authorities.map(({ name }) => name)]);
  const contract = mentionsIn(textIn('contract'), namesIn('contracts'));
  const snapshot = readSnapshot(blocksIn('snapshot'));
  const sharpen = readMetrics(blocksIn('sharpen'));
  const measured = {
    rows: new MetricRows(sharpen.metrics),
    rowsNamed: rowFinder(sharpen, namesIn('metrics')),
    mentions: mentionsIn(textIn('sharpen'), namesIn('metrics')),
  };
  const agents = declared('agents').map((entry) => readAgent(entry, own));
  const prose = blocks.filter((block) => block.kind === 'line').filter(({ code }) => !code);
  return {
    inFormat: Object.keys(found).length >= 2 || /^["']?(agents|contracts|metrics)["']?\s*:/im.test(yaml?.source ?? ''),
    frontmatterProblems: problems,
    sections,
    maturity:
      Number(/^[1-4]$/.exec(textOf(entryOf(metadata, 'maturity')?.value) ?? '')?.[0]) ||
      (snapshot.maturity ?? maturityIn(blocks.slice(0, 8))),
    snapshot,
    own: {
      declaresAuthority:
        valuesOf(blocksIn('own'), AUTHORITY_LABEL).length > 0 ||
        AUTHORITY_PROSE.test(textIn('own')) ||
        agents.some((agent) => agent.authorities.some(({ shown }) => shown)),
    },
    contract: readContracts(blocksIn('contract')),
    layer: { observable: OBSERVABILITY.test(textIn('layer')) },
    sharpen,
    agents,
    contracts: declared('contracts').map((entry) => readContract(entry, contract)),
    metrics: declared('metrics').map((entry) => readMetric(entry, measured)),
    brokenRefs: [
      ...brokenRefs(scalarsOf(metadata), metadata),
      ...brokenRefs(prose, metadata).filter(({ name }) => /^(agents|contracts|metrics)\./.test(name)),
    ],
  };
}

function readFrontmatter(text: string): { metadata?: YamlNode; problems: Problem[] } {
  const { value, problem } = attempt(() => parseMetadata(text));
  if (problem) return { problems: [problem] };
  const { metadata } = value;
  const problems = metadata ? validate(metadata, validateFrontmatter).problems : [];
  const badGlobs = scopesIn(value).problems.filter(({ line }) => problems.every((known) => known.line !== line));
  return { metadata, problems: [...problems, ...badGlobs] };
}
