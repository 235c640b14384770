import { type MaskedText, masked, sliceMasked } from '../../report/masked';
import { estimateTokens, lengthWithin } from '../../runtimes/tokens';

const CUT = masked`\n(The rest did not fit.)`;

/** The text, or as many of its first lines as fit with a note that says so. Undefined if none does. */
export function linesWithin(text: MaskedText | undefined, maxTokens: number): MaskedText | undefined {
  if (!text || estimateTokens(text) <= maxTokens) {
    return text;
  }
  const end = text.lastIndexOf('\n', lengthWithin(text, maxTokens) - CUT.length);
  return end > 0 ? masked`${sliceMasked(text, 0, end)}${CUT}` : undefined;
}
