import { parseJson } from '../../base/json';

const SUMMARY_START = /"summary"\s*:\s*"/;
/** Up to the closing quote, or to an escape that is not yet whole. */
const STRING_BODY = /^(?:[^"\\]+|\\u[\da-f]{4}|\\[^u])*/i;

/** What a reply that is still arriving has said of its summary. */
export function summarySoFar(reply: string): string {
  const start = SUMMARY_START.exec(reply);
  if (!start) {
    return '';
  }
  const body = STRING_BODY.exec(reply.slice(start.index + start[0].length))?.[0] ?? '';
  const summary = parseJson(`"${body}"`);
  return typeof summary === 'string' ? summary : '';
}
