import type { FileContext } from './file-context';
import { isServiceKey, isSigningName, kindOfName, type NameKind, SECRET_WORD, wordsOf } from './names';
import type { Candidate } from './reading/literals';
import { type Judgement, KINDS, type SecretKind, secretAt } from './rule';
import type { Secret } from './secret';
import {
  decodeBase64,
  isDummy,
  isJoinedWords,
  isName,
  isPlaceholder,
  isProtected,
  isPublic,
  isReference,
  isSequence,
  isTechnicalTerm,
  looksLikePassword,
  looksMadeUp,
  looksNoisy,
  looksRandom,
} from './values';

/** What a value's place says that it is. `name` is empty where the place has none, as for an argument. */
export interface Role {
  name: string;
  kind: NameKind;
}

/** Words that configure or describe something, as in `credentials: 'include'` or `password: 'required|min:8'`. */
const SETTING_WORDS =
  'required|optional|nullable|sometimes|confirmed|present|string|str|text|varchar|nvarchar|char|binary|blob|bytea|boolean|bool|number|int|integer|object|array|any|unknown|hidden|visible|hashed|encrypted|masked|filtered|include|omit|same-origin|inherit|read|write|basic|bearer|auto|enabled|disabled|latest|workspace|files|compat|min|max|size|length|regex|prompt|stdin';
