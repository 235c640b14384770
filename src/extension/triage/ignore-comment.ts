import { coversFinding, ignoreComments, isToolComment } from '../../analyses/security/triage/ignore-comments';
import { LineMap } from '../../base/line-map';
import type { Place } from '../../code/syntax/lexer-modes';
import { Regions } from '../../code/syntax/regions';
import type { Finding } from '../../report/finding';

/** An imported rule's id is any text, and one with a line break would add code to the file. */
const PLAIN_ID = /^(?!.*--)[\w@./:+-]+$/;
/** A shebang, a declaration or front matter. */
const MUST_COME_FIRST = /^(?:#!|<\?|---)/;

export type Ignorable = Pick<Finding, 'line' | 'ruleId' | 'cwe'>;

export interface Insertion {
  offset: number;
  text: string;
}

interface Subject {
  file: string;
  text: string;
  finding: Ignorable;
  /** The file's open findings. None on another line may be silenced along with this one. */
  others?: readonly Ignorable[];
}

/** A comment that silences this kind of finding and leaves the code's meaning alone, if the file has room for one. */
export function ignoreComment(subject: Subject, reason: string): Insertion | undefined {
  const { file, text, finding, others = [] } = subject;
  const insertion = placeComment(subject, `pollux-ignore${targetOf(finding)}: ${reason}`);
  if (!insertion) {
    return undefined;
  }
  const edited = text.slice(0, insertion.offset) + insertion.text + text.slice(insertion.offset);
  const comments = ignoreComments(file, edited);
  const firstMoved = insertion.text.endsWith('\n') ? new LineMap(text).lineAt(insertion.offset) : Infinity;
  const isSilenced = (one: Ignorable): boolean =>
    comments.get(one.line + Number(one.line >= firstMoved))?.some((each) => coversFinding(each, one)) ??
    false;
  const hitsOthers = others.some((other) => other.line !== finding.line && isSilenced(other));
  return isSilenced(finding) && !hitsOthers ? insertion : undefined;
}

function targetOf({ ruleId = '', cwe }: Ignorable): string {
  if (PLAIN_ID.test(ruleId)) {
    return ` ${ruleId}`;
  }
  return cwe === undefined ? '' : ` cwe-${cwe}`;
}

/** Above the line; else within it; else above the string or the continued line that it is a part of. */
function placeComment({ file, text, finding }: Subject, words: string): Insertion | undefined {
  const lines = new LineMap(text);
  const regions = new Regions(file, text);
  const textOf = (line: number): string => text.slice(lines.startOf(line), lines.endOf(line));
  const placeAbove = (line: number): Place => regions.above(lines.startOf(line));
  const hasRoomAbove = (line: number): boolean =>
    line === 1 ? !MUST_COME_FIRST.test(text) : placeAbove(line).kind === 'code';

  let { line } = finding;
  if (!hasRoomAbove(line)) {
    const gap = regions.startingIn(lines.startOf(line) + 1, lines.endOf(line)).find((one) => one.takesInline);
    if (gap) {
      const comment = written({ open: '/*', close: '*/' }, words);
      return { offset: gap.start, text: text[gap.start - 1] === '{' ? `${comment} ` : ` ${comment}` };
    }
  }
  while (line > 0 && !hasRoomAbove(line)) {
    line -= 1;
  }
  // Other tools need their comment right above the code.
  while (line > 1 && isToolComment(textOf(line - 1)) && hasRoomAbove(line - 1)) {
    line -= 1;
  }
  const { comment } = placeAbove(line);
  if (line === 0 || !comment) {
    return undefined;
  }
  const indent = comment.isFlush ? '' : (/^[ \t]*/.exec(textOf(line))?.[0] ?? '');
  return { offset: lines.startOf(line), text: `${indent}${written(comment, words)}\n` };
}

/** Nothing in the reason may end the comment or its script, or continue it on the next line. */
function written({ open, close }: NonNullable<Place['comment']>, words: string): string {
  const plain = words.replaceAll('\\', '/').replace(/\?(?=>)|<(?=\/)/g, '$& ');
  return close === undefined
    ? `${open} ${plain}`
    : `${open} ${plain.replaceAll('"', "'").replace(/[*%#-](?=[/>)@}-])|\((?=\*)/g, '$& ')} ${close}`;
}
