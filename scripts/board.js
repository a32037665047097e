import fs from 'node:fs';
import { build } from 'rolldown';

/** In this order, since a later sheet overrides an earlier one. */
const STYLES = ['base', 'parts', 'page', 'sections', 'matrix', 'detail', 'prose'];

/** The board's script and styles, as constants for the code that writes the page. */
export async function boardAssets() {
  const { output } = await build({
    input: 'src/board/page/main.ts',
    // The page shares modules with the command, and uses none of their parts that need Node.
    external: ['node:path'],
    // The parser's build for browsers decodes character references with innerHTML, which the page's policy refuses.
    resolve: { conditionNames: ['worker', 'import'] },
    treeshake: { moduleSideEffects: 'no-external' },
    transform: { target: 'es2023' },
    output: { format: 'iife', minify: true, comments: false },
    write: false,
  });
  const style = STYLES.map((name) => fs.readFileSync(`src/board/page/styles/${name}.css`, 'utf8')).join('');
  return { BOARD_SCRIPT: JSON.stringify(output[0].code), BOARD_STYLE: JSON.stringify(style.replaceAll('\r', '')) };
}
