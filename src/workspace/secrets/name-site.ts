import type { FileContext } from './file-context';
import { capturedBy } from './rule';

export interface AssignedValue {
  start: number;
  value: string;
  /** False if the text may be no assignment at all. */
  isCertain: boolean;
}

/** A name in its text. */
export interface NameSite {
  text: string;
  name: string;
  /** The line up to the name, or the last part of a long one. */
  before: string;
  end: number;
  context: FileContext;
}

export const GAP = '[ \\t]{0,80}';

export function sticky(source: string, flags = ''): RegExp {
  return new RegExp(source, `yd${flags}`);
}

export function matchAt(pattern: RegExp, text: string, position: number): RegExpExecArray | null {
  pattern.lastIndex = position;
  return pattern.exec(text);
}

export function endOf(pattern: RegExp, text: string, position: number): number | undefined {
  return matchAt(pattern, text, position) ? pattern.lastIndex : undefined;
}

export function valueAt(
  pattern: RegExp,
  text: string,
  position: number | undefined,
): AssignedValue | undefined {
  const match = position === undefined ? null : matchAt(pattern, text, position);
  return match ? { ...capturedBy(match), isCertain: true } : undefined;
}

export function takesValueAfterSpace(before: string): boolean {
  return /^\s*(?:ENV|#define)\s+$|(?:^|\s)--$|\bmachine \S+ login \S+ $/.test(before);
}

export const SPACES = sticky('[ \\t]{1,80}');

export const REST_OF_LINE = sticky(
  String.raw`\S{1,4096}(?:[ \t]{1,8}(?![#;\\]|&&|\|\||\w+=)\S{1,256}){0,24}`,
);
