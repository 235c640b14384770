import type { Settings } from '../../config/settings';
import type { Endpoint } from '../../report/details/endpoints';
import type { Finding } from '../../report/finding';

/** A check by the rules alone: no model and no report. */
export interface LiveRequest {
  root: string;
  settings: Settings;
  /** False in Restricted Mode: git is not started. */
  trusted: boolean;
  /** Unsaved text by relative path. */
  buffers: ReadonlyMap<string, string>;
  /** The files that the user wants findings for. */
  files: readonly string[];
  /**
   * True while typing: only `files` are read again, from `buffers`, and everything else is as the last full
   * check knew it. False after a save or on opening, when other files and callers are refreshed too.
   */
  whileTyping: boolean;
  signal?: AbortSignal;
}

export interface LiveResult {
  /** Every rule finding that lies in one of `files` or whose trace passes through one. Dismissed ones are marked. */
  findings: Finding[];
  /** Those of `files` that have syntax errors right now. What is known about them should be kept as it is. */
  broken: string[];
  /** Those of `files` in which the rules are quiet, such as tests. */
  quiet: string[];
  /** Those that `files` declare or handle. Missing while typing, when they are not mapped again. */
  endpoints?: Endpoint[];
}
