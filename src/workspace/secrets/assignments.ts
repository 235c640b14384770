import { valueAssignedTo } from './assigned-value';
import type { FileContext } from './file-context';
import { judgeValue } from './judge-value';
import { kindOfName, NAME_KEYWORD, type NameKind } from './names';
import { type SecretKind, secretAt, secretKind } from './rule';
import type { Secret } from './secret';

const PASSWORD = secretKind('password', 'Password', 'high');
const SECRET = secretKind('secret', 'Secret value', 'high');
const KEY = secretKind('key', 'API or encryption key', 'high');
const TOKEN = secretKind('token', 'Access token', 'high');
const KINDS: Record<NameKind, SecretKind> = {
  password: PASSWORD,
  secret: SECRET,
  key: KEY,
  token: TOKEN,
  related: SECRET,
};

const NAME_CHARACTER = /[\w.-]/;
const NAME_REACH = 80;
const LINE_REACH = 160;

/** Literals given to a name that speaks of a password, secret, key or token. */
export function findAssignments(text: string, context: FileContext): Secret[] {
  const secrets: Secret[] = [];
  let covered = 0;
  for (const keyword of text.matchAll(NAME_KEYWORD)) {
    if (keyword.index < covered) {
      continue;
    }
    const { start, end } = nameAround(text, keyword.index);
    covered = end;
    const name = text.slice(start, end);
    const kind = kindOfName(name);
    if (!kind) {
      continue;
    }
    const nearby = text.slice(Math.max(0, start - LINE_REACH), start);
    const before = nearby.slice(nearby.lastIndexOf('\n') + 1);
    const found = valueAssignedTo({ text, name, before, end, context });
    if (found) {
      const judgement = judgeValue(name, kind, found.value, context);
      const softened = judgement === 'report' && !found.isCertain ? 'mask' : judgement;
      secrets.push(...secretAt(KINDS[kind], found.start, found.value, softened));
      covered = judgement === 'ignore' ? end : found.start + found.value.length;
    }
  }
  return secrets;
}

function nameAround(text: string, position: number): { start: number; end: number } {
  let start = position;
  while (start > position - NAME_REACH && NAME_CHARACTER.test(text.charAt(start - 1))) {
    start--;
  }
  while (text[start] === '-') {
    start++;
  }
  let end = position;
  while (end < position + NAME_REACH && NAME_CHARACTER.test(text.charAt(end))) {
    end++;
  }
  // `password.equals("…")` compares the name before it.
  return { start, end: text.endsWith('.equals', end) ? end - '.equals'.length : end };
}
