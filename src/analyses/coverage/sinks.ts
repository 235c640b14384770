import type { LineMap } from '../../base/line-map';
import type { Call } from '../../code/index/file-facts';
import type { Language } from '../../code/language';
import { paced } from '../../platform/paced';
import { builtInRules } from '../../security/rules/built-in';
import { PatternIndex } from '../../security/rules/patterns';
import { setsFor } from '../../security/rules/rule-sets';

const indexes = new Map<string, PatternIndex<string>>();

export interface CallingFile {
  language: Language;
  text: string;
  lines: LineMap;
  imports: readonly string[];
}

/** Such as "a SQL sink". It goes by names and imports alone, and says nothing of what flows there. */
export function sinkOf(call: Call, file: CallingFile): string | undefined {
  const { name, callNames } = file.language;
  const index = indexFor(name);
  return index.has(call.name) && !callNames?.everyday?.includes(call.name)
    ? index.find(namesOf(call, file))[0]
    : undefined;
}

/** Ahead of the first `sinkOf`, which would load and index a language's rules in one step. */
export async function loadSinks(languages: ReadonlySet<string>): Promise<void> {
  for (const language of languages) {
    await paced(() => setsFor(builtInRules().builtIn, language));
    await paced(() => indexFor(language));
  }
}

function indexFor(language: string): PatternIndex<string> {
  let index = indexes.get(language);
  if (!index) {
    index = new PatternIndex<string>();
    const { builtIn, weaknesses } = builtInRules();
    for (const sink of setsFor(builtIn, language).flatMap(({ sinks }) => sinks)) {
      const name = weaknesses[sink.weakness]?.sink;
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
function namesOf(
  { name, receiver, line, column }: Call,
  { language, text, lines, imports }: CallingFile,
): string[] {
  const { prelude, modulePrefix = '' } = language.callNames ?? {};
  const modules = imports.map((specifier) => specifier.replace(modulePrefix, ''));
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
  return [name, ...(prelude ? [`${prelude}.${name}`] : []), ...members];
}

function lastWord(name: string): string {
  return name.split(/[./]/).at(-1) ?? name;
}

/** `childProcess` is taken for `child_process`. */
function plain(word: string): string {
  return word.replace(/[_-]/g, '').toLowerCase();
}
