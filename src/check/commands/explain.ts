import fs from 'node:fs';
import path from 'node:path';
import { rules } from '../../../rules/index.ts';
import { CannotRun } from '../../core/errors.ts';
import { nearest } from '../../core/nearest.ts';
import type { Severity } from '../../core/report.ts';
import { packageRoot } from '../../git/package-root.ts';

export interface RuleHelp {
  id: string;
  severity: Severity;
  summary: string;
}

export const listRules = (): RuleHelp[] => rules.map(({ id, severity, summary }) => ({ id, severity, summary }));

/** A rule with its page, in Markdown. */
export function explainRule(name: string): RuleHelp & { help: string } {
  const rule = listRules().find(({ id }) => id === name.toLowerCase());
  if (!rule) {
    throw new CannotRun(
      `There is no rule "${name}".`,
      `The nearest is "${
        nearest(
          name,
          rules.map(({ id }) => id),
        ) ?? ''
      }". "governance explain" lists them all.`,
    );
  }
  return { ...rule, help: fs.readFileSync(path.join(packageRoot(), 'rules', rule.id, 'README.md'), 'utf8') };
}
