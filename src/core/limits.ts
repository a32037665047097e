export const MAX_BYTES = 1024 * 1024;
export const MAX_NESTING = 64;
export const MAX_ALIASES = 100;
/** Values in one YAML document once its aliases are expanded. */
export const MAX_YAML_VALUES = 100_000;
/** Characters in one target, its section included. */
export const MAX_TARGET_LENGTH = 4096;
/** Runs of `*` in one target. Matching time grows with their power. */
export const MAX_WILDCARDS = 4;
/** Lines, list markers and table cells of one document that reach the parser. Repeats and most prose do not. */
export const MAX_PARSED = 40_000;
/** The same, between two headings. Remark's time grows with the square of a list's or a table's length. */
export const MAX_PARSED_AT_ONCE = 10_000;
