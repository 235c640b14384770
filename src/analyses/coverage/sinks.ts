import type { LineMap } from '../../base/line-map';
import type { Call } from '../../code/index/file-facts';
import type { Weakness } from '../../security/rules/catalog';
import { GO_RULES } from '../../security/rules/go/go-rules';
import { JAVA_RULES } from '../../security/rules/java/java-rules';
import { JAVASCRIPT_RULES } from '../../security/rules/javascript/javascript-rules';
import { PatternIndex } from '../../security/rules/patterns';
import { PYTHON_RULES } from '../../security/rules/python/python-rules';
import type { RuleSet } from '../../security/rules/rule-types';

/** Weaknesses whose sinks are everywhere, such as logging, say nothing of risk and are left out. */
const SINK_NAMES: Partial<Record<Weakness, string>> = {
  'sql-injection': 'a SQL sink',
  'nosql-injection': 'a database query sink',
  'nosql-operator': 'a database query sink',
  'command-injection': 'a command sink',
  'code-injection': 'a code execution sink',
  'template-injection': 'a template sink',
  'ldap-injection': 'an LDAP sink',
  'xpath-injection': 'an XPath sink',
  'path-traversal': 'a file path sink',
  ssrf: 'an outgoing request sink',
  'open-redirect': 'a redirect sink',
  'unsafe-deserialization': 'a deserialization sink',
  xxe: 'an XML sink',
};
const RULES: Record<string, RuleSet> = {
  javascript: JAVASCRIPT_RULES,
  python: PYTHON_RULES,
  java: JAVA_RULES,
  go: GO_RULES,
};
/** These are sinks only when given text from outside, which they nearly never are. */
const EVERYDAY_CALLS = new Set(['require', 'import', 'setTimeout', 'setInterval']);
const indexes = new Map<string, PatternIndex<string>>();

export interface CallingFile {
  language: string;
  text: string;
  lines: LineMap;
  imports: readonly string[];
}

/** Such as "a SQL sink". It goes by names and imports alone, and says nothing of what flows there. */
export function sinkOf(call: Call, file: CallingFile): string | undefined {
  const index = indexFor(file.language);
  return index.has(call.name) && !EVERYDAY_CALLS.has(call.name)
    ? index.find(namesOf(call, file))[0]
    : undefined;
}

function indexFor(language: string): PatternIndex<string> {
  let index = indexes.get(language);
  if (!index) {
    index = new PatternIndex<string>();
    for (const sink of RULES[language]?.sinks ?? []) {
      const name = SINK_NAMES[sink.weakness];
      // Arguments are not known here, so a sink that needs a certain one is left out.
      if (name && 'call' in sink && (sink.when ?? []).every(({ not }) => not)) {
        index.add(sink.call, name);
      }
    }
    indexes.set(language, index);
  }
  return index;
}

/** The names that the taint engine might give the callee. */
function namesOf({ name, receiver, line, column }: Call, { text, lines, imports }: CallingFile): string[] {
  const modules = imports.map((specifier) => specifier.replace(/^node:/, ''));
  if (receiver) {
    const holder = lastWord(receiver);
    const named = modules.filter((module) => plain(lastWord(module)) === plain(holder));
    return [receiver, `?${holder}`, ...named].map((owner) => `${owner}.${name}`);
  }
  const start = lines.offsetOf(line, column);
  const written = text.slice(start, start + name.length + 'new '.length).replace(/^new /, '');
  if (!written.startsWith(name)) {
    return [`().${name}`];
  }
  const members = modules.map((module) => (lastWord(module) === name ? module : `${module}.${name}`));
  return [name, `java.lang.${name}`, ...members];
}

function lastWord(name: string): string {
  return name.split(/[./]/).at(-1) ?? name;
}

/** `childProcess` is taken for `child_process`. */
function plain(word: string): string {
  return word.replace(/[_-]/g, '').toLowerCase();
}
