import type { Reading } from '../../code/syntax/parse';

// Comments are matched only to pass over the tags in them. An attribute such as `generic` can hold a `>`.
const OPENING = /<!--|<script(?=[\s>])((?:"[^"]*"|'[^']*'|[^"'<>])*)>/g;
const NOT_CODE = /\btype\s*=\s*["']?(?:[\w/+.-]*json|importmap|text\/(?:html|[\w-]*template))/;
const LANGUAGE = /\blang\s*=\s*["']?(tsx|ts|typescript)\b/;

/** The scripts of a Vue or Svelte file, with everything else blanked so that positions stay. */
export function componentScripts(text: string): Reading {
  let scripts = '';
  let grammar = 'javascript';
  const opening = new RegExp(OPENING);
  for (let tag = opening.exec(text); tag; tag = opening.exec(text)) {
    const attributes = tag[1];
    const start = opening.lastIndex;
    if (attributes?.endsWith('/')) {
      continue;
    }
    const closing = text.indexOf(attributes === undefined ? '-->' : '</script', start);
    const end = closing < 0 ? text.length : closing;
    opening.lastIndex = end;
    if (attributes === undefined || NOT_CODE.test(attributes)) {
      continue;
    }
    // The semicolon keeps one script's last statement from running into the next script.
    scripts += `${blank(text.slice(scripts.length, start - 1))};${text.slice(start, end)}`;
    const language = LANGUAGE.exec(attributes)?.[1];
    if (language && grammar !== 'tsx') {
      grammar = language === 'tsx' ? 'tsx' : 'typescript';
    }
  }
  return { text: scripts + blank(text.slice(scripts.length)), grammar };
}

function blank(text: string): string {
  return text.replace(/[^\n]+/g, (line) => ' '.repeat(line.length));
}
