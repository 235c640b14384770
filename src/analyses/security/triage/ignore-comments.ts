import type { Finding } from '../../../report/finding';
import { LineMap } from '../../../report/line-map';
import { stringSpans } from './string-spans';

const KEYWORD = 'pollux-ignore';
const OPENER =
  /(?<![\w/:])(?:\/{2,3}|#{1,3}|--|;{1,3}|%{1,2}|REM\b)|[/(]\*{1,2}|<[!%]--|\{[#-]|@\*|^[ \t]*(?:\*|'|::)/;
const DIRECTIVE = new RegExp(`(?:${OPENER.source})[ \\t]*${KEYWORD}(?![\\w-])(?<rest>.*)`, 'gm');
const CLOSER = /(?<!\*)\*{1,2}[/)@]|--%?>|[#-]\}/;
/** A colon inside a word belongs to a rule's id, as in `java:S2077`. */
const BEFORE_REASON = /^\s*:|:(?=\s|$)/;

export interface IgnoreComment {
  /** Rule ids and CWEs, in lower case. None means every finding. */
  targets: string[];
  reason: string;
}

/** The `pollux-ignore` comments of a file, by the line that they cover. */
export function ignoreComments(path: string, text: string): Map<number, IgnoreComment[]> {
  const byLine = new Map<number, IgnoreComment[]>();
  if (!text.includes(KEYWORD)) {
    return byLine;
  }
  const lines = new LineMap(text);
  const strings = stringSpans(path, text);
  for (const match of text.matchAll(DIRECTIVE)) {
    const at = match.index + match[0].indexOf(KEYWORD);
    if (strings.some(({ start, end }) => start <= at && at < end)) {
      continue;
    }
    const line = lines.lineAt(at);
    const [said = '', ...after] = (match.groups?.rest ?? '').split(CLOSER);
    const around = text.slice(lines.startOf(line), match.index) + after.join('');
    // JSX wraps its comments in braces.
    const covered = ['', '{}'].includes(around.replace(/\s/g, '')) ? line + 1 : line;
    byLine.set(covered, [...(byLine.get(covered) ?? []), parseComment(said)]);
  }
  return byLine;
}

function parseComment(said: string): IgnoreComment {
  const colon = BEFORE_REASON.exec(said);
  const targets = said.slice(0, colon?.index).toLowerCase();
  return {
    targets: targets.match(/[^\s,()[\]]+/g) ?? [],
    reason: colon ? said.slice(colon.index + colon[0].length).trim() : '',
  };
}

export function coversFinding({ targets }: IgnoreComment, { ruleId = '', cwe }: Finding): boolean {
  const rule = ruleId.toLowerCase();
  const names = (target: string): boolean =>
    rule === target ||
    rule.startsWith(`${target}/`) ||
    rule.endsWith(`/${target}`) ||
    Number(target.replace(/^cwe-?/, '')) === cwe;
  return targets.length === 0 || targets.some(names);
}
