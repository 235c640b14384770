import hljs from 'highlight.js/lib/core';
import bash from 'highlight.js/lib/languages/bash';
import cpp from 'highlight.js/lib/languages/cpp';
import csharp from 'highlight.js/lib/languages/csharp';
import dockerfile from 'highlight.js/lib/languages/dockerfile';
import go from 'highlight.js/lib/languages/go';
import ini from 'highlight.js/lib/languages/ini';
import java from 'highlight.js/lib/languages/java';
import javascript from 'highlight.js/lib/languages/javascript';
import json from 'highlight.js/lib/languages/json';
import kotlin from 'highlight.js/lib/languages/kotlin';
import php from 'highlight.js/lib/languages/php';
import python from 'highlight.js/lib/languages/python';
import ruby from 'highlight.js/lib/languages/ruby';
import rust from 'highlight.js/lib/languages/rust';
import sql from 'highlight.js/lib/languages/sql';
import typescript from 'highlight.js/lib/languages/typescript';
import xml from 'highlight.js/lib/languages/xml';
import yaml from 'highlight.js/lib/languages/yaml';

const LANGUAGES = {
  bash,
  cpp,
  csharp,
  dockerfile,
  go,
  ini,
  java,
  javascript,
  json,
  kotlin,
  php,
  python,
  ruby,
  rust,
  sql,
  typescript,
  xml,
  yaml,
};
for (const [name, language] of Object.entries(LANGUAGES)) {
  hljs.registerLanguage(name, language);
}
hljs.registerAliases(['c'], { languageName: 'cpp' });
hljs.registerAliases(['env', 'properties', 'cfg'], { languageName: 'ini' });

/** Grammars can be slow on long input, and the page would freeze meanwhile. */
const LONGEST_HIGHLIGHTED = 8000;

const ENTITIES: Record<string, string> = {
  '&amp;': '&',
  '&lt;': '<',
  '&gt;': '>',
  '&quot;': '"',
  '&#x27;': "'",
};

export interface CodeToken {
  text: string;
  /** highlight.js class names; empty for plain text. */
  classes: string;
}

/** highlight.js knows most file extensions, and `Dockerfile`, as names of their languages. */
export function languageOf(file: string): string {
  const name = file.slice(file.lastIndexOf('/') + 1).toLowerCase();
  return name.startsWith('.env.') ? 'env' : name.slice(name.lastIndexOf('.') + 1);
}

/** The tokens' texts add up to `code`. */
export function highlight(code: string, language: string): CodeToken[] {
  if (code.length > LONGEST_HIGHLIGHTED || !hljs.getLanguage(language)) {
    return [{ text: code, classes: '' }];
  }
  // The output is only nested spans and escaped text. It is read back here and never reaches the page as HTML.
  const markup = hljs.highlight(code, { language, ignoreIllegals: true }).value;
  const openSpans: string[] = [];
  const tokens: CodeToken[] = [];
  for (const [, classes, escaped] of markup.matchAll(/<span class="([^"]*)">|<\/span>|([^<]+)/g)) {
    if (escaped !== undefined) {
      const text = escaped.replace(/&[#\w]+;/g, (entity) => ENTITIES[entity] ?? entity);
      tokens.push({ text, classes: openSpans.at(-1) ?? '' });
    } else if (classes === undefined) {
      openSpans.pop();
    } else {
      openSpans.push(classes);
    }
  }
  return tokens;
}
