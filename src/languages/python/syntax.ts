import { as, asName, asSpaces, closeGaps, type Gap } from '../../code/syntax/grammar-gaps';
import type { Syntax } from '../../code/syntax/parse';

const GAPS: Gap[] = [
  // Type parameters with defaults.
  [/(?<=\b(?:class|def|type) \w{1,80})\[(?:[^[\]]|\[(?:[^[\]]|\[[^[\]]*\])*\]){1,2000}\]/g, asSpaces],
  [/(?<=\{[\w.]{1,80}:)=(?=[<>^])/g, asName],
  [/\blazy import\b/g, as('import')],
  [/\blazy from\b/g, as('from')],
];

export const syntax: Syntax = { withoutGaps: (text) => withJoinedLines(closeGaps(text, GAPS)) };

const TOKEN =
  /#.*|"""(?:[^\\]|\\[\s\S])*?"""|'''(?:[^\\]|\\[\s\S])*?'''|"(?:[^"\\\n]|\\[\s\S])*"|'(?:[^'\\\n]|\\[\s\S])*'|[()[\]{}\n]/g;

/** Inside brackets indentation means nothing, but the grammar ends the block at a line that has less of it. */
function withJoinedLines(text: string): string {
  let depth = 0;
  const joined = text.replace(TOKEN, (token) => {
    depth += Number('([{'.includes(token)) - Number(')]}'.includes(token));
    return depth > 0 && /^[#\n]/.test(token) ? ' '.repeat(token.length) : token;
  });
  // A bracket that is still open is a real error, and must not swallow the rest of the file.
  return depth === 0 ? joined : text;
}
