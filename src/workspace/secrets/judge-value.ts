import type { FileContext } from './file-context';
import type { NameKind } from './names';
import type { Judgement } from './rule';
import { isPlaceholder, isReference, looksMadeUp, looksRandom, wordsOf } from './values';

const SECRET_WORD = /pass(?:word|wd|phrase)|secret|token|\bkey\b|credential/i;
/** A URL, a path, a file, a CSS selector, markup or a pattern. */
const LOCATOR =
  /^(?:[a-z]+:\/\/|[.~]{0,2}\/[\w.-]+(?:\/|$)|[a-z]:\\|[#.][a-z][a-z-]+$|<\w.*>|\^.*\$$|\w*\[\w+=)|\.(?:pem|key|json|txt|crt|p12|jks|html?|[jt]sx?|ya?ml)$/i;
/** Words that configure something, as in `credentials: 'include'` or `password: 'required'`. */
const SETTING =
  /^(?:required|optional|string|str|text|hidden|include|omit|same-origin|inherit|read|write|basic|bearer|auto|enabled|disabled|boolean|number|object|any)$/i;

const CONSTANT_KEY = /[A-Z]_KEY$/;
const VERSION = /^[~^>=v]{0,2}\d+\.\d+\.[\dx]+(?:-[a-z]+[.\d]*)?$/;
const PASSWORD_HASH = /^\$(?:2[aby]|argon2\w*|scrypt|pbkdf2[\w-]*|[156y])\$/;

/** Decides on a literal that is assigned to a telling name: generous in masking, stingy in reporting. */
export function judgeValue(name: string, kind: NameKind, value: string, context: FileContext): Judgement {
  const isLocator = LOCATOR.test(value) && !looksRandom(value);
  // Private keys have a rule of their own, which keeps their BEGIN line readable.
  const isPem = /-----BEGIN [A-Z ]*(?:PRIVATE KEY|PUBLIC KEY|CERTIFICATE)/.test(value);
  if (isReference(value) || SETTING.test(value) || VERSION.test(value) || isLocator || isPem) {
    return 'ignore';
  }
  if (PASSWORD_HASH.test(value)) {
    return 'mask';
  }
  const judgement = judgeByKind(name, kind, value, context);
  const isDoubtful = context.isTemplate || context.isTranslation || isPlaceholder(value);
  return judgement === 'report' && isDoubtful ? 'mask' : judgement;
}

function judgeByKind(name: string, kind: NameKind, value: string, context: FileContext): Judgement {
  if (looksRandom(value)) {
    // `MAILER_KEY` is a credential, where a plain `key` is as likely an id.
    return kind !== 'related' || CONSTANT_KEY.test(name) ? 'report' : 'mask';
  }
  if (context.isTranslation) {
    return looksMadeUp(value) && /\d/.test(value) ? 'mask' : 'ignore';
  }
  if (kind === 'related') {
    const isTelling =
      /passw|secret|salt/i.test(name) || (CONSTANT_KEY.test(name) && /^[^_.:-]+$/.test(value));
    const isPossible = isTelling && value.length >= 6 && looksMadeUp(value);
    return isPossible ? 'mask' : 'ignore';
  }
  if (/\s/.test(value)) {
    return judgePhrase(kind, value);
  }
  if (kind === 'token' || kind === 'key') {
    return judgeKeyOrToken(name, kind, value);
  }
  if (namesSomething(name, kind, value)) {
    return 'mask';
  }
  // A capitalised word, or one in another script, is a label: "Passwort", "密码".
  const isLabel = /^\p{Lu}\p{Ll}+:?$|^[\p{Lo}\p{M}]+$/u.test(value);
  // A long name with a tiny value is an entry of some table, such as an icon's code.
  const isTiny = value.length < (name.split('-').length > 2 ? 6 : 3);
  return isLabel || isTiny ? 'mask' : 'report';
}

/** Text with spaces is a passphrase or, more often, a message. */
function judgePhrase(kind: NameKind, value: string): Judgement {
  const isSentence = /^\p{Lu}\p{Ll}* |[.!?:]$/u.test(value);
  if (kind === 'token' || (isSentence && SECRET_WORD.test(value))) {
    return 'ignore';
  }
  const isMessage = isSentence || /password/i.test(value) || !/^[a-z\d]+(?: [a-z\d]+)+$/.test(value);
  return kind === 'secret' && !isMessage ? 'report' : 'mask';
}

/** Parsers and maps have tokens and keys too, so plain words are no finding. */
function judgeKeyOrToken(name: string, kind: NameKind, value: string): Judgement {
  const isCredential = kind === 'key' || /api|access|auth|bearer|refresh|secret|bot|admin/i.test(name);
  if (value.length >= 8 && (looksMadeUp(value) || /^\d+$/.test(value))) {
    return isCredential && !namesSomething(name, kind, value) ? 'report' : 'mask';
  }
  return (isCredential && value.length >= 4) || /^[a-z]{16,}$/i.test(value) ? 'mask' : 'ignore';
}

/** An identifier, as in `RESET_PASSWORD = 'auth/reset-password'` or `secret: 'JWT_SECRET'`. */
function namesSomething(name: string, kind: NameKind, value: string): boolean {
  if (!/^[A-Za-z_][A-Za-z_./:-]*$|^[A-Z][A-Z\d]*(?:_[A-Z\d]+)+$/.test(value)) {
    return false;
  }
  const words = wordsOf(value);
  const nameWords = wordsOf(name);
  if (words.length === 1) {
    return nameWords.length === 1 && words[0] === nameWords[0];
  }
  const repeatsName = words.every((word) => nameWords.includes(word));
  const isQualified = /[./:]|^[A-Z\d_]+$/.test(value);
  return repeatsName || isQualified || (kind === 'password' && /password/i.test(value));
}
