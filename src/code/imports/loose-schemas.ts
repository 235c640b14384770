import * as z from 'zod';
import { parseJsonc } from '../../platform/jsonc';

// A project's own files may be half typed, so a field of the wrong type counts as absent.

export const looseText = z.string().optional().catch(undefined);

export const looseTable = z.record(z.string(), z.unknown()).optional().catch(undefined);

/** A list of strings, or one string alone. */
export const looseTexts = z
  .unknown()
  .transform((value) => [value].flat().filter((item) => typeof item === 'string'))
  .optional();

/** Strict JSON, which most such files are, parses many times faster. */
export function readLooseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return parseJsonc(text).value;
  }
}
