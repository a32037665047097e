import * as z from 'zod/mini';

/** A commit's id. It is passed to git, so nothing else may stand in its place. */
export const COMMIT = z.string().check(z.regex(/^[0-9a-f]{40}([0-9a-f]{24})?$/));

/** A time, read as milliseconds. */
export const TIME = z.pipe(z.pipe(z.string(), z.transform(Date.parse)), z.number());

/** Null for a deleted account. */
export const USER = z.nullable(z.object({ login: z.string(), type: z.optional(z.string()) }));

/** What GitHub gives as the commit of a branch that does not exist. */
export const isNoCommit = (commit: string): boolean => /^0*$/.test(commit);
