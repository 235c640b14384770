import type { Range } from '../report/finding';

/** What the user is looking at. Paths are relative to the root. Text is taken from the snapshot. */
export interface EditorContext {
  /** Most recently used first. */
  openFiles: readonly string[];
  active?: {
    file: string;
    cursor: { line: number; column: number };
    selection?: Range;
  };
}
