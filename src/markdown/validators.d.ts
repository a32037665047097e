// `npm run bundle` compiles schemas/*.json into validators.js, so that no run pays for loading ajv.
import type { ValidateFunction } from 'ajv';

export const validatePolicy: ValidateFunction;
export const validateFrontmatter: ValidateFunction;
