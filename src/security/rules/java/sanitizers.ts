import type { Behaviour } from '../rule-types';
import { SPRING } from './names';
import { FILE_READERS } from './resource-sinks';

const ESCAPE_UTILS = 'org.apache.commons.{lang,lang3,text}.StringEscapeUtils';
const ESAPI = 'org.owasp.esapi.*';
const STRING_UTILS = 'org.apache.commons.lang{,3}.StringUtils';

export const SANITIZERS: Behaviour[] = [
  {
    sanitizes: ['xss'],
    call: [
      `${ESAPI}.{encodeForHTML,encodeForHTMLAttribute,encodeForJavaScript,encodeForCSS,encodeForXML,encodeForXMLAttribute,getValidSafeHTML}`,
      'org.owasp.encoder.Encode.for{Html,HtmlContent,HtmlAttribute,HtmlUnquotedAttribute,JavaScript,JavaScriptBlock,JavaScriptAttribute,CssString,Xml,XmlContent,XmlAttribute}',
      `${ESCAPE_UTILS}.escape{Html,Html3,Html4,Xml,Xml10,Xml11}`,
      `${SPRING}.web.util.HtmlUtils.htmlEscape{,Decimal,Hex}`,
      `${SPRING}.web.util.JavaScriptUtils.javaScriptEscape`,
      'com.google.common.html.HtmlEscapers.htmlEscaper().escape',
      'org.jsoup.Jsoup.clean',
      'org.owasp.html.*.sanitize',
    ],
  },
  // Their templates escape what they are given.
  { call: 'org.thymeleaf.*TemplateEngine.process', sanitizes: ['xss'] },
  {
    sanitizes: ['xss', 'ssrf', 'open-redirect'],
    call: [
      'java.net.URLEncoder.encode',
      `${ESAPI}.encodeForURL`,
      'org.owasp.encoder.Encode.forUriComponent',
      `${SPRING}.web.util.UriUtils.encode`,
    ],
  },
  {
    sanitizes: ['xss', 'sql-injection', 'command-injection', 'ldap-injection', 'xpath-injection'],
    call: [
      'java.util.Base64.*.{encode,encodeToString}',
      'org.apache.commons.codec.binary.{Base64.encodeBase64{,String,URLSafeString},Hex.encodeHexString}',
      'java.util.HexFormat*.formatHex',
    ],
  },
  { sanitizes: ['sql-injection'], call: [`${ESAPI}.encodeForSQL`, '*.{enquoteLiteral,enquoteIdentifier}'] },
  { sanitizes: ['command-injection'], call: `${ESAPI}.encodeForOS` },
  { sanitizes: ['xpath-injection'], call: `${ESAPI}.encodeForXPath` },
  {
    sanitizes: ['ldap-injection'],
    call: [
      `${ESAPI}.{encodeForLDAP,encodeForDN}`,
      `${SPRING}.ldap.{support,core}.LdapEncoder.{filterEncode,nameEncode}`,
      `${SPRING}.ldap.filter.{Equals,Like}Filter`,
      'javax.naming.ldap.Rdn.escapeValue',
      'javax.naming.directory.{BasicAttributes,BasicAttribute}',
      'com.unboundid.ldap.sdk.Filter.{encodeValue,createEqualityFilter}',
    ],
  },
  {
    sanitizes: ['path-traversal'],
    call: [
      'java.io.File.getName',
      'java.nio.file.Path*.getFileName',
      'org.apache.commons.io.FilenameUtils.{getName,getBaseName,getExtension}',
      `${SPRING}.util.StringUtils.{getFilename,getFilenameExtension}`,
    ],
  },
  {
    sanitizes: 'all',
    call: [
      'java.lang.{Integer,Long,Short,Double,Float,Boolean}{,.valueOf}',
      'java.lang.{Integer.parseInt,Long.parseLong,Short.parseShort,Double.parseDouble,Float.parseFloat,Boolean.parseBoolean}',
      'java.math.{BigDecimal,BigInteger}',
      'java.util.UUID.{fromString,nameUUIDFromBytes}',
      'java.time.*.parse',
      'org.apache.commons.lang{,3}.math.NumberUtils.{toInt,toLong,toDouble}',
      'java.security.MessageDigest*.digest',
      '*.DigestUtils.{md5Hex,sha1Hex,sha256Hex,sha512Hex,md5DigestAsHex}',
      `${SPRING}.security.crypto.*PasswordEncoder.encode`,
      '*.{getClass,getSize,getContentLength}',
      // What a file holds is not its name.
      ...FILE_READERS,
    ],
  },
  {
    decodes: true,
    call: [
      'java.net.URLDecoder.decode',
      'java.util.Base64.*.decode',
      'org.apache.commons.codec.binary.{Base64.decodeBase64,Hex.decodeHex}',
      `${ESCAPE_UTILS}.unescape{Html,Html3,Html4,Xml,Java,EcmaScript}`,
      `${SPRING}.web.util.{HtmlUtils.htmlUnescape,UriUtils.decode}`,
      `${ESAPI}.{canonicalize,decodeForHTML,decodeFromURL,decodeFromBase64}`,
    ],
  },
  {
    validates: { operand: '0', for: 'all' },
    call: [
      `${STRING_UTILS}.{isNumeric,isAlpha,isAlphanumeric}`,
      'org.apache.commons.lang{,3}.math.NumberUtils.{isDigits,isCreatable,isParsable}',
    ],
  },
  {
    validates: { operand: '0', for: 'all', orThrows: true },
    call: ['java.lang.{Integer.parseInt,Long.parseLong,Double.parseDouble}', 'java.util.UUID.fromString'],
  },
];
