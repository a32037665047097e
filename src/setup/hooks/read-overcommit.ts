import { fieldsOf } from '../../agents/fields.ts';
import { LAUNCHER } from '../../agents/launcher.ts';
import { attempt } from '../../core/problem.ts';
import { statOf } from '../../git/writes.ts';
import { dataOf } from '../../markdown/yaml-node.ts';
import { parseYaml } from '../../markdown/yaml.ts';
import { HOOKS, runsHook, type Hook } from '../hook-script.ts';
import type { Fault, Layer } from '../layer.ts';
import { textAt } from '../read-files.ts';

const SETTINGS = '.overcommit.yml';
const SECTIONS: Record<Hook, string> = { 'pre-commit': 'PreCommit', 'pre-push': 'PrePush' };

const isOvercommitHook = (text = ''): boolean => /^#.*\bOvercommit\b/m.test(text);

export const usesOvercommit = (root: string): boolean => statOf(root, SETTINGS) !== undefined;

/** Overcommit replaces its hooks whenever it is installed or upgraded. Its settings are signed, so a person edits them. */
export function overcommitPiece(root: string, folder: string): Partial<Layer> {
  const settings = attempt(() => ((node) => node && dataOf(node))(parseYaml(textAt(root, SETTINGS) ?? ''))).value;
  const faults = HOOKS.flatMap((hook): Fault[] => {
    const section = fieldsOf(settings)[SECTIONS[hook]];
    const calls = Object.values(fieldsOf(section))
      .map(fieldsOf)
      .some(({ enabled, command }) => String(enabled) === 'true' && runsHook([command].flat().join(' '), hook));
    if (calls && isOvercommitHook(textAt(root, `${folder}/${hook}`))) return [];
    if (calls) return [{ message: `Overcommit has not installed ${hook}.`, fix: 'Run: overcommit --install' }];
    const code = [
      '  Governance:',
      '    enabled: true',
      '    requires_files: false',
      `    command: [sh, ${LAUNCHER}, hook, ${hook}]`,
    ];
    return [
      {
        message: `Overcommit writes ${folder}/${hook} anew when it is installed or upgraded, so that was left alone.`,
        fix: `Add this to ${SETTINGS}${section ? `, under "${SECTIONS[hook]}:"` : ''}. Then run: overcommit --sign && overcommit --sign ${hook}`,
        code: section ? code : [`${SECTIONS[hook]}:`, ...code],
      },
    ];
  });
  return { faults };
}
