import fs from 'node:fs';
import { fieldsOf, isText, listIn, textIn, type Fields } from '../../agents/fields.ts';
import { AGENTS } from '../../agents/index.ts';
import { normalize, shellWord } from '../../core/text.ts';
import { quietly, userHome } from '../../git/disk.ts';
import { absolute } from '../../git/location.ts';
import { noEffects, type Text, type ToolEffects, type Write } from '../tool-call.ts';
import { isPatch, patchWrites } from './patch.ts';
import { pathsWrittenBy, purposeOf } from './unknown-tools.ts';

const PATH_FIELDS = ['file_path', 'notebook_path', 'path', 'filePath', 'target_file'];

const isToolOf = (kind: 'shell' | 'files', tool: string): boolean =>
  Object.values(AGENTS).some(({ tools }) => tools[kind].some((name) => name.toLowerCase() === tool.toLowerCase()));

const writing = (writes: Write[]): ToolEffects => ({ ...noEffects(), writes });

/** What a tool call would do. Undefined if it is known to write, and does not say where in a way that is known. */
export async function effectsOf(
  tool: string | undefined,
  input: unknown,
  cwd: string,
): Promise<ToolEffects | undefined> {
  if (tool === undefined) return undefined;
  const fields = fieldsOf(input);
  const text = isText(input) ? input : textIn(fields, 'command', 'cmd', 'input', 'patch', 'patchText');
  const [isShell, isFileTool] = [isToolOf('shell', tool), isToolOf('files', tool)];
  const purpose = isShell
    ? 'runs'
    : isFileTool
      ? /^delete$/i.test(tool)
        ? 'removes'
        : 'writes'
      : purposeOf(tool, fields);
  if (purpose === 'runs') {
    const command = Array.isArray(fields.command) ? fields.command.filter(isText).map(shellWord).join(' ') : text;
    if (command === undefined) return undefined;
    const directory = textIn(fields, 'dir_path', 'directory', 'workdir', 'working_directory', 'cwd');
    return (await import('./shell/script.ts')).readCommand(tool, command, absolute(cwd, directory ?? '.'));
  }
  if (purpose === 'other' || fields.command === 'view') return noEffects();
  if (text !== undefined && isPatch(text)) return writing(patchWrites(text, cwd));
  const names = isFileTool ? [textIn(fields, ...PATH_FIELDS) ?? ''] : pathsWrittenBy(tool, fields);
  if (names.includes('')) return undefined;
  const files = names.map((name) => absolute(cwd, name.replace(/^~(?=\/)/, userHome)));
  const isFolder = (file: string): boolean => quietly(() => fs.lstatSync(file))?.isDirectory() ?? false;
  if (purpose === 'removes')
    return writing(files.map((file) => ({ file, onLink: true, tree: isFolder(file), result: () => null })));
  // Only a tool that is known, or plainly writes one whole file, says what it leaves there.
  const isPlain = files.length === 1 && purpose === 'writes';
  return writing(files.filter((file) => isFileTool || !isFolder(file)).map((file) => fileWrite(file, fields, isPlain)));
}

function fileWrite(file: string, fields: Fields, isPlain: boolean): Write {
  const content = textIn(fields, 'content', 'contents', 'file_text');
  if (content !== undefined && isPlain) return { file, result: () => content };
  const edits = Array.isArray(fields.edits) ? listIn(fields.edits).map(fieldsOf) : [fields];
  const words = (edit: Fields): unknown[] =>
    Object.entries(edit).map(([key, value]) => !PATH_FIELDS.includes(key) && value);
  return {
    file,
    result: (before) => edits.reduce(replaced, before),
    cell: fields.edit_mode === 'delete' ? undefined : textIn(fields, 'new_source'),
    hint: edits.flatMap(words).filter(isText).join('\n'),
  };
}

/** Some agents go on to match loosely, so text that is not found leaves the result open. */
function replaced(before: Text, edit: Fields): Text {
  const old = textIn(edit, 'old_string', 'old_str', 'oldString', 'oldText');
  const now = textIn(edit, 'new_string', 'new_str', 'newString', 'newText');
  if (before === undefined || old === undefined || now === undefined) return undefined;
  if (old === '') return before ? undefined : now;
  const [head = '', ...rest] = normalize(before ?? '').split(normalize(old));
  if (rest.length === 0) return undefined;
  const all =
    [edit.replace_all, edit.replaceAll, edit.allow_multiple].includes(true) || Number(edit.expected_replacements) > 1;
  return head + now + rest.join(all ? now : normalize(old));
}
