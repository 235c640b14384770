import {
  type AssignedValue,
  endOf,
  GAP,
  matchAt,
  type NameSite,
  REST_OF_LINE,
  SPACES,
  sticky,
  takesValueAfterSpace,
  valueAt,
} from './name-site';
import { looksMadeUp, looksRandom } from './values';

const SEPARATOR = sticky(`["']?${GAP}(?:[:?]?=|:)(?![=:>])${GAP}`);
const YAML_BLOCK = sticky(String.raw`[|>][+-]?${GAP}\n( {1,80})`);
const YAML_NEXT_LINE = sticky(String.raw`\n( {1,80})(?=[^\s:#"'{[*&!-][^\s:]{0,4096}(?:\n|$))`);
const QUOTED_LINES = sticky('"([^"]{1,4096})"(?=\\n|$)');
const WORD = sticky(String.raw`[^\s"'\x60<>\\]{1,4096}`);
const SHELL_WORD = sticky(String.raw`(?:\\.|[^\s;]){1,4096}`);
const PARAMETER = sticky(String.raw`[^\s"'\x60<>\\;&]{1,4096}`);

/** A value without quotes, as configuration files and commands have them. */
export function bareValue(site: NameSite): AssignedValue | undefined {
  const { text, name, before, end, context } = site;
  const position = endOf(SEPARATOR, text, end);
  if (position === undefined) {
    return valueAfterSpace(site);
  }
  const startsLine = /^\s*(?:(?:[-#;]|export|ENV|ARG|set)\s*)?["']?$|^\/\/\S+:$/.test(before);
  const isSetting = context.syntax === 'config' || (context.syntax === 'prose' && /^[A-Z\d_]+$/.test(name));
  if (startsLine && isSetting) {
    return blockValue(site, position) ?? valueAt(QUOTED_LINES, text, position) ?? lineValue(site, position);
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

/** The indented lines below a YAML key. */
function blockValue({ text, before }: NameSite, position: number): AssignedValue | undefined {
  const opening = matchAt(YAML_BLOCK, text, position) ?? matchAt(YAML_NEXT_LINE, text, position);
  const indent = opening?.[1] ?? '';
  if (!opening || indent.length <= before.length) {
    return undefined;
  }
  const lines = sticky(String.raw`.{1,4096}(?:\n${indent}.{1,4096}){0,200}`);
  return valueAt(lines, text, position + opening[0].length);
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
  const isInFlowMap = /[{,] ?$/.test(before) && before.includes('{');
  if (isParameter || ((isTight || isInFlowMap) && context.syntax === 'config')) {
    return { ...found, value, isCertain: context.syntax !== 'prose' || looksMadeUp(value) };
  }
  const isPossible =
    looksMadeUp(value) ||
    looksRandom(value) ||
    (context.syntax !== 'code' && (isTight || /^\d{4,}$/.test(value)));
  return isPossible ? { ...found, value, isCertain: false } : undefined;
}
