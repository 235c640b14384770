import { asSpaces, closeGaps, type Gap } from '../../code/syntax/grammar-gaps';
import type { Syntax } from '../../code/syntax/parse';

const GAPS: Gap[] = [
  // With short tags turned off, this is text.
  [/<\?xml\b/g, asSpaces],
  // `<?= $a, $b ?>` prints both.
  [/(?<=<\?=[^,()[\]'"?]{1,200}),/g, () => '.'],
];

export const syntax: Syntax = { withoutGaps: (text) => closeGaps(text, GAPS) };
