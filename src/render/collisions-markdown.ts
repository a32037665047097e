export const collisionsMarkdown = (r: unknown): string => '';
