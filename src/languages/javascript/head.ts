import { MAY_IMPORT } from './imports';

const IMPORT_ENDS = new RegExp(MAY_IMPORT.source, 'g');
/** A line that starts a new statement, or else is inside something that the cut leaves unfinished. */
const NEXT_STATEMENT = /\n(?=(?:export|const|let|var|function|class|interface|enum|namespace|describe)\b|@)/;

/**
 * The start of a script, up to a statement after which there can be no import. It stands for the whole script
 * only if it parses without errors. Undefined if there is no such place.
 */
export function javascriptHead(text: string): string | undefined {
  const last = [...text.matchAll(IMPORT_ENDS)].at(-1);
  if (!last) {
    return '';
  }
  const length = text.slice(last.index).search(NEXT_STATEMENT);
  if (length < 0) {
    return undefined;
  }
  const head = text.slice(0, last.index + length + 1);
  // The parser could take the start of an unfinished comment for a regular expression.
  const opened = head.lastIndexOf('/*');
  return opened < 0 || head.includes('*/', opened + 2) ? head : undefined;
}
