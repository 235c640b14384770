import { MASK_CHARACTER } from '../../../report/masked';
import { isPossibleSecret, type Role, secretsAmong } from '../judge-value';
import { type Argument, argumentsAt } from '../reading/expressions';
import { keywords } from '../reading/keywords';
import { type Candidate, candidates, endOf, lineBefore } from '../reading/literals';
import type { Source } from '../reading/source';
import { KINDS, type SecretKind, secretKind } from '../rule';
import type { Secret } from '../secret';
import { looksNoisy, looksRandom } from '../values';

const SIGNING_KEY = secretKind('signing-key', 'Signing or encryption key', 'high', 321);
const PASSWORD: Role = { name: '', kind: 'password' };
const KEY: Role = { name: 'signing', kind: 'secret' };

interface Signature {
  callee: RegExp;
  /** Which argument is the credential, counted from 0. */
  position: number;
  role: Role;
}

// biome-ignore format: one signature a line reads as a table
const SIGNATURES: readonly Signature[] = [
  { role: KEY, position: 1, callee: /(?:createHmac|create(?:De)?[cC]ipher(?:iv)?|(?:jwt|JWT|jsonwebtoken)(?:\.|::)(?:sign|verify|encode|decode)|signWith|(?:AES|DES|RC4)\.(?:en|de)crypt|Hmac(?:SHA\d+|MD5))$/ },
  { role: KEY, position: 0, callee: /(?:cookieParser|SecretKeySpec|hmac\.new|Algorithm\.HMAC\d{3}|hmacShaKeyFor|setSigningKey|SymmetricSecurityKey|SignedString|from_secret|Fernet|AES\.new|aes\.NewCipher|NewCookieStore|HMACSHA\d+)$/ },
  { role: KEY, position: 2, callee: /(?:hash_hmac|openssl_(?:en|de)crypt)$/ },
  { role: PASSWORD, position: 0, callee: /(?:ssh\.Password|bcrypt\w*\.hash(?:Sync|pw)?|password_hash|generate_password_hash|make_password|[eE]ncoder(?:\(\))?\.encode)$/ },
  { role: PASSWORD, position: 1, callee: /(?:(?:Basic|Digest|Ntlm)Auth|basic_auth|(?:Network|Password|PS)Credentials?|PasswordAuthentication|UserPassword|[cC]redentials\.basic|simple_bind(?:_s)?|auth\.basic|WiFi\.begin|\bdb\.auth|(?:smtp|imap|ftp|server|mail|conn)\w*\.login)$/ },
  { role: PASSWORD, position: 2, callee: /(?:getConnection|mysqli?(?:_p?connect)?|\bPDO|Sequelize|(?:mysql|MySQLdb)\.connect|DBI->connect|PlainAuth|ldap_bind|ftp_login|ssh2_auth_password|imap_open|odbc_connect|\bFTP(?:_TLS)?|create_(?:super)?user|WithEmailAndPassword)$/ },
  { role: PASSWORD, position: 3, callee: /(?:mysql_real_connect|NewDialer)$/ },
];

/** Words of functions that take a credential, in any library. */
const CALLEE_WORDS = keywords(
  'conn|login|logon|log_in|sign|auth|cred|bind|passw|client|hmac|cipher|crypt|secret|dial|smtp|ftp|imap|ldap|mysql|oracle|redis|pdo|sequelize|fernet|aes|jwt|jsonwebtoken|cookie|certificate|keystore|securitykey|wifi|user|encoder|open_|search',
);
const REST_OF_CALLEE = /[\w$]{0,40}(?:(?:\.|::|->)\w{1,30})?(?: ?\(| (?=["']))/y;
const TAKES_CREDENTIAL =
  /(?:connect|connection|conn|log_?[io]n|sign_?in|auth|authenticate|auth_?handler|credentials?|bind|client|crypt|dialer|dial|certificate|(?:create|add)_?user|user\w*\.create|search|(?:password|pass)\w*|(?:smtp|imap|ftp|ldap|redis)\w*(?:(?:\.|::)(?:start|new|open))?|keystore\.load|(?:credentials?|client|auth)(?:\.|::)(?:new|create|of|basic))(?:_?(?:async|sync|as|with\w+|\d))?$/i;
/** A string that is an argument is near. Most calls have none, and need no reading. */
const STRING_AHEAD = /[^;"'`]{0,200}["'`]/y;

/** Credentials that are passed by position, so that no name gives them away. */
export function findCalls(source: Source): Secret[] {
  const { text, context } = source;
  const secrets: Secret[] = [];
  let covered = 0;
  for (const word of source.mentionsOf(CALLEE_WORDS)) {
    const opened = word.start < covered ? undefined : endOf(REST_OF_CALLEE, text, word.end);
    if (!opened || !endOf(STRING_AHEAD, text, opened)) {
      continue;
    }
    covered = opened;
    const callee = lineBefore(text, opened - 1, 60).trimEnd();
    const signature = SIGNATURES.find((each) => each.callee.test(callee));
    if (!signature && !TAKES_CREDENTIAL.test(callee)) {
      continue;
    }
    const positional = argumentsAt(text, opened, text[opened - 1] === '(').list.filter(
      ({ keyword }) => keyword === undefined,
    );
    const known = candidates(signature && positional[signature.position]?.literal, 'certain');
    const role = signature?.role ?? PASSWORD;
    const kind: SecretKind = role === KEY ? SIGNING_KEY : KINDS.password;
    const found = secretsAmong(
      role,
      known.length > 0 || role === KEY ? known : likelyCredential(positional, callee),
      context,
      kind,
    );
    // A call that opens a string, as in an error message, is only talked about.
    const isQuoted = /["'`][\w.]+$/.test(callee);
    secrets.push(
      ...found.map((secret) => (isQuoted || isOwnName(text, secret) ? { ...secret, report: false } : secret)),
    );
  }
  return secrets;
}

function isOwnName(text: string, { start, end }: Secret): boolean {
  return /^(?:my_?)?(?:pass|passwd|password|pwd|pw)$/i.test(text.slice(start, end));
}

/** The last argument that looks like one. Hosts, users and ids come first, and may look like one too. */
function likelyCredential(list: readonly Argument[], callee: string): Candidate[] {
  const index = list.findLastIndex(({ literal, code }) =>
    literal
      ? isPossibleSecret(literal.value) ||
        looksRandom(literal.value) ||
        looksNoisy(literal.value) ||
        literal.value.startsWith(MASK_CHARACTER)
      : /pass|pwd|secret|token/i.test(code) && !/cancel/i.test(code),
  );
  const literal = list[index]?.literal;
  if (!literal) {
    // A plain word is a password only after a user's name.
    const [user, password] = list;
    const isLogin =
      list.length === 2 &&
      /log_?in$|\.authenticate$/i.test(callee) &&
      /user|name|mail|@|admin|root/i.test(user?.literal?.value ?? '');
    return isLogin ? candidates(password?.literal, 'certain') : [];
  }
  const isId = /^[\da-f]{8}-[\da-f-]{27}$|^[\da-f]{24}$/i.test(literal.value) && index === 0;
  const canLead = list.length === 1 || !list[1]?.literal;
  const isPlainly = looksRandom(literal.value)
    ? literal.value.length >= 20
    : /[!@#$%^&*]/.test(literal.value) || /auth$/i.test(callee);
  return index > 0 || (canLead && isPlainly && !isId) ? candidates(literal, 'possible') : [];
}
