import * as z from 'zod/mini';
import { checked, listAll, type GitHub } from './client.ts';

const CHECKS = z.optional(z.array(z.object({ context: z.string() })));

const RULE = z.object({
  type: z.string(),
  parameters: z.optional(z.object({ required_status_checks: CHECKS })),
});

const BRANCH = z.object({
  protected: z.boolean(),
  protection: z.optional(
    z.object({
      enabled: z.optional(z.boolean()),
      required_status_checks: z.nullish(z.object({ contexts: z.optional(z.array(z.string())), checks: CHECKS })),
    }),
  ),
});

/**
 * Whether a ruleset or classic protection holds merges into a branch for the status. Undefined where that cannot be
 * read. A required workflow does not count: it does not run when an approval is dismissed.
 */
export async function isRequired(github: GitHub, branch: string, context: string): Promise<boolean | undefined> {
  const names = (checks: z.infer<typeof CHECKS>): boolean => checks?.some((one) => one.context === context) ?? false;
  try {
    const rules = await listAll(github, 'GET /repos/{owner}/{repo}/rules/branches/{branch}', { branch }, RULE);
    if (rules.some(({ parameters }) => names(parameters?.required_status_checks))) return true;
    const classic = checked(BRANCH, (await github.api.rest.repos.getBranch({ ...github.repo, branch })).data);
    if (classic.protected && !classic.protection) return undefined;
    const { contexts = [], checks } = classic.protection?.required_status_checks ?? {};
    return contexts.includes(context) || names(checks);
  } catch {
    return undefined;
  }
}
