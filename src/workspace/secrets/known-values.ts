import { withUnixLineEnds } from '../text';
import type { Secret } from './secret';
import { decodeBase64, isDistinctive, looksLikePassword, looksRandom } from './values';

const PREFIX_LENGTH = 6;
/** Five bits a character, so the hash of a prefix rolls by shifting. */
const HASH_MASK = 2 ** (5 * PREFIX_LENGTH) - 1;
const FILTER_BITS = 16;
/** A shorter value could be part of an innocent word, so it must stand alone. */
const EMBEDDED_LENGTH = 10;

/** Secret values seen so far. Finds all of them in one pass over a text, however many there are. */
export class KnownValues {
  private readonly values = new Map<string, Secret>();
  private readonly lengthsByPrefix = new Map<number, Set<number>>();
  private readonly filter = new Uint8Array(2 ** FILTER_BITS);

  learn(text: string, secrets: readonly Secret[]): void {
    for (const secret of secrets) {
      // Line by line, since a key may be wrapped or quoted differently elsewhere.
      for (const line of withUnixLineEnds(text.slice(secret.start, secret.end)).split(/\n|\\r|\\n/)) {
        const value = line.replace(/^[\s"'`]+/, '').match(/^.*[^\s"'`,+\\]/)?.[0] ?? '';
        for (const form of secret.report ? formsOf(value) : [value]) {
          if (form.length >= PREFIX_LENGTH && !isFiller(form) && isDistinctive(form, secret.report)) {
            this.add(form, secret);
          }
        }
      }
    }
  }

  copy(): KnownValues {
    const copy = new KnownValues();
    for (const [value, secret] of this.values) {
      copy.add(value, secret);
    }
    return copy;
  }

  /** Each place where a known value occurs, as a secret that is no finding. */
  findIn(text: string): Secret[] {
    const found: Secret[] = [];
    if (this.values.size === 0) {
      return found;
    }
    const filter = this.filter;
    let hash = 0;
    for (let index = 0; index < text.length; index++) {
      hash = roll(hash, text.charCodeAt(index));
      if (filter[slotOf(hash)] === 1 && index >= PREFIX_LENGTH - 1) {
        found.push(...this.matchesAt(text, index + 1 - PREFIX_LENGTH, hash));
      }
    }
    return found;
  }

  private matchesAt(text: string, start: number, hash: number): Secret[] {
    const matches: Secret[] = [];
    for (const length of this.lengthsByPrefix.get(hash) ?? []) {
      const end = start + length;
      const secret = end <= text.length ? this.values.get(text.slice(start, end)) : undefined;
      const isInWord = /[a-z\d]/i.test(text.charAt(start - 1) + text.charAt(end));
      if (secret && (length >= EMBEDDED_LENGTH || !isInWord)) {
        matches.push({ ...secret, start, end, report: false });
      }
    }
    return matches;
  }

  private add(value: string, secret: Secret): void {
    let hash = 0;
    for (let index = 0; index < PREFIX_LENGTH; index++) {
      hash = roll(hash, value.charCodeAt(index));
    }
    this.values.set(value, secret);
    this.filter[slotOf(hash)] = 1;
    this.lengthsByPrefix.set(hash, (this.lengthsByPrefix.get(hash) ?? new Set<number>()).add(value.length));
  }
}

/** A program that was given base64 logs it decoded, and one that was given a URL or a list uses its parts. */
function formsOf(value: string): string[] {
  const decoded = decodeBase64(value)?.trim();
  const parts = (decoded ?? value)
    .split(/[\s:@=,;"']+/)
    .filter((part) => looksLikePassword(part) || looksRandom(part));
  return [value, ...(decoded && !/\s/.test(decoded) ? [decoded] : []), ...parts];
}

/** A value that keeps repeating its start would nearly match at every position of similar text. */
function isFiller(value: string): boolean {
  return value.split(value.slice(0, PREFIX_LENGTH), 6).length > 5;
}

function roll(hash: number, code: number): number {
  return ((hash << 5) | (code & 31)) & HASH_MASK;
}

function slotOf(hash: number): number {
  return Math.imul(hash, 0x9e3779b1) >>> (32 - FILTER_BITS);
}
