import type { Source } from '../reading/source';

/** A name in its text. */
export interface NameSite {
  source: Source;
  name: string;
  start: number;
  end: number;
  /** The line up to the name, or the last part of a long one. */
  before: string;
}

/** In code: the name stands in a comment or within a string, where a bare word can be a value. */
export function isInText({ before }: NameSite): boolean {
  return /\/\/|(?:^|\s)(?:#|-- |<!--|\/\*)|^\s*[*%!]/.test(before) || before.split(/["'`]/).length % 2 === 0;
}

/** The name is that of a command-line flag. */
export function isFlag({ before }: NameSite): boolean {
  return /(?:^|[\s"'[])--?$/.test(before);
}
