import { argumentsAt, DEFAULT_KEYWORD, stringsOfExpression } from '../reading/expressions';
import {
  type Candidate,
  type Certainty,
  candidates,
  capturedBy,
  endOf,
  GAP,
  QUOTED,
  spanAt,
  sticky,
} from '../reading/literals';
import { defaultsIn } from '../reading/settings';
import { isFlag, type NameSite } from './name-site';

const CLOSE_NAME = String.raw`(?:\\?["'\x60])?\]?(?:\[\w{0,20}\])?`;
const TYPE = String.raw`(?:[?!]?${GAP}:${GAP}&?(?:'static )?(?!<|${GAP} <)(?:[\w.<>[\]|? ]|(?<=\[u8);){1,40}?| (?:string|\[\]byte|As String|N?(?:VAR)?CHAR2?\(\w+\)|TEXT|\{ get; (?:\w+; )?\}))`;
const ASSIGNS = sticky(
  String.raw`${CLOSE_NAME}(?:(?:(?<!["'])${TYPE})??${GAP}(?::=|=>|<-|(?:\?|\|\||\?\?)?=(?![=~]))|(?<=["'])${GAP}(?:->|to )|(?:(?<=")\s{0,80}|${GAP}):(?!:|${GAP}\n\s{0,80}(?:r?"{3}|r?'{3}|"[^"\n]{0,80}":)))\s{0,80}`,
);
/** A getter's result, a React state's first value, or a C++ initialiser. */
const RETURNS = sticky(
  String.raw`\(\w{0,4}\)[\w :>-]{0,30}(?:[:{]\s{0,80}return |=>? ?)(?=["'\x60])|, set\w{1,40}\] = |(?<=[a-z])\b(?=\{")`,
);
const COMPARES = sticky(String.raw`${CLOSE_NAME}\)?(?:${GAP}(?:[=!]==?|-eq|eq)${GAP}|\.[eE]quals\()`);
const FALLS_BACK = sticky(
  String.raw`${CLOSE_NAME}\)?\s{0,80}(?:\|\||\?\?|\?:|or |\.(?:unwrap_or|orElse|getOrElse)\(|\| ?default[( ])\s{0,80}`,
);
/** In the tag of a Go field. */
const TAG_DEFAULT = sticky(String.raw`[^\n]{0,100}?[ \x60](?:env-?)?[dD]efault:(?=")`);
const ONLY_ARGUMENT = sticky(String.raw`\(\s{0,80}(?=(?:"[^"\n]{1,512}"|'[^'\n]{1,512}')\s{0,80}[).])`);
const SPACES = sticky('[ \\t]{1,80}');
const NEXT_ARGUMENT = sticky(String.raw`(?: <\w+>)?["']?\s{0,8},\s{0,80}`);
const TAKES_NAME_AND_VALUE =
  /(?:env\w*|get|property|fetch|config|define|put|set|default|header|option|setting|attribute|setItem)\(\s*["']$/i;
/** `"x" == password`, `"x".equals(password)`, `setValue("x", forKey: "password")`. */
const VALUE_FIRST =
  /(?:"([^"]{1,100})"|'([^']{1,100})')(?: ?[=!]==? ?\$?|\.[eE]quals\(|,? for\w{3,20}: ?@?")$/d;

