import { textOfFile } from './disk.ts';

/** The checked-out branch, without starting git. Undefined if HEAD is detached, or names ".invalid" as with reftable. */
export const branchInHead = (gitDirectory: string): string | undefined =>
  /^ref: refs\/heads\/([^.].*)/.exec(textOfFile(`${gitDirectory}/HEAD`) ?? '')?.[1];
