import { judgeValue } from '../judge-value';
import { kindOfName } from '../names';
import { keywords } from '../reading/keywords';
import { type Candidate, candidates } from '../reading/literals';
import { type Entry, membersOf } from '../reading/outline';
import { entryValues } from '../reading/settings';
import type { Source } from '../reading/source';
import { type Judgement, KINDS, secretAt, secretKind, unreportedIf } from '../rule';
import type { Secret } from '../secret';
import { decodeBase64, isPublic, isReference, looksMadeUp, looksRandom } from '../values';

const KUBERNETES = secretKind('kubernetes-secret', 'Kubernetes Secret value', 'high');

const SECRET = keywords('secret');
const STORE =
  /\bkind["']?: {0,8}["']?(?:[Ss]ecret|SECRET)\b(?![\w.-])|^ {0,8}secretGenerator:|^resource "\w{0,60}_secret(?:_v\d|_version)?" "[^"\n]{1,100}" \{/gm;
const DATA = /^(?:data|string_?Data|binary_?Data|data_json)$/i;
const VALUE = /^(?:value|plaintext_value|secret_data)$/;
/** Kept beside the secrets, without being one. */
const COMPANION =
  /(?:user(?:_?name)?|login|host(?:name)?|port|database|db|name|namespace|region|type|email|id|ur[li]|endpoint|server|\.crt|\.pub)$/i;

/** Everything in a Kubernetes Secret, or in the resource of a secret store, is a secret, whatever it is called. */
export function findStoredSecrets(source: Source): Secret[] {
  const { text } = source;
  if (!source.mentions(SECRET)) {
    return [];
  }
  const stores = new Set<Entry>();
  const secrets: Secret[][] = [];
  for (const { 0: opening, index } of text.matchAll(STORE)) {
    const entry = source.outline.at(index + opening.length - 1);
    const store = opening.startsWith('kind') ? entry.parent : entry;
    if (store && !stores.has(store)) {
      stores.add(store);
      secrets.push(
        opening.endsWith(':') ? generatedSecrets(source, store) : secretsIn(source, store, opening),
      );
    }
  }
  return secrets.flat();
}

function secretsIn(source: Source, store: Entry, opening: string): Secret[] {
  const isResource = opening.startsWith('resource');
  const kind = isResource && !opening.includes('kubernetes') ? KINDS.secret : KUBERNETES;
  const fields = membersOf(store);
  // Pasted manifests may follow each other with no `---` between them, so the latest `kind` counts.
  const isSecretKind = (field: Entry | undefined): boolean =>
    !field || entryValues(source, field)[0]?.value.toLowerCase() === 'secret';
  let isSecret = isSecretKind(fields.find(({ key }) => key === 'kind'));
  return fields.flatMap((field) => {
    isSecret = field.key === 'kind' ? isSecretKind(field) : isSecret;
    const isData = isSecret && DATA.test(field.key);
    const entries = isData ? membersOf(field) : [field].filter(({ key }) => isResource && VALUE.test(key));
    const isEncoded = !isResource && !/^string/i.test(field.key);
    return entries.flatMap((entry) =>
      entryValues(source, entry).flatMap((found) =>
        secretAt(kind, found, judge(source, entry.key, found, isEncoded)),
      ),
    );
  });
}

/** Kustomize's `literals`, each `name=value`. */
function generatedSecrets(source: Source, generator: Entry): Secret[] {
  const lists = generator.children.flatMap(membersOf).filter(({ key }) => key === 'literals');
  return lists
    .flatMap(membersOf)
    .flatMap((item) => entryValues(source, item))
    .flatMap(({ start, value }) => {
      const at = value.indexOf('=') + 1;
      return candidates({ start: start + at, value: value.slice(at) }, 'certain').flatMap((found) =>
        secretAt(KUBERNETES, found, judge(source, value.slice(0, Math.max(0, at - 1)), found, false)),
      );
    });
}

function judge({ context }: Source, key: string, found: Candidate, isEncoded: boolean): Judgement {
  const value = (isEncoded ? decodeBase64(found.value)?.trim() : undefined) ?? found.value;
  // Reading base64 is no use to anyone, so it is hidden whatever it holds.
  const least = value === found.value ? 'ignore' : 'mask';
  if (isReference(value) || isPublic(value)) {
    return least;
  }
  // A whole file or a URL is hidden. It is a finding for a part that is random, or that another rule tells.
  if (/\n|:\/\/|^\{/.test(value) && !/^[\w+/=\s]{60,}$/.test(value)) {
    const isSecretUrl =
      /^\S+$/.test(value) &&
      value
        .split(/[/?&=]/)
        .slice(3)
        .some(looksRandom);
    return found.certainty === 'certain' ? unreportedIf(!isSecretUrl || context.isTemplate, 'report') : least;
  }
  const name = value.includes(' ') ? 'passphrase' : key;
  const judgement = judgeValue({ name, kind: 'password' }, { ...found, value }, context);
  if (judgement === 'ignore') {
    return least;
  }
  const isNamed = (kindOfName(key) ?? 'related') !== 'related';
  return unreportedIf(
    !isNamed && (COMPANION.test(key) || (!looksMadeUp(value) && value.length < 8)),
    judgement,
  );
}
