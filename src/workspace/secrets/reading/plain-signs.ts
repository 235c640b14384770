const ODD_SPACE = /[\u00a0\u1680\u2000-\u200a\u202f\u205f\u3000]/g;
/** Only beside a separator: inside a word, a space would cut a secret in two. */
const INVISIBLE_AT_EDGE = /[\u200b-\u200f\u2060\ufeff](?:(?<=(?:^|[\s:=]).)|(?=[\s:=]|$))/g;
const CURLY_STRING = /[“„‘](?<=[:=(,>] {0,8}.)([^\n“”„‘’"']{1,256})[”“’]/g;
const DASH_OF_FLAG = /[–—](?<=\s.)(?=[A-Za-z])/g;
const ANY = /[\u00a0\u1680\u2000-\u201e\u202f\u205f\u2060\u3000\ufeff：＝]/;

/** Undoes what chat programs, word processors and input methods do to code. Every offset stays as it is. */
export function withPlainSigns(text: string): string {
  if (!ANY.test(text)) {
    return text;
  }
  return text
    .replace(ODD_SPACE, ' ')
    .replaceAll('：', ':')
    .replaceAll('＝', '=')
    .replace(INVISIBLE_AT_EDGE, ' ')
    .replace(CURLY_STRING, '"$1"')
    .replace(DASH_OF_FLAG, '-');
}
