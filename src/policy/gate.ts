export const WORKFLOWS = '.github/workflows';
export const WORKFLOW_PREFIX = `${WORKFLOWS}/governance`;
/** What `init` copies into a repository: the Action's bundle, and the script that hooks start. */
export const TOOL_FOLDER = '.github/governance';

/** Whether a path has a name that `init` or the examples give this tool's workflows. */
export const hasWorkflowName = (path: string): boolean =>
  /^\.github\/workflows\/governance(-(reviewer|forks|deploy))?\.ya?ml$/i.test(path);

/** The Action may come from a repository of any name, so a workflow under this tool's name is told by what it does. */
export const runsAction = (file: string, text: string): boolean =>
  /^[^#\n]*uses:.*governance(-reviewer@|\/?["']?([ \t]+#|\s*$))/m.test(text) ||
  (file.startsWith(WORKFLOW_PREFIX) &&
    /statuses: *write/.test(text) &&
    /^[^#\n]*uses: *["']?(?!actions\/)[\w.]/m.test(text));

/** Other tools call their workflow governance.yml too, so that name alone proves nothing. */
export const isOwnWorkflow = (file: string, text: string): boolean =>
  runsAction(file, text) || (hasWorkflowName(file) && file.includes('-'));
