import { LineMap } from '../../../base/line-map';
import { Regions } from '../../../code/syntax/regions';
import type { Finding } from '../../../report/finding';

const KEYWORD = 'pollux-ignore';
const BLOCK_OPENER = /[/(]\*{1,2}|<[!%]--|<%#|\{\{!--|\{[#-]|@\*|^[ \t]*\*/;
const LINE_OPENER = /(?<![\w/:])(?:\/{2,3}|#{1,3}|--|;{1,3}|%{1,2}|REM\b)|^[ \t]*(?:'|::|!)/;
const DIRECTIVE = new RegExp(
  `(?:(?<block>${BLOCK_OPENER.source})|${LINE_OPENER.source})[ \\t]*${KEYWORD}(?![\\w-])(?=(?<rest>.*))`,
  'gm',
);
const CLOSER = /(?<!\*)\*{1,2}[/)@]|--%?>|-?%>|--\}\}|[#-]\}/;
/** JSX, Go's templates and PHP wrap their comments. */
const WRAPPERS = ['', '{}', '{{}}', '<?php?>'];
/** A colon inside a word belongs to a rule's id, as in `java:S2077`. */
const BEFORE_REASON = /^\s*:|:(?=\s|$)/;
const TOOL_WORDS =
  /[\w@-]*(?:-ignore|-disable|-expect-error|nolint|nosec|nosem|noinspection)|[\w-]+:? ?(?:ignore|disable|skip)\b/;
const TOOL_COMMENT = new RegExp(
  `^\\s*(?:(?:\\/\\/|#|--|;|%|REM|'|!)+|(?:<\\?php )?[{<(/@][{*!%#/-]+)\\s*(?:${TOOL_WORDS.source})(?<rest>.*)`,
  'i',
);

export interface IgnoreComment {
  /** Rule ids and CWEs, in lower case. None means every finding. */
  targets: string[];
  reason: string;
}

/** The `pollux-ignore` comments of a file, by the lines that they cover. */
export function ignoreComments(path: string, text: string): Map<number, IgnoreComment[]> {
  const byLine = new Map<number, IgnoreComment[]>();
  if (!text.includes(KEYWORD)) {
    return byLine;
  }
  const lines = new LineMap(text);
  const regions = new Regions(path, text);
  for (const match of text.matchAll(DIRECTIVE)) {
    const at = match.index + match[0].indexOf(KEYWORD);
    if (regions.at(at).kind === 'string') {
      continue;
    }
    const line = lines.lineAt(at);
    const { block, rest = '' } = match.groups ?? {};
    const [said = '', ...after] = block ? rest.split(CLOSER) : [rest];
    const around = text.slice(lines.startOf(line), match.index) + after.join('');
    const isAlone = WRAPPERS.includes(around.replace(/\s/g, ''));
    const comment = parseComment(said);
    for (const covered of isAlone ? linesBelow(line, text, lines, regions) : [line]) {
      byLine.set(covered, [...(byLine.get(covered) ?? []), comment]);
    }
  }
  return byLine;
}

/** Whether a line is only a comment that tells a tool, this one or another, to pass over the code below. */
export function isToolComment(line: string): boolean {
  const rest = TOOL_COMMENT.exec(line)?.groups?.rest;
  return rest !== undefined && !/\*\/\s*\w/.test(rest);
}

/** The next line of code, with the lines that a string or a continuation joins to it: they can hold no comment. */
function linesBelow(comment: number, text: string, lines: LineMap, regions: Regions): number[] {
  const isJoined = (line: number): boolean =>
    line <= lines.lineCount && regions.above(lines.startOf(line)).kind !== 'code';
  let line = comment + 1;
  const covered = [line];
  while (isToolComment(text.slice(lines.startOf(line), lines.endOf(line)))) {
    line += 1;
    covered.push(line);
  }
  // A comment in a block of script is about one line of it.
  while (!isJoined(comment + 1) && isJoined(line + 1)) {
    line += 1;
    covered.push(line);
  }
  return covered;
}

function parseComment(said: string): IgnoreComment {
  const colon = BEFORE_REASON.exec(said);
  const targets = said.slice(0, colon?.index).toLowerCase();
  return {
    targets: targets.match(/[^\s,()[\]]+/g) ?? [],
    reason: colon ? said.slice(colon.index + colon[0].length).trim() : '',
  };
}

export function coversFinding(
  { targets }: IgnoreComment,
  { ruleId = '', cwe }: Pick<Finding, 'ruleId' | 'cwe'>,
): boolean {
  const rule = ruleId.toLowerCase();
  const names = (target: string): boolean =>
    rule === target ||
    rule.startsWith(`${target}/`) ||
    rule.endsWith(`/${target}`) ||
    Number(target.replace(/^cwe-?/, '')) === cwe;
  return targets.length === 0 || targets.some(names);
}
