import { wordsOf } from './values';

/** What a name says its value is. `related` only touches on secrets, like `key` or `passwordHash`. */
export type NameKind = 'password' | 'secret' | 'key' | 'token' | 'related';

/** Every name that `kindOfName` knows holds one of these. */
export const NAME_KEYWORD = /pass|pwd|pw\b|secret|token|key|cred|auth|salt|mnemonic/gi;

/** Words that may follow the telling one without changing what the name means. */
const QUALIFIER =
  /^(?:value|val|str|string|bytes|base|b|hex|raw|plain|data|default|dev|prod|production|staging|live|test|local|new|old|v|admin|root|db|database|jwt)$/;
const SECRET_KEY_PREFIX =
  /(?:api|secret|private|priv|access|sign|signing|encrypt|encryption|crypto|cipher|auth|master|license|client|app|application|account|subscription|service|consumer|admin|jwt|hmac|aes|shared|webhook|deploy)$/;
const PUBLIC = /^(?:public|pub|publishable|site|cancellation|page|next|csrf|xsrf)$/;
const OTHER_PASS = /^(?:first|second|last|next|render|single|multi|by|should|must|will|low|high|proxy)$/;
const RELATED = /^(?:passw(?:or)?ds?|secrets?|tokens?|keys?|creds?|auth|authorization|salt)$/;

export function kindOfName(name: string): NameKind | undefined {
  const words = wordsOf(name);
  while (words.length > 1 && QUALIFIER.test(words.at(-1) ?? '')) {
    words.pop();
  }
  const last = words.at(-1) ?? '';
  const before = words.at(-2) ?? '';

  if (/pass(?:word|wd|phrase|code)$|^(?:pwd|pw|(?:db|require|store|key|ssh)pass|masterauth)$/.test(last)) {
    return 'password';
  }
  if (last === 'pass') {
    return OTHER_PASS.test(before) ? undefined : 'password';
  }
  if (/secret$|^mnemonic$/.test(last) || /secretkeys?$/.test(before + last)) {
    return 'secret';
  }
  if (PUBLIC.test(before)) {
    return undefined;
  }
  if (last.endsWith('key') && SECRET_KEY_PREFIX.test(before + last.slice(0, -'key'.length))) {
    return 'key';
  }
  if (/token$|^(?:credentials?|auth)$/.test(last)) {
    return 'token';
  }
  return words.some((word) => RELATED.test(word)) ? 'related' : undefined;
}
