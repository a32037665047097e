import { createHash } from 'node:crypto';
import type { BoardData } from './board-data.ts';

/** How every board starts, which tells it from a file that must not be replaced. */
export const BOARD_OPENING = '<!doctype html><!-- governance board -->';

const allowed = (source: string): string => `'sha256-${createHash('sha256').update(source).digest('base64')}'`;

/**
 * The page holds its data as JSON, and its script makes text nodes of that. Nothing from the repository is ever markup,
 * and the policy lets the page run its own script and load nothing.
 */
export function renderBoard(data: BoardData, { script, style }: { script: string; style: string }): string {
  const policy = [
    "default-src 'none'",
    `script-src ${allowed(script)}`,
    `style-src ${allowed(style)}`,
    'img-src data:',
    "base-uri 'none'",
    "form-action 'none'",
    "require-trusted-types-for 'script'",
  ];
  return `${BOARD_OPENING}
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="${policy.join('; ')}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>Governance board</title>
<link rel="icon" href="data:,">
<style>${style}</style>
</head>
<body>
<noscript>The board needs JavaScript. "governance review" prints the same state as text.</noscript>
<script type="application/json" id="data">${JSON.stringify(data).replaceAll('<', '\\u003c')}</script>
<script>${script}</script>
</body>
</html>
`;
}
