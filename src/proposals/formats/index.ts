import { kiro } from './kiro.ts';
import { native } from './native/index.ts';
import { openspec } from './openspec/index.ts';
import { speckit } from './speckit.ts';

/** A file belongs to the first format that has a place for it. */
export const FORMATS = [native, openspec, kiro, speckit];
