export interface CheckOptions {
    /** The default is the remote's default branch, else local `main` or `master`. */
    base?: string;
    /** The default is the working tree. */
    head?: string;
    /** Judges the index instead of the working tree. */
    staged?: boolean;
    /** Audits everything at full severity, not only what the change touches. */
    all?: boolean;
    /** Also looks for collisions with the clone's other worktrees and recent branches. */
    branches?: boolean;
}
