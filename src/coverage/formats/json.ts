import type * as z from 'zod';
import { FileFault } from '../../base/file-fault';

export function readJson<Report>(text: string, schema: z.ZodType<Report>): Report {
  const parsed = schema.safeParse(parse(text.trim()));
  if (!parsed.success) {
    const field = parsed.error.issues[0]?.path.findLast((key) => /^[a-z_]{1,24}$/i.test(String(key)));
    throw new FileFault(`it has a missing or impossible value${field ? ` in "${String(field)}"` : ''}`);
  }
  return parsed.data;
}

/** The parser's own message quotes the text, which is not masked. */
function parse(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch (error) {
    if (!(error instanceof SyntaxError)) {
      throw error;
    }
    const position = Number(/at position (\d+)/.exec(error.message)?.[1] ?? Number.NaN);
    if (position >= text.length || error.message.startsWith('Unexpected end')) {
      throw new FileFault('it is cut off');
    }
    throw new FileFault(`it is not valid JSON${position >= 0 ? ` (at character ${position + 1})` : ''}`);
  }
}
