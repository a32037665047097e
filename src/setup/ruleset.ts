import { TOOL_FOLDER } from '../policy/gate.ts';

/** The branch rules that make the gate binding, in the form that GitHub imports. */
export const RULESET_PATH = `${TOOL_FOLDER}/ruleset.json`;

/** `gh` fills in the braces from the clone's remote. PowerShell needs the quotes. */
export const IMPORT_RULESET = `An admin runs, from the repository's root: gh api "repos/{owner}/{repo}/rulesets" --method POST --input ${RULESET_PATH}`;
