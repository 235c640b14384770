import type { Span } from '../../../facts/make-finding';
import { languageOf } from '../../../workspace/languages';

const SLASH_COMMENT = /\/\/.*|\/\*[\s\S]*?(?:\*\/|$)/;
const HASH_COMMENT = /#.*/;
const SPACED_COMMENT = /(?<!\S)(?:#|\/\/|--\s|;).*|<!--[\s\S]*?(?:-->|$)/;
/** A slash where no value has just ended. Its quotes start no string. */
const REGEX_LITERAL = /(?<=(?:[(,=:[!&|?;>]|\breturn) ?)\/(?:\\.|\[(?:\\.|[^\]\\\n])*\]|[^/[\\\n])+\//;

const QUOTED = /"(?:\\\r?\n|\\.|[^"\\\r\n])*"|'(?:\\\r?\n|\\.|[^'\\\r\n])*'/;
const TRIPLE_QUOTED = /"""(?:\\[\s\S]|[^\\])*?"""|'''(?:\\[\s\S]|[^\\])*?'''/;
const RAW_BACKTICKS = /`[^`]*`/;
const HEREDOC = /<<[<~-]? ?['"]?(?<tag>[A-Z_]{2,})['"]?.*\r?\n[\s\S]*?(?<=\n)[ \t]*\k<tag>\b/;
/** Up to the end of a template, or to its next `${`. */
const TEMPLATE_TEXT = /(?:\\[\s\S]|\$(?!\{)|[^`\\$])*(?:`|\$\{)?/y;

function tokens(comments: RegExp[], strings: RegExp[], others: RegExp[] = []): RegExp {
  const anyOf = (patterns: RegExp[]): string[] => patterns.map(({ source }) => source);
  const string = `(?<string>${anyOf(strings).join('|')})`;
  return new RegExp([...anyOf(comments), string, ...anyOf(others)].join('|'), 'g');
}

function tokensFor(path: string): RegExp {
  switch (languageOf(path).name) {
    case 'JavaScript':
    case 'TypeScript':
    case 'Vue':
    case 'Svelte':
    case 'Astro':
      return tokens([SLASH_COMMENT], [REGEX_LITERAL, QUOTED], [/[`{}]/]);
    case 'Go':
      return tokens([SLASH_COMMENT], [RAW_BACKTICKS, QUOTED]);
    case 'Python':
    case 'TOML':
      return tokens([HASH_COMMENT], [TRIPLE_QUOTED, QUOTED]);
    default:
      return tokens([SPACED_COMMENT, /(?<!\S)\/\*[\s\S]*?\*\//], [HEREDOC, TRIPLE_QUOTED, QUOTED]);
  }
}

/** Where a file's strings are. It needs no parser, so that it serves every language and half-typed code. */
export function stringSpans(path: string, text: string): Span[] {
  const pattern = tokensFor(path);
  const spans: Span[] = [];
  const braces: ('block' | 'placeholder')[] = [];
  for (let match = pattern.exec(text); match; match = pattern.exec(text)) {
    const [token] = match;
    if (match.groups?.string !== undefined) {
      spans.push({ start: match.index, end: pattern.lastIndex });
    } else if (token === '{') {
      braces.push('block');
    } else if (token === '`' || (token === '}' && braces.pop() === 'placeholder')) {
      TEMPLATE_TEXT.lastIndex = pattern.lastIndex;
      const literal = TEMPLATE_TEXT.exec(text)?.[0] ?? '';
      pattern.lastIndex += literal.length;
      spans.push({ start: match.index, end: pattern.lastIndex });
      if (literal.endsWith('${')) {
        braces.push('placeholder');
      }
    }
  }
  return spans;
}
