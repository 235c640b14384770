import { asName, asSpaces, closeGaps, type Gap } from '../../code/syntax/grammar-gaps';
import type { Syntax } from '../../code/syntax/parse';

const GAPS: Gap[] = [
  // `new` of a value, and type parameters on a method.
  [/\bnew(?=\((?!\[|\*|[A-Za-z_][\w.]*\)|(?:map|chan|func|struct|interface)\b))/g, asName],
  [/(?<=^func \([^()\n]{1,200}\) \w{1,80})\[[^\n(]{1,300}\](?=\()/gm, asSpaces],
];

export const syntax: Syntax = { withoutGaps: (text) => closeGaps(text, GAPS) };
