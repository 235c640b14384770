// Within a function the engine keeps one way for each kind of data, so only the text shows where a second one joins.
import type { TraceStep } from '../../../report/finding';

/** A file's lines without comments, and those of them that the team has accepted. */
export interface MarkedCode {
  lines: readonly string[];
  isMarked: (line: number) => boolean;
}

const STRING = /(?:\b[a-z]{1,2}|[$@]+)?(["'`])(?:(?!\1)[^\\]|\\.)*\1/gi;
const FILLED_IN = /(?<=[{$])[a-z_][\w.]*/gi;
const HAS_PLACES = /^(?:r?fr?["']|[$@]*\$[$@]*"|`)|[$#]\{|^".*\$[a-z_]/i;
const JOINS = /\+|%|\s\.\s|\.=|<<|\b(?:format|sprintf|concat|join)\s*\(/i;
/** With its fields, and not the name of a call or of an argument. */
const VALUE = /(?<![\w.])[a-z_]\w*(?![\w.]*\s*(?:\(|:?=(?!=))|\w)/gi;
const KEYWORD = /^(?:const|let|var|val|return|await|new|if|else|as|in|true|false|null|nil|None|True|False)$/;
const TARGET = /^[^=("'`]*?([a-z_]\w*)\s*[:+.]?=(?!=)/i;
const FUNCTION_START = /\b(?:def|func|function|fun|public|private|protected|static)\b.*\(|=>\s*\{\s*$/;

/** Whether other data may enter the value after the step at `from`, on a line that is not marked. */
export function otherDataJoins(
  steps: readonly TraceStep[],
  from: number,
  codeOf: (file: string) => MarkedCode,
): boolean {
  const statementAt = ({ file, line, endLine }: TraceStep): string =>
    codeOf(file)
      .lines.slice(line - 1, endLine)
      .join(' ');
  const holderAt = (step: TraceStep): string | undefined =>
    /^Assigned to \$?(\w+)$/.exec(step.message)?.[1] ?? TARGET.exec(statementAt(step))?.[1];
  return steps.slice(from, -1).some((step, offset) => {
    const [next = step, holder] = [steps[from + offset + 1], holderAt(step)];
    const isWritten =
      holder !== undefined && isWrittenElsewhere(holder, [step, next], steps, codeOf(step.file));
    const others = joinedIn(statementAt(next)).filter((name) => name !== holder);
    // Without a holder, one of the values is the one that came this way.
    const isMixed = new Set(others).size > Number(holder === undefined);
    return isWritten || (isMixed && !codeOf(next.file).isMarked(next.line));
  });
}

function isWrittenElsewhere(
  holder: string,
  [step, next]: [TraceStep, TraceStep],
  steps: readonly TraceStep[],
  { lines, isMarked }: MarkedCode,
): boolean {
  const indentOf = (line: number): number => lines[line - 1]?.search(/\S/) ?? 0;
  const write = new RegExp(
    String.raw`(?<![\w.])${holder}\s*(?:[:+.%]?=(?![=>])|<<|\.(?:append|extend|push|add|write)\w*\()(.*)`,
    'i',
  );
  const start = lines.findLastIndex(
    (text, index) =>
      index < step.line && indentOf(index + 1) < indentOf(step.line) && FUNCTION_START.test(text),
  );
  const isHere = next.file === step.file && next.line >= step.line;
  const own = lines[step.line - 1] ?? '';
  // A plain assignment that always runs leaves nothing of what came before.
  const replaces =
    isHere &&
    indentOf(step.line) <= indentOf(next.line) &&
    new RegExp(String.raw`\b${holder}\s*:?=`).test(own) &&
    !valuesIn(write.exec(own)?.[1] ?? '').includes(holder);
  const first = replaces ? step.line : start + 2;
  return lines.slice(first - 1, isHere ? next.line - 1 : step.line).some((text, offset) => {
    const line = first + offset;
    const isOnWay = steps.some((other) => other.file === step.file && other.line === line);
    const written = write.exec(text)?.[1];
    const isConstant =
      written === undefined ||
      (!/^\s*\(?\s*$/.test(written) &&
        valuesIn(written).every((name) => name === holder) &&
        !/\w\(/.test(withoutText(written)));
    return !isConstant && !isOnWay && !isMarked(line);
  });
}

/** The values of which a statement builds text. Those after it, such as a query's parameters, are none. */
function joinedIn(statement: string): string[] {
  const code = withoutText(statement.replace(TARGET, ''));
  const hasCall = /\b(?:format|sprintf|concat|join)\s*\(|%\s*\(/i.test(code);
  return (hasCall ? [code] : code.split(',')).filter((part) => JOINS.test(part)).flatMap(valuesIn);
}

function valuesIn(code: string): string[] {
  return (withoutText(code).match(VALUE) ?? []).filter((name) => !KEYWORD.test(name));
}

/** What a string fills in stays, as a sum. */
function withoutText(code: string): string {
  return code.replace(STRING, (text) =>
    ['0', ...((HAS_PLACES.test(text) && text.match(FILLED_IN)) || [])].join('+'),
  );
}
