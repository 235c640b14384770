import type { FileContext } from './file-context';
import { capturedBy } from './rule';
import { looksMadeUp, looksRandom } from './values';

export interface AssignedValue {
  start: number;
  value: string;
  /** False if the text may be no assignment at all. */
  isCertain: boolean;
}

/** A name in its text. */
export interface NameSite {
  text: string;
  name: string;
  /** The line up to the name, or the last part of a long one. */
  before: string;
  end: number;
  context: FileContext;
}

const GAP = '[ \\t]{0,80}';
const CLOSE_NAME = String.raw`(?:\\?["'\x60])?\]?(?:\[\d{0,4}\])?`;
const TYPE = String.raw`(?:[?!]?${GAP}:${GAP}&?(?:'static )?[\w.<>[\]|? ]{1,40}?| (?:string|\[\]byte|As String))`;
const WRAPPER = String.raw`(?:(?:\[\]byte\(|\(|\[|new String\(|Buffer\.from\(|String::from\(|Secret\w{0,6}\()\s{0,80})?`;

function sticky(source: string, flags = ''): RegExp {
  return new RegExp(source, `yd${flags}`);
}

const QUOTED = sticky(
  String.raw`(?:[bruBRUL@]{1,2})?(?:"""([^]{1,4096}?)"""|'''([^]{1,4096}?)'''|"((?:[^"\\\n]|\\.){0,4096})"|'((?:[^'\\\n]|\\.|''){0,4096})'|\x60([^\x60\n]{0,4096})\x60|\\"([^"\\\n]{0,4096})\\")`,
);
const ASSIGNS = sticky(
  String.raw`${CLOSE_NAME}(?:${TYPE}??${GAP}(?::=|=>|<-|(?:\?|\|\||\?\?)?=)|${GAP}:(?!${GAP}\n\s{0,80}(?:r?"{3}|r?'{3}|"[^"\n]{0,80}":)))\s{0,80}${WRAPPER}`,
);
const COMPARES = sticky(String.raw`${CLOSE_NAME}\)?(?:${GAP}[=!]==?${GAP}|\.equals\()`);
const FALLS_BACK = sticky(String.raw`${CLOSE_NAME}\)?\s{0,80}(?:\|\||\?\?|\?:|or )\s{0,80}`);
const NEXT_ARGUMENT = sticky(String.raw`["'],\s{0,80}(?:default${GAP}[=:]${GAP})?`);
const TAKES_NAME_AND_VALUE =
  /(?:env|get|getProperty|fetch|config|define|put|set|setProperty|setdefault|header|OrDefault)\(\s*["']$/i;
const ONLY_ARGUMENT = sticky(String.raw`\((?=(?:"[^"\n]{1,512}"|'[^'\n]{1,512}')[).])`);
const SPACES = sticky('[ \\t]{1,80}');

const ELEMENT_TEXT = sticky(
  String.raw`(?:["']?[ \t][^<>\n]{0,200}|["'])?>\s{0,80}(?:<!\[CDATA\[)?([^<>\n]{0,1024}?[^<>\s])(?:\]\]>)?\s{0,80}<\/`,
);
const VALUE_FIELD = sticky(String.raw`["']?,?\s{1,80}["']?(?:value|default)["']?${GAP}[=:]${GAP}`, 'i');
const SHELL_DEFAULT = sticky(String.raw`:[-=]?([^}\s?+][^}\n]{0,255})\}`);
const SEPARATOR = sticky(`["']?${GAP}(?:[:?]?=|:)(?![=:>])${GAP}`);
const YAML_BLOCK = sticky(String.raw`[|>][+-]?${GAP}\n( {1,80})`);
const WORD = sticky(String.raw`[^\s"'\x60<>\\]{1,4096}`);
const SHELL_WORD = sticky(String.raw`(?:\\.|[^\s;]){1,4096}`);
const PARAMETER = sticky(String.raw`[^\s"'\x60<>\\;&]{1,4096}`);
const REST_OF_LINE = sticky(String.raw`\S{1,4096}(?:[ \t]{1,8}(?![#;\\]|&&|\|\||\w+=)\S{1,256}){0,24}`);

/** The literal that the text after a name gives it, in any language or configuration format. */
export function valueAssignedTo(site: NameSite): AssignedValue | undefined {
  return shellDefault(site) ?? quotedValue(site) ?? markupValue(site) ?? bareValue(site);
}

function matchAt(pattern: RegExp, text: string, position: number): RegExpExecArray | null {
  pattern.lastIndex = position;
  return pattern.exec(text);
}

function endOf(pattern: RegExp, text: string, position: number): number | undefined {
  return matchAt(pattern, text, position) ? pattern.lastIndex : undefined;
}

function valueAt(pattern: RegExp, text: string, position: number | undefined): AssignedValue | undefined {
  const match = position === undefined ? null : matchAt(pattern, text, position);
  return match ? { ...capturedBy(match), isCertain: true } : undefined;
}

/** `${DB_PASSWORD:-value}` */
function shellDefault({ text, before, end, context }: NameSite): AssignedValue | undefined {
  return before.endsWith('${') && context.syntax !== 'code' ? valueAt(SHELL_DEFAULT, text, end) : undefined;
}

function quotedValue({ text, name, before, end }: NameSite): AssignedValue | undefined {
  // In `a ? "password" : "text"` and `case "password":` the colon assigns nothing.
  if (/(?:\?\s+|\bcase\s+)["']?$/.test(before)) {
    return undefined;
  }
  // In `print("Password: ", x, "!")` the quote after the colon closes a string.
  const closesString = /^\s?[:=]\s{0,3}(["'`])(?:\s?[+,;)]|\s[.%]\s|\.\w+\(|$)/m.exec(
    text.slice(end, end + 24),
  );
  if (closesString?.index === 0 && before.split(closesString[1] ?? '').length % 2 === 0) {
    return undefined;
  }
  const leads = [ASSIGNS, FALLS_BACK];
  if (/pass|pwd|secret|key/i.test(name) && !/typeof [\w.?]*$/.test(before)) {
    leads.push(COMPARES);
  }
  if (TAKES_NAME_AND_VALUE.test(before)) {
    leads.push(NEXT_ARGUMENT);
  }
  if (/(?:^|\.)(?:set|with)[A-Z_]|\.(?:password|secret|apiKey)$/.test(name)) {
    leads.push(ONLY_ARGUMENT);
  }
  if (takesValueAfterSpace(before) || before.trim() === '') {
    leads.push(SPACES);
  }
  for (const lead of leads) {
    const value = valueAt(QUOTED, text, endOf(lead, text, end));
    if (value) {
      return value;
    }
  }
  return undefined;
}

function takesValueAfterSpace(before: string): boolean {
  return /^\s*(?:ENV|#define)\s+$|(?:^|\s)--$|\bmachine \S+ login \S+ $/.test(before);
}

/** `<password>value</password>`, `key="password" value="value"`, and `name:` above `value:` in YAML. */
function markupValue({ text, before, end, context }: NameSite): AssignedValue | undefined {
  if (/<(?:\w+:)?$/.test(before)) {
    return valueAt(ELEMENT_TEXT, text, end);
  }
  if (!/\b(?:name|key)["']?\s?[=:]\s{0,8}["']?$/i.test(before)) {
    return undefined;
  }
  const position = endOf(VALUE_FIELD, text, end);
  const quoted = valueAt(QUOTED, text, position);
  if (quoted || context.syntax === 'code') {
    return quoted;
  }
  return valueAt(REST_OF_LINE, text, position) ?? valueAt(ELEMENT_TEXT, text, end);
}

function bareValue(site: NameSite): AssignedValue | undefined {
  const { text, name, before, end, context } = site;
  const position = endOf(SEPARATOR, text, end);
  if (position === undefined) {
    return valueAfterSpace(site);
  }
  const startsLine = /^\s*(?:(?:[-#;]|export|ENV|ARG|set)\s*)?["']?$|^\/\/\S+:$/.test(before);
  const isSetting = context.syntax === 'config' || (context.syntax === 'prose' && /^[A-Z\d_]+$/.test(name));
  if (startsLine && isSetting) {
    return blockValue(site, position) ?? lineValue(site, position);
  }
  return inlineValue(site, position);
}

/** `ENV PASSWORD value`, `--password value`, `requirepass value`. */
function valueAfterSpace({ text, before, end, context }: NameSite): AssignedValue | undefined {
  const found = valueAt(WORD, text, endOf(SPACES, text, end));
  if (!found || /^[-=:|&]/.test(found.value)) {
    return undefined;
  }
  if (context.syntax === 'config' && takesValueAfterSpace(before)) {
    return found;
  }
  const isDirective = context.syntax !== 'code' && before.trim() === '';
  const isPossible = (isDirective || takesValueAfterSpace(before)) && looksMadeUp(found.value);
  return isPossible ? { ...found, isCertain: false } : undefined;
}

/** The indented lines after YAML's `|` or `>`. */
function blockValue({ text, before }: NameSite, position: number): AssignedValue | undefined {
  const indent = matchAt(YAML_BLOCK, text, position)?.[1];
  if (indent === undefined || indent.length <= before.length) {
    return undefined;
  }
  const lines = sticky(String.raw`.{1,4096}(?:\n${indent}.{1,4096}){0,200}`);
  return valueAt(lines, text, YAML_BLOCK.lastIndex);
}

function lineValue({ text, before, context }: NameSite, position: number): AssignedValue | undefined {
  const found = valueAt(context.isShell ? SHELL_WORD : REST_OF_LINE, text, position);
  // A comment, a YAML alias, tag or collection, or a command's output.
  if (
    !found ||
    /^(?:#\s|[*&][a-z_-]+$|![A-Za-z!]+(?:\s|$)|`|[[{](?:.*[\]},])?$|[|>][+-]?$)/.test(found.value)
  ) {
    return undefined;
  }
  const isInString = /["']$/.test(before) && !/["']/.test(text.charAt(position - 2));
  const value = isInString ? found.value.replace(/["'],?$/, '') : found.value;
  const isRemark = /[#;]/.test(before) && /\s/.test(value);
  return isRemark ? undefined : { ...found, value };
}

/** `name=value` or `name: value` within a line: a command, a query, a log line, a comment, or code. */
function inlineValue({ text, before, end, context }: NameSite, position: number): AssignedValue | undefined {
  const isTight = text.slice(end, position) === '=';
  const isParameter = isTight && /[?&]$|=[^=;]*; ?$/.test(before);
  const found = valueAt(isParameter ? PARAMETER : WORD, text, position);
  if (!found) {
    return undefined;
  }
  const value = found.value.replace(/[,;.)\]}]{1,8}$/, '');
  const isInText = /\/\/|(?:^|\s)#|^\s*\*/.test(before) || before.split(/["'`]/).length % 2 === 0;
  if (context.syntax === 'code' && !isInText) {
    return /^\d{4,}$/.test(value) ? { ...found, value, isCertain: false } : undefined;
  }
  if (/^[\w.]*[([{]|^[a-z_]+(?:\.[a-z_]+)+$/i.test(value)) {
    return undefined;
  }
  if (isParameter || (isTight && context.syntax === 'config')) {
    return { ...found, value, isCertain: context.syntax !== 'prose' || looksMadeUp(value) };
  }
  const isPossible =
    looksMadeUp(value) ||
    looksRandom(value) ||
    (context.syntax !== 'code' && (isTight || /^\d{4,}$/.test(value)));
  return isPossible ? { ...found, value, isCertain: false } : undefined;
}
