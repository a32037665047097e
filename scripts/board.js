import esbuild from 'esbuild';

const build = (entry) =>
  esbuild.buildSync({ entryPoints: [entry], bundle: true, minify: true, target: 'es2023', write: false }).outputFiles[0]
    .text;

/** The board's script and styles, as constants for the code that writes the page. */
export const boardAssets = () => ({
  BOARD_SCRIPT: JSON.stringify(build('src/board/page/main.ts')),
  BOARD_STYLE: JSON.stringify(build('src/board/page/styles/index.css')),
});
