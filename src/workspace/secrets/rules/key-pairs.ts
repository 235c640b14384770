import type { Source } from '../reading/source';
import { KINDS, type SecretKind, secretAt, shapedKind } from '../rule';
import type { Secret } from '../secret';
import { isPlaceholder, isSequence, looksRandom } from '../values';

interface Pair {
  kind: SecretKind;
  id: RegExp;
  secret: RegExp;
}

// biome-ignore format: one pair a line reads as a table
const PAIRS: readonly Pair[] = [
  { kind: shapedKind('aws-secret-key', 'AWS secret access key', 'critical'), id: /^A[KS]IA/, secret: /^(?![\da-f]+$)[A-Za-z\d+/]{40}$/ },
  // The session token of a temporary key.
  { kind: KINDS.token, id: /^ASIA/, secret: /^[A-Za-z\d+/]{100,}={0,2}$/ },
  // Twilio.
  { kind: KINDS.token, id: /^(?:AC|SK)/, secret: /^[A-Za-z\d]{32}$/ },
  // Alibaba, Tencent, Google's storage and OAuth clients, and Razorpay.
  { kind: KINDS.key, id: /^(?:LTAI|AKID|GOOG|rzp_|\.apps)/, secret: /^(?![\da-f]+$)[\w+/-]{24,40}$/ },
];

const KEY_ID =
  /(?:A[KS]IA[A-Z\d]{16}|(?:AC|SK)[\da-f]{32}|LTAI[A-Za-z\d]{12,20}|AKID[A-Za-z\d]{32}|GOOG[A-Z\d]{16,57}|rzp_live_[A-Za-z\d]{14})(?![A-Za-z\d])|\.apps\.googleusercontent\.com/g;
const WORD = /[\w+/-]{24,}={0,2}/g;
const REACH = 300;
const LONGEST_TOKEN = 2000;

/** Half of a key pair has a shape, and that gives away the random string beside it. */
export function findKeyPairs({ text, longRunText }: Source): Secret[] {
  if (longRunText.search(KEY_ID) < 0) {
    return [];
  }
  const ids = [...text.matchAll(KEY_ID)];
  const secrets: Secret[] = [];
  let first = 0;
  for (const { 0: value, index: start } of text.matchAll(WORD)) {
    while ((ids[first]?.index ?? start) < start - REACH) {
      first++;
    }
    const end = start + value.length;
    const near = ids.slice(first, first + 8).filter(({ index }) => index < end + REACH);
    const isId = near.some(({ index }) => index >= start && index <= end);
    const pair = PAIRS.find(
      ({ id, secret }) =>
        value.length <= LONGEST_TOKEN && secret.test(value) && near.some(([each]) => id.test(each)),
    );
    if (pair && !isId && looksRandom(value)) {
      const isMadeUp = isPlaceholder(value) || isSequence(value) || near.every(([id]) => isPlaceholder(id));
      secrets.push(...secretAt(pair.kind, { start, value }, isMadeUp ? 'mask' : 'report'));
    }
  }
  return secrets;
}
