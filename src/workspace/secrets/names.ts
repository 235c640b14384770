import { keywords } from './reading/keywords';

/** What a name says its value is. `related` only touches on secrets, like `key` or `passwordHash`. */
export type NameKind = 'password' | 'secret' | 'key' | 'token' | 'related';

/** Lower-case words of `camelCase`, `snake_case` and the like. Digits and signs only separate. */
export function wordsOf(text: string): string[] {
  return (text.match(/[A-Z]+(?![a-z])|[A-Z]?[a-z]+/g) ?? []).map((word) => word.toLowerCase());
}

const FOREIGN_PASSWORD =
  'kennwort|wachtwoord|contrasena|contraseña|senha|haslo|hasło|heslo|parola|salasana|losenord|lösenord|jelszo|jelszó|sifre|şifre|пароль|密码|密碼|口令|パスワード|비밀번호';
const ENDS_IN_PASSWORD = new RegExp(`(?:${FOREIGN_PASSWORD}|passwor[dt]|passord|mot.?de.?passe)$`, 'i');

/** A word for a password or the like, in any of the languages that names are known in. */
export const SECRET_WORD = new RegExp(
  `pass(?:wor[dt]|ord|wd|phrase)|secret|token|\\bkey\\b|credential|mot.de.passe|${FOREIGN_PASSWORD}`,
  'i',
);

/** Every name that `kindOfName` knows holds one of these. */
export const NAME_KEYWORDS = keywords(
  `pass|pw|secret|token|key|cred|auth|salt|mnemonic|pepper|psk|_pat|${FOREIGN_PASSWORD}`,
);

function oneOf(words: string): RegExp {
  return new RegExp(`^(?:${words.replaceAll(' ', '|')})$`);
}

/** Words that may follow the telling one without changing what the name means. */
const QUALIFIER = oneOf(
  'value val str string bytes base b hex raw plain plaintext text data default dev prod production staging live test local new old v admin root db database jwt list primary secondary',
);
const KEY_OWNER =
  /(?:api|secret|private|priv|access|sign|signing|encrypt|encryption|crypto|cipher|auth|master|licen[sc]e|client|app|application|account|subscription|service|consumer|admin|jwt|hmac|aes|shared|webhook|deploy|security|decryption|validation|functions)$/;
const PUBLIC = oneOf(
  'public pub publishable site anon cancellation page next continuation sync csrf xsrf idempotency recv gpg pgp',
);
const OTHER_PASS = oneOf(
  'first second last next render single multi by should must will low high proxy fastcgi uwsgi grpc scgi to can one two',
);
const PASSWORD_WORD =
  /pass(?:word|wd|phrase|code)s?$|^(?:pwd?|psk|(?:db|require|store|key|ssh|smtp|mail|ftp|admin|root|user|bind|src(?:store)?|dest(?:store)?)(?:pass|pwd?)|masterauth)$/;
const RELATED = oneOf('passw(?:or)?ds? secrets? tokens? keys? creds? auth authorization salt');

function tellingWords(name: string): string[] {
  const words = wordsOf(name);
  while (words.length > 1 && QUALIFIER.test(words.at(-1) ?? '')) {
    words.pop();
  }
  return words;
}

export function kindOfName(name: string): NameKind | undefined {
  const words = tellingWords(name);
  const last = words.at(-1) ?? '';
  const before = words.at(-2) ?? '';

  if (PASSWORD_WORD.test(last) || ENDS_IN_PASSWORD.test(name)) {
    return 'password';
  }
  if (last === 'pass') {
    return OTHER_PASS.test(before) ? undefined : 'password';
  }
  if (/secrets?$|^mnemonic$/.test(last) || /secretkeys?$/.test(before + last)) {
    return 'secret';
  }
  if (PUBLIC.test(before) || (/key|token/.test(last) && words.includes('public'))) {
    return undefined;
  }
  if (last === 'pepper' || (/keys?$/.test(last) && KEY_OWNER.test(before + last.replace(/keys?$/, '')))) {
    return 'key';
  }
  if (/tokens?$|^(?:credentials?|creds|auth|pat)$/.test(last)) {
    return 'token';
  }
  return words.some((word) => RELATED.test(word)) ? 'related' : undefined;
}

/** Names several secrets, so each member of its list or map may be one. */
export function isPlural(name: string): boolean {
  return /(?:passwords|secrets|tokens|keys|credentials|creds|(?:key|token|password).?(?:list|map|set))$/i.test(
    name,
  );
}

const ABOUT = oneOf(
  'forgot forgotten reset change changed update edit enter show hide toggle invalid wrong incorrect bad missing empty weak expired no is has use allow need needs requires err error msg message label lbl title hint icon route url path field column col param attr prop pref extra header action type event btn button input generate validate verify ask',
);

/** The name is about a secret and holds none, as `forgotPassword` and `INVALID_TOKEN` are. */
export function isAboutSecret(name: string): boolean {
  const words = tellingWords(name.replace(/^.*\.(?=\w+$)/, ''));
  const isKey = /secret|key/.test(words.at(-1) ?? '');
  return !isKey && words.length > 1 && (ABOUT.test(words[0] ?? '') || ABOUT.test(words.at(-2) ?? ''));
}

const NOT_A_CREDENTIAL = oneOf(
  'cache storage store sort partition primary foreign row object item group map hash index lookup message translation query route lock unique dedupe? idem field column meta config settings? state context project issue repo host node asset file bucket parent test flag s blob image react',
);

/** `MAILER_KEY` and `NONCE_SALT` are credentials if their value is random, where `key` or `CACHE_KEY` is an id. */
export function isServiceKey(name: string): boolean {
  const words = tellingWords(name);
  const isKey = words.at(-1) === 'key' || (words.at(-1) === 'salt' && /^[A-Z_]+$/.test(name));
  return isKey && words.length > 1 && !NOT_A_CREDENTIAL.test(words.at(-2) ?? '');
}

/** What is signed or encrypted with it is named, so even a sentence is the secret itself. */
export function isSigningName(name: string): boolean {
  return /jwt|sign|hmac|session|cookie|crypt|client|oauth|webhook|shared|app|api|secret.?key|token/i.test(
    name,
  );
}

/** Entries under such a name describe their keys: `labels: { password: … }`. */
export function describesItsKeys(name: string): boolean {
  return /^(?:labels?|messages?|errors?|icons?|routes?|paths|urls|rules?|validations?|validators|casts|schema|types|selectors|locators|placeholders?|translations?|titles|hints|descriptions|codes|widths|colou?rs|classes|styles|dependencies|permissions|columns|mappings?|aliases|endpoints|tooltips)$/.test(
    wordsOf(name).at(-1) ?? '',
  );
}
