import { isPossibleSecret, secretsAmong } from '../judge-value';
import { keywords } from '../reading/keywords';
import { capturedBy, lineBefore, type Span } from '../reading/literals';
import type { Source } from '../reading/source';
import { KINDS, secretAt } from '../rule';
import type { Secret } from '../secret';
import {
  decodeBase64,
  isPublic,
  isReference,
  isSequence,
  looksLikePassword,
  looksMadeUp,
  looksRandom,
} from '../values';

/** A whole string, setting or word. Longer ones are images, fonts and the like. */
const LONG_VALUE = /(?<=^|[=:])[\w+/-]{20,128}={0,2}$/;
const SAYS_IT_IS_PUBLIC =
  /(?:id|ids|hash|sha\d*|digest|checksum|integrity|public\w*|class(?:name)?|href|src|path|url|name|commit|etag|version|source|target|parent|\bd)\W{1,6}$/i;
/** Starts at the sign, which is rare, and looks back for the word. */
const WORD_WITH_SIGN =
  /[!@#$%&*](?<=(?:^|[\s"'`:=>])([A-Za-z\d]{1,30}).)[\w!@#$%&*+]{0,30}(?=["'`<]|[.,]?(?:\s|$))/dg;
/** A method, an inner class, a version or a product. */
const NOTATION = /^\w+[#$][a-z_]+\d?$|[$@]\d$|^[\w*+]+\*[\w*+]+$/;
const SHORT_BASE64 = /: "?([A-Za-z\d+/]{10,200}={0,2})"?$/dgm;
const HASH = /\$(?:2[abxy]|argon2\w{1,2}|apr1|[156y])\$[\w$./=,+]{20,200}/dg;
const PASSWORD_WORDS = keywords('passw|passphrase|pwd|_pw|secret|credential|auth|login|log in');
const WORD = /(?!-)[^\s"'`=:,;()<>[\]{}|]{8,}/g;
/** A path, a selector, or an id in hex. */
const NO_PASSWORD = /[./]|^[a-z]*#[A-Za-z-]+$|^[a-z-]+@[a-z-]+$|^[\da-f-]+$/;
const LONGEST_LINE = 400;

/** What has the look of a credential, though no name is given to it. Hiding it takes little from a reader. */
export function findUnnamedValues(source: Source): Secret[] {
  const { text, context } = source;
  const spans = [
    ...randomValues(source),
    ...wordsWithSigns(source),
    ...(text.includes('$') ? [...text.matchAll(HASH)].map(capturedBy) : []),
    ...(context.syntax === 'code'
      ? []
      : [...text.matchAll(SHORT_BASE64)].map(capturedBy).filter(isEncodedPassword)),
  ];
  return [...onLinesAboutPasswords(source), ...spans.flatMap((span) => secretAt(KINDS.secret, span, 'mask'))];
}

/** In code, only a string is a value. */
function canBeValue({ text, context }: Source, start: number): boolean {
  return context.syntax !== 'code' || /["'`]/.test(text.charAt(start - 1));
}

function randomValues(source: Source): Span[] {
  const { text, context } = source;
  const spans: Span[] = [];
  for (const run of source.longRuns) {
    const value = /\d/.test(run.value) ? LONG_VALUE.exec(run.value)?.[0] : undefined;
    if (value === undefined || isWrappedLine(text, run) || !isToken(value)) {
      continue;
    }
    const end = run.start + run.value.length;
    const start = end - value.length;
    const before = lineBefore(text, start, 40);
    const opens = context.syntax === 'code' ? /(?:["'`]|[=:] ?)$/ : /["'`=: \t]$/;
    // Text that is one line may be a path, which a slash tells.
    const isAlone = before === '' && context.syntax !== 'code' && (start > 0 || !value.includes('/'));
    if (
      (isAlone || opens.test(before)) &&
      /^(?:["'`\s]|$)/.test(text.charAt(end)) &&
      !SAYS_IT_IS_PUBLIC.test(before)
    ) {
      spans.push({ start, value });
    }
  }
  return spans;
}

/** A line of a certificate, a signature or other wrapped data. Private keys have a rule of their own. */
function isWrappedLine(text: string, { start, value }: Span): boolean {
  const end = start + value.length;
  return (
    /(?:-----|[\w+/]{60})\n\s*$/.test(text.slice(Math.max(0, start - 100), start)) ||
    (value.length >= 60 && /^\n\s*[\w+/=]{4,}\n/.test(text.slice(end, end + 100)))
  );
}

function isToken(value: string): boolean {
  const isMixed = /[a-z]/.test(value) && /[A-Z]/.test(value);
  const isDrawing = /^[\dMLHVCSQTAZ-]+$/i.test(value);
  return isMixed && !isDrawing && looksRandom(value) && !isSequence(value) && !isPublic(value);
}

/** A capital, a number and a sign, as rules for passwords demand. */
function meetsPasswordRules(value: string): boolean {
  return /[A-Z]/.test(value) && /[!@#$%&*]/.test(value) && looksLikePassword(value) && !NOTATION.test(value);
}

function wordsWithSigns(source: Source): Span[] {
  return [...source.text.matchAll(WORD_WITH_SIGN)]
    .map((match) => {
      const { start } = capturedBy(match);
      return { start, value: source.text.slice(start, match.index + match[0].length) };
    })
    .filter(
      ({ start, value }) => canBeValue(source, start) && meetsPasswordRules(value) && !isReference(value),
    );
}

/** A piece of a Kubernetes Secret, such as a diff shows, does not say what it is. */
function isEncodedPassword({ value }: Span): boolean {
  const decoded = value.length % 4 === 0 ? decodeBase64(value)?.trim() : undefined;
  return decoded !== undefined && /^[!-~]+$/.test(decoded) && looksMadeUp(decoded) && /\d|=$/.test(value);
}

/** Whatever the syntax, a word that looks like a password, on a line that speaks of one, is likely to be it. */
function onLinesAboutPasswords(source: Source): Secret[] {
  const { text, context } = source;
  const secrets: Secret[] = [];
  for (const { start: from, value: line, mention } of source.linesMentioning(PASSWORD_WORDS)) {
    for (const { 0: word, index } of line.length <= LONGEST_LINE ? line.matchAll(WORD) : []) {
      const span = { start: from + index, value: word.replace(/[.?]+$|&[a-z]{2,}$/, '') };
      const isQuoted = /["']/.test(text.charAt(span.start - 1)) && /^p/i.test(text.charAt(mention));
      const isLikely =
        (isQuoted && isPossibleSecret(span.value)) || (/[A-Z]/.test(word) && looksLikePassword(span.value));
      if (!isLikely || !canBeValue(source, span.start) || NO_PASSWORD.test(span.value) || isSequence(word)) {
        continue;
      }
      const found = secretsAmong(
        { name: '', kind: 'password' },
        [{ ...span, certainty: 'possible' }],
        context,
      );
      secrets.push(
        ...found.map((secret) => ({ ...secret, report: secret.report && meetsPasswordRules(span.value) })),
      );
    }
  }
  return secrets;
}
