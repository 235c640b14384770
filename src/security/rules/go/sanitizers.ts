import type { Weakness } from '../catalog';
import type { Behaviour } from '../rule-types';

const HTML_REPLACER = 'html-replacer';
const ADDRESS: readonly Weakness[] = ['ssrf', 'open-redirect'];

/** A false result shows that the text has none of these characters. */
function lacks(characters: RegExp, weaknesses: readonly Weakness[]): Behaviour {
  return {
    call: 'strings.{ContainsAny,ContainsRune}',
    when: [{ on: '1', matches: characters }],
    validates: { operand: '0', for: weaknesses, byNull: true },
  };
}

export const SANITIZERS: readonly Behaviour[] = [
  {
    call: [
      'strconv.{Atoi,ParseInt,ParseUint,ParseFloat,ParseBool}',
      'time.ParseDuration',
      'net/netip.ParsePrefix',
      'github.com/*/uuid.{Parse,FromString,Validate}',
      'go.mongodb.org/mongo-driver*.ObjectIDFromHex',
    ],
    validates: { operand: '0', for: 'all', byNull: true },
  },
  {
    call: [
      'strconv.{Itoa,FormatInt,FormatUint,FormatFloat,FormatBool}',
      'time.{Parse,ParseInLocation}',
      'github.com/*/uuid.MustParse',
      'encoding/hex.EncodeToString',
      'crypto/*.{Sum,Sum224,Sum256,Sum384,Sum512}',
      'golang.org/x/crypto/bcrypt.GenerateFromPassword',
      'strings.{Count,Compare,LastIndex}',
    ],
    sanitizes: 'all',
  },
  // An address is harmless as text, but still chooses a host.
  {
    call: 'net.ParseIP',
    validates: { operand: '0', for: ['command-injection', 'sql-injection', 'xss', 'path-traversal'] },
  },
  {
    call: [
      'html.EscapeString',
      '{html,text}/template.{HTMLEscapeString,HTMLEscaper,JSEscapeString,JSEscaper}',
      'github.com/microcosm-cc/bluemonday*.{Sanitize,SanitizeBytes}',
      'encoding/{json,xml}.{Marshal,MarshalIndent}',
    ],
    sanitizes: ['xss'],
  },
  {
    call: ['net/url.{QueryEscape,PathEscape}', '{net/url.Values,*.Query()}.Encode'],
    sanitizes: [...ADDRESS, 'xss', 'path-traversal'],
  },
  { call: 'encoding/base{32,64}.*.EncodeToString', sanitizes: ['xss', 'sql-injection', 'command-injection'] },
  { call: 'strings.NewReplacer', when: [{ on: '0+', is: '<' }], type: HTML_REPLACER },
  { call: `${HTML_REPLACER}.Replace`, sanitizes: ['xss'] },
  { call: 'net/url.JoinPath', carries: '0' },
  { call: 'net/url.URL.String', when: [{ on: 'this.Host', matches: /^[^…]+$/ }], sanitizes: ADDRESS },

  {
    call: ['{path,path/filepath}.{Base,Ext}', 'github.com/cyphar/filepath-securejoin.SecureJoin'],
    sanitizes: ['path-traversal'],
  },
  // Cleaning a rooted path removes every `..`.
  {
    call: '{path,path/filepath}.{Clean,Join}',
    when: [{ on: '0', matches: /^\/…?$/ }],
    sanitizes: ['path-traversal'],
  },
  {
    call: ['path/filepath.IsLocal', 'io/fs.ValidPath'],
    validates: { operand: '0', for: ['path-traversal'] },
  },

  { call: 'github.com/lib/pq.{QuoteIdentifier,QuoteLiteral}', sanitizes: ['sql-injection'] },
  { call: 'github.com/jackc/pgx.Identifier.Sanitize', sanitizes: ['sql-injection'] },
  { call: '{github.com/go-ldap,gopkg.in}/ldap*.{EscapeFilter,EscapeDN}', sanitizes: ['ldap-injection'] },
  { call: '*shellescape.{Quote,QuoteCommand}', sanitizes: ['command-injection'] },
  {
    call: 'regexp.*.ReplaceAllString',
    when: [{ on: 'this', matches: /^\[\^[\w\\ -]*\][+*]?$|^\\[WD]\+?$/ }],
    sanitizes: 'all',
  },
  lacks(/\//, ['path-traversal']),
  lacks(/</, ['xss']),
  lacks(/'/, ['sql-injection', 'xpath-injection']),
  lacks(/^(?=.*;)(?=.*&)(?=.*\|)(?=.*\$)(?=.*`)/s, ['command-injection']),

  {
    call: [
      'net/url.{QueryUnescape,PathUnescape}',
      'html.UnescapeString',
      'encoding/{hex,base32.*,base64.*}.DecodeString',
    ],
    decodes: true,
  },
];
