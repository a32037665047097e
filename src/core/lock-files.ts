import { lastSegment } from './paths.ts';

const LOCK_FILE =
  /\.lock(b|file)?$|[.-]lock\.(json|ya?ml|hcl|toml)$|^(npm-shrinkwrap\.json|go(\.work)?\.sum|Package\.resolved|pylock\.(.+\.)?toml)$/;

/** Whether a package manager writes the file, judged by its name. */
export const isLockFile = (file: string): boolean => LOCK_FILE.test(lastSegment(file));
