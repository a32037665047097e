/** A JSON object that a coding agent wrote, in which nothing can be relied on. */
export type Fields = Partial<Record<string, unknown>>;

export const fieldsOf = (value: unknown): Fields => (typeof value === 'object' && value !== null ? value : {});

export const isText = (value: unknown): value is string => typeof value === 'string';

/** The first of some fields that holds text. The agents have different names for the same things. */
export const textIn = (fields: Fields, ...names: string[]): string | undefined =>
  names.map((name) => fields[name]).find(isText);

export const listIn = (value: unknown): unknown[] => (Array.isArray(value) ? value : []);
