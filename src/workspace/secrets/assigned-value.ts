import { bareValue } from './bare-value';
import {
  type AssignedValue,
  endOf,
  GAP,
  type NameSite,
  REST_OF_LINE,
  SPACES,
  sticky,
  takesValueAfterSpace,
  valueAt,
} from './name-site';

const CLOSE_NAME = String.raw`(?:\\?["'\x60])?\]?(?:\[\d{0,4}\])?`;
const TYPE = String.raw`(?:[?!]?${GAP}:${GAP}&?(?:'static )?[\w.<>[\]|? ]{1,40}?| (?:string|\[\]byte|As String|\{ get; (?:\w+; )?\}))`;
const WRAPPER = String.raw`(?:(?:\[\]byte\(|\((?!.{1,80}?,)|\[|new String\(|Buffer\.from\(|String::from\(|Secret\w{0,6}\()\s{0,80})?`;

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
const ELEMENT_TEXT = sticky(
  String.raw`(?:["']?[ \t][^<>\n]{0,200}|["'])?>\s{0,80}(?:<!\[CDATA\[)?([^<>\n]{0,1024}?[^<>\s])(?:\]\]>)?\s{0,80}<\/`,
);
const VALUE_FIELD = sticky(String.raw`["']?,?\s{1,80}["']?(?:value|default)["']?${GAP}[=:]${GAP}`, 'i');
const SHELL_DEFAULT = sticky(String.raw`:[-=]?([^}\s?+][^}\n]{0,255})\}`);

/** The literal that the text after a name gives it, in any language or configuration format. */
export function valueAssignedTo(site: NameSite): AssignedValue | undefined {
  return shellDefault(site) ?? quotedValue(site) ?? markupValue(site) ?? bareValue(site);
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
