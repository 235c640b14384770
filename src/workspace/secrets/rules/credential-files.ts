import { type Role, secretsAmong } from '../judge-value';
import { kindOfName } from '../names';
import { type Certainty, candidates, capturedBy } from '../reading/literals';
import type { Source } from '../reading/source';
import { KINDS, secretAt } from '../rule';
import type { Secret } from '../secret';
import { looksRandom } from '../values';

const PASSWORD: Role = { name: '', kind: 'password' };

/** Files in which a password has a place on each line, and no name. */
// biome-ignore format: one format a line reads as a table
const FORMATS: readonly { name: RegExp; line: RegExp; certainty: Certainty }[] = [
  { name: /pgpass/, line: /^(?!#)(?:(?:[^:\\\n]|\\.){1,200}:){4}(.+)$/dgm, certainty: 'certain' },
  { name: /^userlist\.txt$/, line: /^"[^"\n]{1,200}" +"([^\n]{1,200}?)"/dgm, certainty: 'certain' },
  { name: /^(?:pap|chap)-secrets$/, line: /^(?!#)\S+[ \t]+\S+[ \t]+"?([^\s"]+)/dgm, certainty: 'certain' },
  // `user:password`, perhaps after a host.
  { name: /passw(?:or)?ds?\b|secrets?\b|cred(?:ential)?s?\b|logins|accounts|users\b|auth\b/, line: /^(?!#)(?:\S{1,200}[ \t]{1,80})?[\w.@-]{1,200}:(?!\/\/)(\S+)$/dgm, certainty: 'possible' },
  // A line of `.pgpass` that was pasted, or saved under another name. An IPv6 address has the same form.
  { name: /^/, line: /^(?!(?:[\da-fA-F]{1,4}:){7})[\w.*-]{1,200}:(?:\d{4,5}|\*):[\w*-]{1,64}:[\w.@-]{1,64}:(\S+)$/dgm, certainty: 'possible' },
];

const MAX_LENGTH = 8192;
const TEXT_EXTENSION = /\.(?:txt|text|dat|secret|key|b64|bak)$/;
const PUBLIC_FILE = /\.(?:pub|crt|cer|sig|asc|sha\d*|md5|sum|hash)$|public/;
const HOLDS_CREDENTIAL = /keyfile$|\.key$|erlang\.cookie$|^key$/;
const SECRETS_FOLDER = /(?:^|\/)\.?(?:secrets?|credentials|creds)\/[^/]+$/;

export function findInCredentialFiles(source: Source): Secret[] {
  const { text, context } = source;
  if (context.syntax === 'code') {
    return [];
  }
  const formats = FORMATS.filter(
    ({ name, certainty }) =>
      name.test(context.name) && (certainty === 'certain' || context.syntax === 'prose'),
  );
  const inLines = formats.flatMap(({ line, certainty }) =>
    [...text.matchAll(line)].flatMap((match) => candidates(capturedBy(match), certainty)),
  );
  return inLines.length > 0 ? secretsAmong(PASSWORD, inLines, context) : wholeFile(source);
}

/** A file that holds values and nothing else. Its name, or its folder's, says whether they are credentials. */
function wholeFile({ text, context }: Source): Secret[] {
  const { name, path } = context;
  if (name === '' || text.length > MAX_LENGTH || PUBLIC_FILE.test(name)) {
    return [];
  }
  const lines = [...text.matchAll(/^[ \t]*([^\s#].*)/dgm)]
    .map(capturedBy)
    .map(({ start, value }) => ({ start, value: value.trimEnd() }));
  const named = kindOfName(name) === 'related' ? undefined : kindOfName(name);
  const stem = name.replace(TEXT_EXTENSION, '');
  const isKept = HOLDS_CREDENTIAL.test(name) || HOLDS_CREDENTIAL.test(stem) || SECRETS_FOLDER.test(path);
  const kind = named ?? kindOfName(stem) ?? (isKept ? 'secret' : undefined);
  const isSingle = lines.length === 1;
  const isPhrase = isSingle && kind === 'password' && context.syntax === 'prose';
  const isSetting = (value: string): boolean => /^[\w./:-]{3,} ?(?:=[^=]|: )|^-----/.test(value);
  if (lines.some(({ value }) => isSetting(value) || (/\s/.test(value) && !isPhrase))) {
    return [];
  }
  if (!kind || (kind === 'related' && !isKept)) {
    const [only] = lines;
    // Hex alone is more often a commit or a checksum.
    return only && isSingle && looksRandom(only.value) && /[G-Zg-z]/.test(only.value)
      ? secretAt(KINDS.secret, only, 'mask')
      : [];
  }
  const role: Role = { name: '', kind: kind === 'password' ? kind : 'secret' };
  const isSure = isSingle && (kind === 'password' || kind === 'secret' || isKept);
  const found = lines.flatMap((line) => candidates(line, isSure ? 'certain' : 'possible'));
  return secretsAmong(role, found, context, KINDS[kind]);
}