const SETTING = new RegExp(
  `^(?:${SETTING_WORDS})(?:$|[|:,(][\\w|:,()=* .-]*$|[?;]$| [a-z]+$| NOT NULL)`,
  'i',
);
const CODE = [
  // A URL, a path or a file.
  /^(?:(?:[a-z]+:)?\/\/|[.~]{0,2}\/[\w.:{}-]+(?:\/|$)|[a-z]:\\)|(?<!^(?:my|super)[\w.-]{0,40}secret)\.(?:pem|key|json|txt|crt|p12|pfx|jks|html?|[jt]sx?|ya?ml|php|py|png|svg|db|env)$/i,
  // A selector, markup, a pattern, a length or a colour.
  /^(?:[#.][a-z][a-z-]+(?:-\d+)?$|<[\w|/].*>|\^.*\$$|\w*\[[\w-]+=|[\d.]+(?:px|r?em|%|ms)$|#[\da-f]{6}$)/i,
  // A media type, or a marker in brackets.
  /^(?:application|image|text|audio|video|font)\/[\w.+-]+$|^\([a-z ]+\)$/,
  // A route's handler, or a class.
  /^[a-z_/]+#[a-z_]+$|^[A-Z][A-Za-z\\]*Controller@\w+$|^\\?(?:[A-Z]\w+(?:\\{1,2}|::))+\w+$/,
];
/** One with an anchor, a group of choices or a class. Generated passwords have signs too, but seldom such pairs. */
const REGULAR_EXPRESSION =
  /^\/(?:\^.*\$|(?=.*(?:\(\?[:!=<]|\\[wdsb][+*{]|\[a-z\]|\(\w+\|\w+)).*)\/[dgimsuvy]{0,4}$/;
/** The rest of a pattern's choices, as in `auth=true|mode=open`; the flag that a sentence names next; or an object identifier. */
const NO_VALUE = /^(?:true|false)\||^--[a-z][a-z-]+(?:=[a-z=-]+)?$|^[0-2](?:\.\d+){4,}$/;
const VERSION = /^(?:[~^>=v]{0,2}\d{1,4}\.\d{1,4}\.[\dx]{1,4}(?:-[\w.]+)?|[~^]\d+[.\d]*)$/;
const MESSAGE_WORD =
  /\b(?:required|must|invalid|enter|please|least|characters?|match|incorrect|wrong|cannot|should|missing|forgot)\b/i;
/** What people put into a secret that they think up, and into no name of one. */
const BOAST = /(?<![a-z])(?:my|super|very|top|dev|default)/i;
const SHORTEST_GUESS = 6;
const OTHER_SCRIPT = /[^\P{L}\p{Script=Latin}]/u;

/** Decides on a value in a telling place: generous in masking, stingy in reporting. */
export function judgeValue(role: Role, candidate: Candidate, context: FileContext): Judgement {
  if (candidate.certainty === 'possible' && candidate.value.length < SHORTEST_GUESS) {
    return 'ignore';
  }
  const value = candidate.value
    .replace(/^\\"(.*)\\"$/, '$1')
    .replace(/\\u([\da-f]{4})/gi, (_, code: string) => String.fromCharCode(Number.parseInt(code, 16)));
  if (isProtected(value)) {
    return 'mask';
  }
  if (isNoSecret(value)) {
    return 'ignore';
  }
  const judgement = judgeByStrength(role, { ...candidate, value }, context);
  const isEncrypted = /(?:encrypted|hashed|sealed|cipher(?:ed)?)[_.-]?(?:pass|secret|token|api)/i.test(
    role.name,
  );
  if (judgement !== 'report') {
    return judgement;
  }
  const isMadeUp = [value, decodeBase64(value)].some(
    (form) => form && (isPlaceholder(form) || isDummy(form)),
  );
  const looksLikeSyntax = value.length <= 2000 && (REGULAR_EXPRESSION.test(value) || NO_VALUE.test(value));
  return context.isTemplate || isEncrypted || isMadeUp || looksLikeSyntax ? 'mask' : 'report';
}

function isNoSecret(value: string): boolean {
  // Private keys have a rule of their own, which keeps their BEGIN line readable.
  const isSetting = SETTING.test(value) || VERSION.test(value) || isTechnicalTerm(value);
  if (isReference(value) || isSetting || isPublic(value) || value.includes('PRIVATE KEY-')) {
    return true;
  }
  const isCode = value.length <= 2000 && CODE.some((pattern) => pattern.test(value));
  return isCode && (value.includes('://') || !(looksRandom(value) || looksNoisy(value)));
}

function judgeByStrength(role: Role, candidate: Candidate, context: FileContext): Judgement {
  const { name, kind } = role;
  const { value, certainty } = candidate;
  if (isSequence(value) && kind !== 'password') {
    return kind === 'related' ? 'ignore' : 'mask';
  }
  if (value.replace(/\n\s*/g, '').split(',', 100).every(looksRandom) || looksNoisy(value)) {
    return kind !== 'related' || (isServiceKey(name) && value.length >= 16) ? 'report' : 'mask';
  }
  if (kind === 'related') {
    const isTelling =
      /passw|secret|salt/i.test(name) || (/[A-Z]_KEY$/.test(name) && looksLikePassword(value));
    return isTelling && isPossibleSecret(value) && !/[\\[(]/.test(value) ? 'mask' : 'ignore';
  }
  const isChosen = kind === 'password' || kind === 'secret';
  if (looksLikePassword(value) && (isChosen || certainty === 'certain' || /cred/i.test(name))) {
    return isChosen || isCredentialName(role, value) ? 'report' : 'mask';
  }
  if (certainty === 'possible' || context.isTranslation) {
    // `correct-horse-42` would be a name anywhere else.
    const isWordsAndNumber =
      kind === 'password' && /^(?:[a-z]{3,}[-_])+\d{2,}$/i.test(value) && !SECRET_WORD.test(value);
    const isPossible =
      isPossibleSecret(value) && (isChosen || looksLikePassword(value) || value.length >= 20);
    return isPossible || isWordsAndNumber ? 'mask' : 'ignore';
  }
  const judgement = judgeWeakValue(role, value, context);
  if (certainty === 'probable') {
    return judgement === 'ignore' || isName(value) || /\s/.test(value) ? 'ignore' : 'mask';
  }
  return judgement === 'report' && context.isBuild && !looksMadeUp(value) ? 'mask' : judgement;
}

export function isPossibleSecret(value: string): boolean {
  const isOther =
    /[(){}[\]<>=\\]|^[A-Z]+\d+[A-Z]?$|^[A-Z][a-z]+\d$|@[\w-]+\.[a-z]/.test(value) || isSequence(value);
  return value.length >= SHORTEST_GUESS && looksMadeUp(value) && !isName(value) && !isOther;
}

/** Parsers and maps have tokens too, and `token123` is nobody's. */
function isCredentialName({ name, kind }: Role, value: string): boolean {
  const isCredential =
    kind === 'key' ||
    /api|access|auth|bearer|refresh|secret|bot|admin|cred/i.test(name) ||
    /^[A-Z_]+$/.test(name);
  return isCredential && !/^(?:my|some|abc)?[_-]?(?:api|access)?[_-]?(?:token|key|abc)[_-]?\d*$/i.test(value);
}

/** A word, a phrase or a short password, in a place that says it is a secret. */
function judgeWeakValue(role: Role, value: string, context: FileContext): Judgement {
  const { name, kind } = role;
  const isVariable = /^[A-Z\d]+(?:_[A-Z\d]+)+$/.test(name) && context.syntax !== 'code';
  if (OTHER_SCRIPT.test(value) && !looksMadeUp(value)) {
    return isVariable ? 'mask' : 'ignore';
  }
  if (/\s/.test(value)) {
    return judgePhrase(role, value, isVariable);
  }
  if (namesSomething(role, value)) {
    return context.syntax === 'code' || /[./:]/.test(value) ? 'ignore' : 'mask';
  }
  if (mayNameSecret(name, value, context)) {
    return 'mask';
  }
  if (kind === 'token' || kind === 'key') {
    const isCredential = isCredentialName(role, value);
    if (value.length >= 8 && (looksMadeUp(value) || /^\d+$/.test(value))) {
      return isCredential && (kind === 'key' || !isJoinedWords(value)) ? 'report' : 'mask';
    }
    if (kind === 'key' && value.length >= 12 && /jwt|sign|hmac|crypt|aes/i.test(name)) {
      return 'report';
    }
    return (isCredential && /^(?!\d+$).{4}/.test(value)) || /^[a-z]{16,}$/i.test(value) ? 'mask' : 'ignore';
  }
  // A capitalised word is a label, such as "Passwort", and a short one in capitals a marker, such as "LDAP".
  const isLabel = /^\p{Lu}\p{Ll}+[:*]?$|^\p{Lu}{1,5}$/u.test(value);
  const isTranslated = SECRET_WORD.test(value) && !/password|passwd|secret|token|key|\d/i.test(value);
  if (isTranslated || (isLabel && SECRET_WORD.test(value) && !isVariable)) {
    return 'ignore';
  }
  // A long name with a tiny value is an entry of some table, such as an icon's code.
  const isTiny = value.length < (name.split('-').length > 2 ? 6 : 3);
  const isDottedName = /^[A-Za-z]+(?:\.[A-Za-z]+)+,?$/.test(value);
  return isLabel || isTiny || isDottedName ? 'mask' : 'report';
}

/** Text with spaces is a passphrase or, more often, a message. */
function judgePhrase({ name, kind }: Role, value: string, isVariable: boolean): Judgement {
  if (kind === 'token' || MESSAGE_WORD.test(value)) {
    return 'ignore';
  }
  if (
    kind === 'password' &&
    value.split(' ').some((word) => /\p{L}\d+(?:\p{Ll}|!)/u.test(word) && looksMadeUp(word))
  ) {
    return 'report';
  }
  const isSigned = kind === 'password' ? /phrase/i.test(name) : /jwt|sign|hmac|crypt/i.test(name);
  if (isSigned || (isVariable && kind !== 'key')) {
    return !isSigned && describesName(name, value) ? 'mask' : 'report';
  }
  const isPlain = /^[a-z\d]+(?: [a-z\d]+)+$/.test(value);
  if (SECRET_WORD.test(value) && !(isPlain && kind !== 'password')) {
    return isSigningName(name) && value.split(' ').length > 3 ? 'mask' : 'ignore';
  }
  return isPlain && (kind === 'secret' || /^[A-Z]+(?:_[A-Z]+)+$/.test(name)) ? 'report' : 'mask';
}

/** Help text, as in `SMTP_PASSWORD = "Mail account password"`. */
function describesName(name: string, value: string): boolean {
  const isProse = /^\p{Lu}\D+$/u.test(value) && !BOAST.test(value) && !/^(?:this|it)\b/i.test(value);
  return isProse && wordsOf(value).includes(wordsOf(name).at(-1) ?? '');
}

/** `secretKey: postgres-password` picks an entry, `secret: 'JWT_SECRET'` a variable, `PASSWORD = "j_password"` a parameter. */
function mayNameSecret(name: string, value: string, context: FileContext): boolean {
  if (BOAST.test(value) || !isJoinedWords(value)) {
    return false;
  }
  if (value.includes('/') || (/^[A-Z\d_]+$/.test(value) && kindOfName(value) !== undefined)) {
    return true;
  }
  const isSelector =
    context.syntax === 'code'
      ? /^[A-Z]+$/.test(name)
      : /^[a-z]+[A-Z]/.test(name) && /\.ya?ml$/.test(context.name);
  return isSelector && /^[a-z_.-]+(?:password|secret|key|token)$/.test(value);
}

/** An identifier, as in `RESET_PASSWORD = 'auth/reset-password'` or `PASSWORD = 'password'`. */
function namesSomething({ name }: Role, value: string): boolean {
  if (!/^[A-Za-z_][A-Za-z_./:-]*$/.test(value) && !isJoinedWords(value)) {
    return false;
  }
  const words = wordsOf(value);
  const nameWords = wordsOf(name);
  if (words.length === 1) {
    const isSameWord = nameWords.length === 1 && words[0] === nameWords[0] && !/\d/.test(value);
    return isSameWord || /^(?:pwd|PASSWORD|PASS|SECRET|TOKEN)$/.test(value);
  }
  const repeatsName = words.every((word) => nameWords.includes(word));
  const isQualified =
    /[./:]/.test(value) && !/\d\d/.test(value) && !BOAST.test(value) && kindOfName(value) !== undefined;
  const isField =
    /^(?:user|new|old|current|confirm|plain|hashed|txt|input)[_-]?(?:password|pwd)$|^password[_-]?(?:hash|field|input|confirm\w*|digest)$/i.test(
      value,
    );
  return repeatsName || isQualified || isField;
}

/** The secrets among the values that a place holds. */
export function secretsAmong(
  role: Role,
  found: readonly Candidate[],
  context: FileContext,
  kind: SecretKind = KINDS[role.kind],
): Secret[] {
  return found.flatMap((candidate) => secretAt(kind, candidate, judgeValue(role, candidate, context)));
}
