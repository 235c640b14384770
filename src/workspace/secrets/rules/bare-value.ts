import {
  type Candidate,
  candidates,
  endOf,
  GAP,
  QUOTED,
  type Span,
  spanAt,
  sticky,
} from '../reading/literals';
import { settingAt } from '../reading/settings';
import { looksLikePassword, looksMadeUp, looksRandom } from '../values';
import { isFlag, isInText, type NameSite } from './name-site';

const SEPARATOR = sticky(String.raw`["'*\x60]{0,2}${GAP}(?:[:?]?=|:)(?![=:>])(?:\*\*(?= ))?${GAP}`);
const WORD = sticky(String.raw`[^\s"'\x60<>\\]{1,4096}`);
const PARAMETER = sticky(String.raw`[^\s"'\x60<>\\;&]{1,4096}`);
const CELL = sticky(String.raw`[^\s"'\x60<>\\,;]{1,512}`);
const NEXT_WORD = sticky(String.raw`[ \t]{1,80}(?:\\\n${GAP})?|["']?\n${GAP}- `);
const NEXT_LINE = sticky(String.raw`\n{1,2}${GAP}([^\s=:]{1,200}={0,2})(?=\n|$)`);
/** What stands between a name and its value in a sentence, a directive or a row. */
const LINK = sticky(
  String.raw`[*\x60"']{0,2}(?: (?:for|of|on) (?:\S{1,40} ){0,2}?\S{1,40}?(?=:| is | was ))?(?:(?: (?:is|was|to|now|set|be|will|changed|password|string|0|->)){1,3}:? |: |[ \t]{1,80}(?:\| {1,80})?|[,;])(?:\*\*)?`,
);
const STARTS_LINE =
  /^\s*(?:(?:[-#;]|export|ENV|ARG|set|SET|readonly|local|declare(?: -\w+)?)\s*)?["']?$|^\/\/\S+:$/;
/** Far enough to find where a variable was declared, and near enough to keep the search linear. */
const DECLARATION_REACH = 2000;

/** A value without quotes, as configuration files, commands and sentences have them. */
export function bareValues(site: NameSite): Candidate[] {
  const { source, name, before, end } = site;
  const { text, context } = source;
  const position = endOf(SEPARATOR, text, end);
  if (position === undefined) {
    return context.syntax !== 'code' || isInText(site) ? valueAfterSpace(site) : [];
  }
  // The name is a variable's in a template, or a part of a longer name such as `arn:aws:…:secret:name`.
  if (/\$\{$|:\w*:$/.test(before) && text.slice(end, position) === ':') {
    return [];
  }
  if (context.syntax === 'code' || !STARTS_LINE.test(before)) {
    return inlineValue(site, position);
  }
  const found = settingAt(source, position, before.length).flatMap((value) =>
    ownPartOf(site, position, value),
  );
  if (context.syntax === 'config' || /^[A-Z\d_]+$/.test(name)) {
    return found;
  }
  // In free text such a line may as well be code or a sentence.
  const [first] = found;
  if (first && /^[^\s([]{5,}[^\s,;([]$/.test(first.value)) {
    return candidates(first, 'probable');
  }
  const below = candidates(spanAt(NEXT_LINE, text, position), 'possible');
  return [...below, ...(first?.value.includes('\n') ? found : inlineValue(site, position))];
}

/** Leaves out the quote that closes `"NAME=value"`, and a remark that only looks like a setting. */
function ownPartOf({ source, before }: NameSite, position: number, found: Candidate): Candidate[] {
  const isInString = /["']$/.test(before) && !/["']/.test(source.text.charAt(position - 2));
  const value = isInString ? found.value.replace(/["'],?$/, '') : found.value;
  return /[#;]/.test(before) && /\s/.test(value) ? [] : [{ ...found, value }];
}

function withoutPunctuation(span: Span): Span {
  return { ...span, value: span.value.replace(/(?:[,;.:)\]}?]|\*\*){1,8}$/, '') };
}

/** `ENV PASSWORD value`, `--password value`, `requirepass value`, "the password is value". */
function valueAfterSpace(site: NameSite): Candidate[] {
  const { source, name, before, end } = site;
  const { text, context } = source;
  const isOption = isFlag(site) && !/stdin|^(?:no|ask|use|with|show|skip)-/.test(name);
  const isNetrc = /\b(?:machine \S+|default)\s+login \S+\s+$/.test(
    text.slice(Math.max(0, site.start - 200), site.start),
  );
  const takesValue = isOption || isNetrc || /^\s*(?:ENV|setx|[sS]et[eE]nv|set -\w+)\s+$/.test(before);
  const position = endOf(takesValue ? NEXT_WORD : LINK, text, end);
  const quoted = spanAt(QUOTED, text, position);
  const word = spanAt(takesValue || text[end] === ' ' ? WORD : CELL, text, position);
  const found = quoted ?? (word && withoutPunctuation(word));
  const isFilter = context.syntax !== 'prose' && text.slice(end, position).includes('|');
  if (!found || isFilter || /^(?:[-=:|&]|id=)/.test(found.value)) {
    return [];
  }
  const after = found.start + found.value.length;
  const isWholeLine = before.trim() === '' && /^;?[ \t]*(?:\n|$)/.test(text.slice(after, after + 20));
  const isDirective =
    isWholeLine && /^[ \t]+$/.test(text.slice(end, found.start)) && !/\.ya?ml$/.test(context.name);
  if (context.syntax === 'config' && (takesValue || isDirective) && !/#/.test(before)) {
    return candidates(quoted ?? (text[after] === ';' ? found : word), 'certain');
  }
  // A sentence that quotes a password means it. Backticks are for code.
  const isCited =
    quoted &&
    text[quoted.start - 1] !== '`' &&
    /^pass(?:word|phrase)$/i.test(name) &&
    found.value.length >= 6;
  return candidates(
    found,
    isNetrc || (isCited && context.syntax === 'prose') || (isDirective && /require|root|bind/.test(name))
      ? 'probable'
      : 'possible',
  );
}

/** `name=value` or `name: value` within a line: a command, a query, a log line, a comment, or code. */
function inlineValue(site: NameSite, position: number): Candidate[] {
  const { source, before, end } = site;
  const { text, context } = source;
  const isTight = text.slice(end, position) === '=';
  const isParameter = isTight && /[?&]$|&amp;$|=[^=;]*; ?$/.test(before);
  const word = spanAt(isParameter ? PARAMETER : WORD, text, position);
  if (!word) {
    return [];
  }
  // The next of several settings, as in `password=x,ssl=true`.
  const found = withoutPunctuation({ ...word, value: word.value.replace(/[,;&][\w.]{2,40}=.*/, '') });
  if (/^[\w.]*[([{]|^[a-z_]\w*(?:\??\.[a-z_]\w*)+!?$/i.test(found.value) && !looksRandom(found.value)) {
    return [];
  }
  if (context.syntax === 'code' && !isInText(site)) {
    return valueInCode(site, word, found);
  }
  const isInFlowMap = /[{,] ?$/.test(before) && before.includes('{');
  if (context.syntax === 'config' ? isTight || isInFlowMap : isParameter && looksMadeUp(found.value)) {
    return candidates(found, 'certain');
  }
  const isInString = context.syntax === 'code' && /\w=\S* $/.test(before) && !/[(,] ?\w+=\S* $/.test(before);
  const isSetting = isParameter || (isTight && (context.syntax === 'prose' || isInString));
  return candidates(found, isSetting || /^\d{4,}$/.test(found.value) ? 'probable' : 'possible');
}

/** A bare word in code is a variable, unless it is a number or a line of a string that spans several. */
function valueInCode({ source, before }: NameSite, word: Span, found: Span): Candidate[] {
  const { text } = source;
  if (/^\d{4,}$/.test(found.value)) {
    return candidates(found, 'probable');
  }
  const { start, value } = word;
  if (
    !STARTS_LINE.test(before) ||
    value !== found.value ||
    !(looksLikePassword(value) || looksRandom(value))
  ) {
    return [];
  }
  const isDeclared = text.slice(Math.max(0, start - DECLARATION_REACH), start).includes(value);
  return isDeclared ? [] : candidates(word, 'possible');
}
