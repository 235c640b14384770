import { asSpaces, closeGaps, type Gap } from '../../code/syntax/grammar-gaps';
import type { Syntax } from '../../code/syntax/parse';
import { isPage } from './pages/page-files';
import { readPage } from './pages/read-page';

const GAPS: Gap[] = [
  // A condition may cut through a statement or a declaration. Then only its first branch is read.
  [/^[ \t]*#[ \t]*(?:else|elif)\b[\s\S]{0,20000}?^[ \t]*#[ \t]*endif\b.*/gm, asSpaces],
  [/^[ \t]*#(?:[ \t]*(?:if|endif)\b|:).*/gm, asSpaces],
  [/(?<=[[,] ?)\.\. ?(?=var \w+ ?[,\]])/g, asSpaces],
  [/(?<=^[ \t]*extension)<[^()]{1,200}>(?=\()/gm, asSpaces],
  [/,?[ \t]*\ballows ref struct\b/g, asSpaces],
  [/(?<=[(,]\s{0,99})params(?= (?![\w.<>?]+\[\]))/g, asSpaces],
  // The grammar takes a collection for an index, which cannot be empty or end in a comma.
  [/(?<=(?:[=(,:>?]|\breturn)\s{0,99})\[\s{0,99}\]/g, (found) => `""${asSpaces(found.slice(2))}`],
  [/,(?=\s{1,200}\])/g, asSpaces],
  [/(?<=\w)\?(?=\.[\w.]{1,200} [-+]?= )/g, asSpaces],
];

export const syntax: Syntax = {
  read: (path, text) => ({ ...(isPage(path) ? readPage(path, text).reading : { text }), grammar: 'c-sharp' }),
  withoutGaps: (text) => closeGaps(text, GAPS),
};
