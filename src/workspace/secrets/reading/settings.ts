import { stringsOfExpression } from './expressions';
import {
  type Candidate,
  candidates,
  capturedBy,
  endOf,
  GAP,
  lineEnd,
  matchAt,
  QUOTED,
  type Span,
  spanAt,
  sticky,
} from './literals';
import type { Entry } from './outline';
import type { Source } from './source';

/** A YAML anchor, or a tag that leaves the value as it is written. */
const PROPERTIES = sticky(String.raw`${GAP}(?:(?:&[\w-]{1,80}|!!\w{1,10}|!unsafe)[ \t]{1,80}){0,2}`);
const BLOCK = sticky(String.raw`[|>][\d+-]{0,2}${GAP}(?:#[^\n]{0,200})?\n`);
const NEXT_LINE = sticky(String.raw`\n(?= {1,80}[^\s:#"'{[*&!-][^\s:]*(?:\n|$))`);
/** Each level reads all the lines below it again, so their number needs a bound. */
const DEEPEST_BLOCK = 80;
const INDENT = / */y;
const QUOTED_LINES = sticky('"([^"]{1,4096})"(?=\\n|$)');
const REST_OF_LINE = sticky(
  String.raw`\S+(?:(?<=\\)\n${GAP}\S+|[ \t]{1,8}(?![#;\\]|&&|\|\||\w+=)\S{1,256}){0,24}`,
);
const SHELL_WORD = sticky(String.raw`(?:\\.|[^\s;]){1,4096}`);
const FLOW_VALUE = sticky(String.raw`[^\s,[\]{}]{1,4096}`);
const TEMPLATE = sticky(String.raw`["']?((?:\$?\{\{|<%|\$\{)[^\n]{1,400})`);
/** A comment, a YAML alias, tag or collection, or a command's output. */
const NO_SCALAR =
  /^(?:#\s|\*[A-Za-z_][\w-]*$|&[\w-]+$|![A-Za-z!]+(?:\s|$)|`|[[{(](?:.*[\]}),])?$|[|>][+-]?$)/;
const ELEMENT_TEXT = sticky(
  String.raw`\s{0,200}(?:<!\[CDATA\[\s{0,80}([^\n]{1,1024}?)\s{0,80}\]\]>|([^<>\n]{0,4096}[^<>\s]))\s{0,200}<\/`,
);
const VARIABLE_DEFAULT =
  /\$\{(?!env:|self:|opt:|ssm:|file\()[\w.-]{1,80}(?::[-=]?|[-=](?<=[A-Z\d].))([^\s${}?+][^{}\n]{0,255})\}/dg;

/** The value of a setting that starts at `from`: quoted, bare, or in the lines indented beyond `column`. */
export function settingAt(source: Source, from: number, column: number): Candidate[] {
  const { text, context } = source;
  const position = endOf(PROPERTIES, text, from) ?? from;
  const template = spanAt(TEMPLATE, text, position);
  if (template) {
    return defaultsIn(template);
  }
  const quoted = spanAt(QUOTED, text, position) ?? spanAt(QUOTED_LINES, text, position);
  const whole = quoted ?? blockAt(text, position, column);
  const line =
    whole || text.startsWith('("', position)
      ? undefined
      : spanAt(context.isShell ? SHELL_WORD : REST_OF_LINE, text, position);
  return candidates(line && !NO_SCALAR.test(line.value) ? line : whole, 'certain');
}

function blockAt(text: string, position: number, column: number): Span | undefined {
  const first = endOf(BLOCK, text, position) ?? endOf(NEXT_LINE, text, position);
  if (first === undefined || column > DEEPEST_BLOCK) {
    return undefined;
  }
  let start: number | undefined;
  let end = first;
  for (let line = first; line < text.length; line = lineEnd(text, line) + 1) {
    const indent = matchAt(INDENT, text, line)?.[0].length ?? 0;
    if (line + indent < lineEnd(text, line)) {
      if (indent <= column) {
        break;
      }
      start ??= line + indent;
      end = lineEnd(text, line);
    }
  }
  return start === undefined ? undefined : { start, value: text.slice(start, end) };
}

/** What a template falls back on: `${A:-x}`, `${a:x}`, `${env:A, 'x'}`, `{{ a | default("x") }}`, `<%= a || "x" %>`. */
export function defaultsIn({ start, value }: Span): Candidate[] {
  const bare = [...value.matchAll(VARIABLE_DEFAULT)].slice(0, 1).map(capturedBy);
  const code = /\{\{-?|<%=?|\$\{[\w:.]+,/.exec(value);
  return [
    ...bare.flatMap((span) => candidates(span, 'certain')),
    ...(code ? stringsOfExpression(value, code.index + code[0].length) : []).map((found) =>
      // `{{ include "name" }}` and `{{ "x" }}` look alike to an expression, but only one prints its string.
      /\b(?:include|template|required)\s/.test(value) ? { ...found, certainty: 'possible' as const } : found,
    ),
  ].map((found) => ({ ...found, start: start + found.start }));
}

/** The value of an entry of either outline. */
export function entryValues(source: Source, { kind, valueAt, column, isInBrackets }: Entry): Candidate[] {
  const { text, context } = source;
  if (kind === 'element' || kind === 'attribute') {
    return candidates(spanAt(kind === 'element' ? ELEMENT_TEXT : QUOTED, text, valueAt), 'certain');
  }
  if (kind === 'brackets') {
    return [];
  }
  if (context.syntax === 'code') {
    return stringsOfExpression(text, valueAt);
  }
  const position = endOf(PROPERTIES, text, valueAt) ?? valueAt;
  if (!isInBrackets || spanAt(TEMPLATE, text, position)) {
    return settingAt(source, valueAt, column);
  }
  const quoted = spanAt(QUOTED, text, position);
  return quoted
    ? candidates(quoted, 'certain')
    : candidates(spanAt(FLOW_VALUE, text, position), context.syntax === 'config' ? 'certain' : 'possible');
}