/** The strings that the text around a name gives it, in any language. */
export function quotedValues(site: NameSite, readsExpressions: boolean): Candidate[] {
  const { source, start, end, before } = site;
  const { text, context } = source;
  if (/\$\{(?:env:)?$/.test(before)) {
    const from = start - before.length + before.lastIndexOf('${');
    const isScript = context.syntax === 'code' && !/["']\$\{$/.test(before);
    const template = /^[^}\n]*\}/.exec(text.slice(from, end + 300));
    if (template && !isScript) {
      return defaultsIn({ start: from, value: template[0] });
    }
  }
  if (!canBeAssigned(site)) {
    return [];
  }
  const position = endOf(ASSIGNS, text, end) ?? (readsExpressions ? endOf(RETURNS, text, end) : undefined);
  if (position === undefined) {
    return readsExpressions
      ? valuesInUse(site)
      : [...quotedAt(site, FALLS_BACK), ...laterArguments(site, false)];
  }
  const direct = spanAt(QUOTED, text, position);
  if (direct && /\$\{|\{\{|<%/.test(direct.value)) {
    return [...defaultsIn(direct), ...candidates(direct, 'certain')];
  }
  if (context.syntax === 'config' || (direct && context.syntax === 'prose') || !readsExpressions) {
    return candidates(direct, 'certain');
  }
  // In `user, password = "app", "x"` the first string is not the password's.
  const isUnpacked = /^\s*(?:\w+, ?)+$/.test(before) && /^ :?= /.test(text.slice(end, position));
  const own = isUnpacked ? argumentsAt(text, position, false).list[before.split(',').length - 1] : undefined;
  return own?.literal ? candidates(own.literal, 'certain') : stringsOfExpression(text, position);
}

function canBeAssigned({ source, before, end }: NameSite): boolean {
  // A template's binding, such as `:password="form.value"`, holds code.
  if (/(?:^|\s)(?:[:@[]|\[\(|v-[a-z]+:)$/.test(before) && /^\)?\]?="/.test(source.text.slice(end, end + 4))) {
    return false;
  }
  // In `a ? "password" : "text"` and `case "password":` the colon assigns nothing.
  if (/(?:\?\s+|\bcase\s+)["']?$/.test(before) && /^["']?\s*:/.test(source.text.slice(end, end + 8))) {
    return false;
  }
  // In `print("Password: ", x, "!")` the quote after the colon closes a string.
  const closes = /^\s?[:=]\s{0,3}(["'`])(?:\s?[+,;)]|\s[.%]\s|\.\w+\(|\s\w|\n|$)/.exec(
    source.text.slice(end, end + 24),
  );
  return !closes || before.split(closes[1] ?? '').length % 2 === 1;
}

function quotedAt({ source, end }: NameSite, lead: RegExp, certainty: Certainty = 'certain'): Candidate[] {
  return candidates(spanAt(QUOTED, source.text, endOf(lead, source.text, end)), certainty);
}

/** A string that a name is compared with, falls back on, or is passed with. */
function valuesInUse(site: NameSite): Candidate[] {
  const { name, before, start } = site;
  const { text } = site.source;
  const found = [...quotedAt(site, FALLS_BACK), ...laterArguments(site, true)];
  if (/pass|pwd|secret|key|token/i.test(name) && !/typeof[ (]+[\w.?]*$/.test(before)) {
    const certainty = /token/i.test(name) ? 'possible' : 'certain';
    const first = /[=("$] ?$/.test(before) ? VALUE_FIRST.exec(before) : null;
    const span = first ? capturedBy(first) : undefined;
    found.push(
      ...quotedAt(site, COMPARES, certainty),
      ...candidates(span && { ...span, start: start - before.length + span.start }, certainty),
    );
  }
  if (
    /(?:^|\.)(?:set|with)[A-Z_]|\.(?:password|secret|apiKey|token)$/i.test(name) ||
    /string $/i.test(before)
  ) {
    found.push(...quotedAt(site, ONLY_ARGUMENT));
  }
  const isDirective = /^\s*(?:ENV\s+|#\s?define\s+|@)?$|\((?:def\w*|setq) $|[{\s]:$/.test(before);
  const isSure = isFlag(site) || (isDirective && text[site.end + 1] !== '`');
  found.push(...quotedAt(site, SPACES, isSure ? 'certain' : 'possible'));
  return /[`"]/.test(before) ? [...found, ...quotedAt(site, TAG_DEFAULT)] : found;
}

/** `getenv("PASSWORD", "x")`, `add_argument("--password", default="x")`, `{password, "x"}`. */
function laterArguments(site: NameSite, isTelling: boolean): Candidate[] {
  const { source, before, end } = site;
  const { text } = source;
  const isQuoted = /["']/.test(text.charAt(end)) || isFlag(site);
  const position = endOf(NEXT_ARGUMENT, text, end);
  if (position === undefined || !(isQuoted || (isTelling && /[({]\$?$|, $/.test(before)))) {
    return [];
  }
  if (!isQuoted) {
    return candidates(spanAt(QUOTED, text, position), /cmp\(\$?$/.test(before) ? 'certain' : 'possible');
  }
  const isPair = TAKES_NAME_AND_VALUE.test(before);
  if (!isPair && !isTelling) {
    return [];
  }
  const isCall = /\(\s*(?:["'][^"']*["'], ?)?["'][^"']*$/.test(before);
  return argumentsAt(text, position).list.flatMap(({ keyword, literal }, index) => {
    if (keyword !== undefined) {
      return isCall && DEFAULT_KEYWORD.test(keyword) ? candidates(literal, 'certain') : [];
    }
    if (index > 0) {
      return isCall && isFlag(site) ? candidates(literal, 'possible') : [];
    }
    const isFlagValue = isFlag(site) && !isCall && !literal?.value.startsWith('-');
    return candidates(literal, isPair || isFlagValue ? 'certain' : 'possible');
  });
}
