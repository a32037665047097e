// What Codex writes to its user's config.toml when a person trusts a folder, and reviews its hooks under /hooks.
import { hash } from 'node:crypto';
import fs from 'node:fs';

const snakeCase = (name) => name.replace(/\B[A-Z]/g, '_$&').toLowerCase();

/** Codex hashes each hook with its defaults filled in, as JSON with sorted keys. */
function reviewsOf(file, hooks) {
  return Object.entries(hooks).flatMap(([event, groups]) =>
    groups.flatMap(({ matcher, hooks: handlers }, group) =>
      handlers.map((given, index) => {
        const handler = { async: false, timeout: event === 'SessionEnd' ? 1 : 600, ...given };
        const sorted = Object.fromEntries(
          Object.keys(handler)
            .sort()
            .map((key) => [key, handler[key]]),
        );
        const identity = JSON.stringify({ event_name: snakeCase(event), hooks: [sorted], matcher });
        const key = `${file}:${snakeCase(event)}:${group}:${index}`;
        return `[hooks.state.${JSON.stringify(key)}]\ntrusted_hash = "sha256:${hash('sha256', identity)}"\n`;
      }),
    ),
  );
}

/** `hooks` are the user's own. */
export function codexTrust({ home, hooks, trusted, reviewed }) {
  const files = reviewed.map((folder) => `${folder}/.codex/hooks.json`).filter((file) => fs.existsSync(file));
  return [
    ...trusted.map((folder) => `[projects.${JSON.stringify(folder)}]\ntrust_level = "trusted"\n`),
    ...reviewsOf(`${home}/.codex/hooks.json`, hooks),
    ...files.flatMap((file) => reviewsOf(file, JSON.parse(fs.readFileSync(file, 'utf8')).hooks)),
  ].join('');
}
