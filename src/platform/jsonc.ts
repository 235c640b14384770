import { type ParseError, parse, printParseErrorCode } from 'jsonc-parser';
import { LineMap } from '../base/line-map';

export interface ParsedJsonc {
  /** As much as could be read, even after an error. */
  value: unknown;
  /** The first fault and its line. */
  error?: string;
}

/** Reads JSON as people write it, with comments and trailing commas. */
export function parseJsonc(text: string): ParsedJsonc {
  const errors: ParseError[] = [];
  let value: unknown;
  try {
    value = parse(text, errors, { allowTrailingComma: true, allowEmptyContent: true });
  } catch (error) {
    if (error instanceof RangeError) {
      return { value: undefined, error: 'it is nested too deeply' };
    }
    throw error;
  }
  const [first] = errors;
  if (!first) {
    return { value };
  }
  const fault = printParseErrorCode(first.error)
    .replace(/(?<=[a-z])(?=[A-Z])/g, ' ')
    .toLowerCase();
  return { value, error: `${fault} on line ${new LineMap(text).lineAt(first.offset)}` };
}
