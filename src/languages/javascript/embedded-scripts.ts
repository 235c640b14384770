import { blank } from '../../base/text';
import { extensionOf } from '../../code/language';
import type { Reading } from '../../code/syntax/parse';

export const PAGE_EXTENSIONS = ['.html', '.htm'];

// Comments are matched only to pass over the tags in them. An attribute such as `generic` can hold a `>`.
const OPENING = /<!--|<script(?=[\s>])((?:"[^"]*"|'[^']*'|[^"'<>])*)>/gi;
const CLOSING = /<\/script/gi;
const TYPE = /(?<![\w:-])type\s*=\s*["']?([^\s"';]+)/i;
const CODE_TYPE = /^(?:module|(?:\w+\/)?(?:x-)?(?:(?:java|ecma|type|j)script|babel|[jt]sx?))$/i;
const LANGUAGE = /\blang\s*=\s*["']?(tsx|ts|typescript)\b/;
/** Not an address, and nothing that a template fills in. */
const LOCAL_SOURCE = /(?<=\ssrc=)(["'])(?!\/\/)[\w@./-]+(?:\?[\w=&.-]*)?\1/i;

interface Script {
  /** Where its tag starts. */
  tag: number;
  attributes: string;
  start: number;
  end: number;
}

export function isPage(path: string): boolean {
  return PAGE_EXTENSIONS.includes(extensionOf(path));
}

export function holdsScript(text: string): boolean {
  return scriptsIn(text).some(
    ({ attributes, start, end }) => LOCAL_SOURCE.test(attributes) || text.slice(start, end).trim() !== '',
  );
}

/** The scripts of a page or a component, with everything else blanked so that positions stay. */
export function embeddedScripts(text: string): Reading {
  let scripts = '';
  let grammar = 'javascript';
  for (const { tag, attributes, start, end } of scriptsIn(text)) {
    // The semicolons keep one script's last statement from running into the next script.
    scripts += `${blank(text.slice(scripts.length, tag))};${asImport(attributes)};${text.slice(start, end)}`;
    const language = LANGUAGE.exec(attributes)?.[1];
    if (language && grammar !== 'tsx') {
      grammar = language === 'tsx' ? 'tsx' : 'typescript';
    }
  }
  return { text: scripts + blank(text.slice(scripts.length)), grammar };
}

function scriptsIn(text: string): Script[] {
  const scripts: Script[] = [];
  const opening = new RegExp(OPENING);
  for (let tag = opening.exec(text); tag; tag = opening.exec(text)) {
    const attributes = tag[1];
    const start = opening.lastIndex;
    if (attributes?.endsWith('/')) {
      continue;
    }
    CLOSING.lastIndex = start;
    const closing = attributes === undefined ? text.indexOf('-->', start) : (CLOSING.exec(text)?.index ?? -1);
    const end = closing < 0 ? text.length : closing;
    opening.lastIndex = end;
    if (attributes !== undefined && CODE_TYPE.test(TYPE.exec(attributes)?.[1] ?? 'module')) {
      scripts.push({ tag: tag.index, attributes, start, end });
    }
  }
  return scripts;
}

/** In place of `script src="a.js"`, the parser reads `import     "a.js"`. */
function asImport(attributes: string): string {
  const source = LOCAL_SOURCE.exec(attributes);
  if (!source) {
    return blank(`script${attributes}`);
  }
  const after = attributes.slice(source.index + source[0].length);
  return `import${blank(attributes.slice(0, source.index))}${source[0]}${blank(after)}`;
}
