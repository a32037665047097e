/** Work that is on its way to the base: a worktree, a branch or a pull request. */
export interface Change {
    /** The ref as typed, a branch, "#12", or the folder of a worktree that is on no branch. No two are the same. */
    name: string;
    /** Its newest commit. Uncommitted files come on top of it. */
    commit: string;
    /** The folder in which it is checked out. */
    worktree?: string;
    /** The names that it goes by, here and on remotes: "search", "origin/search". */
    branches?: string[];
    pullRequest?: number;
    approved?: boolean;
    /** When it began, in seconds since 1970. The default is the date of its first commit. */
    started?: number;
}
/** A numbered file or folder that is added under a number which another has too. */
export interface TakenNumber {
    /** As written: "0042". */
    number: string;
    path: string;
    takenBy: string;
    /** A number to take instead, after all that the folder is known to hold. */
    free: string;
}
export interface ChangeReport extends Change {
    started: number;
    /** How many files it has not committed. */
    uncommitted: number;
    conflictsWithBase: string[];
    numbersTakenOnBase: TakenNumber[];
    /** The changes whose commits it holds. */
    contains: string[];
    /** The rivals that land before it, and that it must then be brought up to date with. */
    updateAfter: string[];
}
/** What one change has where the two collide. */
export interface Lines {
    /** In that change's own head. If it has removed the lines, this is the one that follows them. */
    line: number;
    count: number;
    /** The first few, each cut to a readable length. */
    text: string[];
}
export type Both<T> = [T, T];
export type FileAction = 'edits' | 'adds' | 'deletes' | 'moves' | 'touches';
/** One file that two changes cannot both have their way with. Each pair is in the order of `between`. */
export interface CollidingFile {
    path: string;
    /** It is a lock file, a changelog or generated, so its conflict takes no thought. */
    routine: boolean;
    /** What each does to it, and its path in each one's own head. */
    sides: Both<{
        action: FileAction;
        path: string;
    }>;
    /** The first few places. There are none where whole files collide, as binary or deleted ones do. */
    places: Both<Lines>[];
}
export interface Collision {
    between: Both<string>;
    kind: 'conflict' | 'number';
    /** For a number, the entry of each of the two. */
    paths: string[];
    /** The one that should land first. */
    first: string;
    /** Set if git can merge both as long as this one lands first. */
    cleanIfFirst?: string;
    /** All its files are routine. */
    routine: boolean;
    /** Those that are not routine come first. */
    files: CollidingFile[];
    numbers: TakenNumber[];
}
/** Something that could not be compared. */
export interface Notice {
    message: string;
    fix: string;
}
export interface CollisionReport {
    version: 1;
    base: string;
    changes: ChangeReport[];
    collisions: Collision[];
    /** Every change: first those that land with no rebase, and last those that must catch up with the base. */
    order: string[];
    /** Those that were asked for and are left out, because the base has all their work. */
    landed: string[];
    notices: Notice[];
}
export declare const behindBase: (change: ChangeReport) => boolean;
export declare const swapSides: (file: CollidingFile) => CollidingFile;
/** The same collision, with the side of `name` first in every pair. */
export declare function seenFrom(name: string, collision: Collision): Collision;
