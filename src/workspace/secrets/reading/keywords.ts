/** Words that a rule starts from, in lower case. */
export type Keywords = readonly string[];

export interface Mention {
  start: number;
  end: number;
}

/** Five bits a character, which leaves out its case. */
const BITS = 5;
const LOW_BITS = 2 ** BITS - 1;
const SLOTS = 2 ** (3 * BITS);

const isUsed = new Uint8Array(SLOTS);
const bySlot = new Map<number, { word: string; of: Keywords }[]>();

function roll(slot: number, code: number): number {
  return ((slot << BITS) | (code & LOW_BITS)) & (SLOTS - 1);
}

/**
 * Declares a rule's keywords, separated by `|`. All rules' are then found in one pass over a text, where a
 * regular expression for each would take several times as long. Call it as a module loads.
 */
export function keywords(list: string): Keywords {
  const words = list.toLowerCase().split('|');
  for (const word of words) {
    const start = roll(roll(0, word.charCodeAt(0)), word.charCodeAt(1));
    const thirds =
      word.length > 2 ? [word.charCodeAt(2)] : Array.from({ length: 2 ** BITS }, (_, code) => code);
    for (const slot of thirds.map((code) => roll(start, code))) {
      isUsed[slot] = 1;
      bySlot.set(slot, [...(bySlot.get(slot) ?? []), { word, of: words }]);
    }
  }
  return words;
}

/** Where each set of keywords occurs, in any case and in order. */
export function findKeywords(text: string): Map<Keywords, Mention[]> {
  const found = new Map<Keywords, Mention[]>();
  // This loop is the search's hottest, and a bundle's module variables are slow to reach.
  const used = isUsed;
  let slot = 0;
  for (let index = 0; index < text.length; index++) {
    slot = ((slot << 5) | (text.charCodeAt(index) & 31)) & 0x7fff;
    if (used[slot] === 1 && index >= 2) {
      addMentions(found, text, index - 2, slot);
    }
  }
  return found;
}

function addMentions(found: Map<Keywords, Mention[]>, text: string, start: number, slot: number): void {
  for (const { word, of } of bySlot.get(slot) ?? []) {
    const end = start + word.length;
    const endsAlike = ((text.charCodeAt(end - 1) ^ word.charCodeAt(word.length - 1)) & LOW_BITS) === 0;
    if (endsAlike && text.slice(start, end).toLowerCase() === word) {
      const mentions = found.get(of) ?? [];
      mentions.push({ start, end });
      found.set(of, mentions);
    }
  }
}
