import os from 'node:os';
import { fieldsOf, isText, textIn, type Fields } from '../../agents/fields.ts';
import { AGENTS } from '../../agents/index.ts';
import { normalize, shellWord } from '../../core/text.ts';
import { absolute } from '../../git/location.ts';
import type { ToolEffects, Text, Write } from '../tool-call.ts';
import { isPatch, patchWrites } from './patch.ts';

const isToolOf = (kind: 'shell' | 'files', tool: string): boolean =>
  Object.values(AGENTS).some(({ tools }) => tools[kind].some((name) => name.toLowerCase() === tool.toLowerCase()));

const NOTHING: ToolEffects = { writes: [], restricted: [] };

/** What a tool call would do. Undefined if it may write, and does not say where in a way that is known. */
export async function effectsOf(
  tool: string | undefined,
  input: unknown,
  cwd: string,
): Promise<ToolEffects | undefined> {
  if (tool === undefined) return undefined;
  const fields = fieldsOf(input);
  const text = typeof input === 'string' ? input : textIn(fields, 'command', 'cmd', 'input', 'patch');
  if (isToolOf('shell', tool)) {
    const command = Array.isArray(fields.command) ? fields.command.filter(isText).map(shellWord).join(' ') : text;
    if (command === undefined) return undefined;
    const directory = absolute(cwd, textIn(fields, 'dir_path', 'directory', 'workdir') ?? '.');
    return (await import('./shell/script.ts')).readScript(command, directory);
  }
  if (!isToolOf('files', tool) || fields.command === 'view') return NOTHING;
  if (text !== undefined && isPatch(text)) return { writes: patchWrites(text, cwd), restricted: [] };
  const name = textIn(fields, 'file_path', 'notebook_path', 'path', 'filePath');
  if (!name) return undefined;
  const file = absolute(
    cwd,
    name.replace(/^~(?=\/)/, () => os.homedir()),
  );
  return { writes: [fileWrite(file, fields)], restricted: [] };
}

function fileWrite(file: string, fields: Fields): Write {
  const content = textIn(fields, 'content', 'file_text');
  if (content !== undefined) return { file, result: () => content };
  const edits = Array.isArray(fields.edits) ? fields.edits.map(fieldsOf) : [fields];
  return {
    file,
    result: (before) => edits.reduce(replaced, before),
    hint: edits.flatMap((edit) => Object.values({ ...edit, file_path: 0, path: 0 }).filter(isText)).join('\n'),
  };
}

/** Some agents go on to match loosely, so text that is not found leaves the result open. */
function replaced(before: Text, edit: Fields): Text {
  const [old, now] = [textIn(edit, 'old_string', 'old_str'), textIn(edit, 'new_string', 'new_str')];
  if (before === undefined || old === undefined || now === undefined) return undefined;
  if (old === '') return before ? undefined : now;
  const [head = '', ...rest] = normalize(before ?? '').split(normalize(old));
  if (rest.length === 0) return undefined;
  const all = edit.replace_all === true || edit.allow_multiple === true || Number(edit.expected_replacements) > 1;
  return head + now + rest.join(all ? now : normalize(old));
}
