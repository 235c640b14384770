import { judgeValue, type Role } from '../judge-value';
import {
  describesItsKeys,
  isAboutSecret,
  isPlural,
  isServiceKey,
  isSigningName,
  kindOfName,
  NAME_KEYWORDS,
  type NameKind,
} from '../names';
import { type Candidate, endOf, lineBefore } from '../reading/literals';
import { keysAbove } from '../reading/outline';
import type { Source } from '../reading/source';
import { type Judgement, KINDS, secretAt, unreportedIf } from '../rule';
import type { Secret } from '../secret';
import { isJoinedWords, looksMadeUp, looksRandom } from '../values';
import { quotedValues } from './assigned-value';
import { bareValues } from './bare-value';
import { isFlag, type NameSite } from './name-site';
import { pairedValues } from './paired-value';

const NAME_CHARACTER = /[\w.-]/;
const NAME_REACH = 80;
/** Follows a name that is only used, which most are. */
const ONLY_USED = /[;.]\s|\)[;,]|\);?\n|\?\./y;
const LITERAL_AHEAD = /[^\n"'`\d]{0,100}(?:\n[^\n"'`\d\w]{0,100})?["'`\d]/y;
const WORD_BEFORE = /(?:^|\W)([A-Za-z]{2,20})[ :]$/;
const USES_KEY = /jwt|crypt|cipher|\baes|hmac|signing|fernet|login\(|\bapi\b/i;
const SIGN_OF_ACCOUNT =
  /user|login|host|port\b|database|\bdb|smtp|mail|connect|auth|session|account|admin|jwt|cookie/i;
const NAMES_A_SECRET =
  /(?:existing|tls|ssl|cert|certificate|pull|registry|credentials?|password|ca|external|kubernetes|k8s)[_.-]?secrets?$/i;

/** Values given to a name that speaks of a password, secret, key or token. */
export function findAssignments(source: Source): Secret[] {
  const { text, context } = source;
  const kinds = new Map<string, NameKind | undefined>();
  const secrets: Secret[] = [];
  let covered = 0;
  for (const keyword of source.mentionsOf(NAME_KEYWORDS)) {
    if (keyword.start < covered) {
      continue;
    }
    const { start, end } = nameAround(text, keyword.start, keyword.end);
    covered = end;
    const name = text.slice(start, end);
    if (endOf(ONLY_USED, text, end) && !/["'] ?(?:[=!]=|\.equals)/.test(lineBefore(text, start, 14))) {
      continue;
    }
    const kind = kinds.has(name) ? kinds.get(name) : kindOfName(name);
    kinds.set(name, kind);
    if (!kind || (kind === 'related' && context.syntax === 'code' && !endOf(LITERAL_AHEAD, text, end))) {
      continue;
    }
    for (const secret of secretsOf({ source, name, start, end, before: lineBefore(text, start) }, kind)) {
      secrets.push(secret);
      // A name within a value is part of the value.
      if (secret.start - covered < 8) {
        covered = Math.max(covered, secret.end);
      }
    }
  }
  return secrets;
}

function nameAround(text: string, from: number, to: number): { start: number; end: number } {
  let start = from;
  while (start > from - NAME_REACH && NAME_CHARACTER.test(text.charAt(start - 1))) {
    start--;
  }
  while (text[start] === '-') {
    start++;
  }
  let end = to;
  while (end < to + NAME_REACH && NAME_CHARACTER.test(text.charAt(end))) {
    end++;
  }
  // A full stop ends a sentence.
  while (end > to && text[end - 1] === '.') {
    end--;
  }
  // `password.equals("…")` compares the name before it.
  return { start, end: /\.equals$/i.test(text.slice(to, end)) ? end - '.equals'.length : end };
}

function secretsOf(site: NameSite, kind: NameKind): Secret[] {
  const isTelling = kind !== 'related' || isServiceKey(site.name) || site.before.endsWith(':');
  const quoted = quotedValues(site, isTelling);
  const assigned = quoted.some(({ certainty }) => certainty === 'certain')
    ? quoted
    : [...quoted, ...bareValues(site)];
  const isSettled = assigned.some(({ certainty }) => certainty === 'certain');
  const found = isTelling && !isSettled ? [...assigned, ...pairedValues(site)] : assigned;
  return found.flatMap((candidate) => {
    const role = roleOf(site, kind, candidate);
    return secretAt(KINDS[role.kind], candidate, judgeInPlace(site, role, candidate));
  });
}

function parentOf({ source, start }: NameSite): string {
  return keysAbove(source.outline.at(start), 3)[0] ?? '';
}

/** A bare `key` or `secret` takes its meaning from what stands before it: `API key`, `Jwt:Key`, or its parent. */
function roleOf(site: NameSite, kind: NameKind, { value }: Candidate): Role {
  const { source, name, before } = site;
  if (!/^(?:key|secret|token)$/i.test(name) || value.length < 8) {
    return { name, kind };
  }
  if (/[?&]$/.test(before)) {
    return {
      name: `query ${name}`,
      kind: kind === 'related' && value.length >= 20 && looksRandom(value) ? 'key' : kind,
    };
  }
  const word = WORD_BEFORE.exec(before)?.[1];
  const longer = word === undefined ? undefined : kindOfName(`${word} ${name}`);
  if (longer !== kind && (longer === 'key' || longer === 'secret')) {
    return { name: `${word} ${name}`, kind: longer };
  }
  const isSettings = source.context.syntax === 'config' || source.context.name.endsWith('.json');
  const near = source.text.slice(Math.max(0, site.start - 120), site.end + value.length + 200);
  const isUsedAsKey = !isSettings && USES_KEY.test(near);
  if (kind === 'related' && isUsedAsKey && value.length >= 16 && looksRandom(value)) {
    return { name, kind: 'key' };
  }
  if (word !== undefined || !(isSettings || isUsedAsKey)) {
    return { name, kind };
  }
  const entry = source.outline.at(site.start);
  const holder = entry.parent?.kind === 'brackets' ? entry.parent.parent : entry.parent;
  const full = `${holder?.kind === 'field' ? holder.key.replace(/(?:settings|options|config)$/i, '') : ''} ${name}`;
  // Under `secret:` a `key` picks one entry of a secret that is kept elsewhere.
  const picksEntry = /secret|ref\b/i.test(holder?.key ?? '') && !looksRandom(value);
  return { name: full.trim(), kind: picksEntry ? kind : (kindOfName(full) ?? kind) };
}

/** The surroundings can show that a value is a name or a description, though it would pass for a weak password. */
function judgeInPlace(site: NameSite, role: Role, candidate: Candidate): Judgement {
  const { source, name, before, start } = site;
  const { text, context } = source;
  const { value } = candidate;
  const judgement = judgeValue(role, candidate, context);
  if (judgement === 'ignore') {
    return judgement;
  }
  // A link is there to be followed by every visitor.
  if (
    /(?:href=["']?|\]\()[^\s"')]*[?&;]$/.test(lineBefore(text, start, 400)) &&
    !/api|secret|pass/i.test(name)
  ) {
    return 'mask';
  }
  const onItsOwn = judgeValue(role, { ...candidate, certainty: 'possible' }, context);
  if (onItsOwn === 'report') {
    return judgement;
  }
  const isLowerCase = value === value.toLowerCase();
  const isReferenceName = NAMES_A_SECRET.test(name) || (role.kind === 'secret' && /\.[a-z]+\/$/.test(before));
  if ((isReferenceName && isLowerCase && name !== name.toUpperCase()) || describesItsKeys(parentOf(site))) {
    return onItsOwn;
  }
  if (isAboutSecret(name) || (isPlural(name) && source.context.syntax === 'code' && !looksMadeUp(value))) {
    return context.syntax === 'code' ? onItsOwn : 'mask';
  }
  const isInfrastructure = /\.(?:ya?ml|tf|hcl|bicep)$/.test(context.name) || isFlag(site);
  if (role.kind === 'secret' && isInfrastructure && isJoinedWords(value) && /[a-z]/.test(name)) {
    return unreportedIf(!isSigningName(role.name), judgement);
  }
  // A comment gives examples.
  if (context.syntax === 'code' && /^\s*(?:\/\/|\/?\*|# )/.test(before) && !looksMadeUp(value)) {
    return 'mask';
  }
  // A lone `password: 'word'` is a label, an icon or a column, unless an account or a connection is near.
  const isProperty = /^["']?\s*(?::(?!=|[^=\n]*=)|=>)/.test(text.slice(site.end, candidate.start));
  const isLone = /^[a-z]+$/i.test(name) && isProperty && context.syntax !== 'config' && !looksMadeUp(value);
  const near = text.slice(Math.max(0, start - 160), start) + text.substr(candidate.start + value.length, 160);
  return unreportedIf(isLone && !SIGN_OF_ACCOUNT.test(near), judgement);
}
