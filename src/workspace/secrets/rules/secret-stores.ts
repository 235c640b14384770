import { judgeValue } from '../judge-value';
import { kindOfName } from '../names';
import { keywords } from '../reading/keywords';
import { type Candidate, candidates } from '../reading/literals';
import { type Entry, membersOf } from '../reading/outline';
import { entryValues } from '../reading/settings';
import type { Source } from '../reading/source';
import { type Judgement, KINDS, secretAt, secretKind, unreportedIf } from '../rule';
import type { Secret } from '../secret';
import { decodeBase64, isPublic, isReference, looksMadeUp } from '../values';

const KUBERNETES = secretKind('kubernetes-secret', 'Kubernetes Secret value', 'high');

const SECRET = keywords('secret');
const STORE =
  /\bkind["']?: {0,8}["']?Secret\b(?![\w.-])|^ {0,8}secretGenerator:|^resource "\w{0,60}_secret(?:_v\d|_version)?" "[^"\n]{1,100}" \{/gm;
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
  const kinds = fields.filter(({ key }) => key === 'kind');
  const place = (entry: Entry): Entry | undefined =>
    kinds.findLast(({ start }) => start < entry.start) ?? kinds[0];
  return fields.flatMap((field) => {
    const isData = DATA.test(field.key);
    // Pasted manifests may follow each other with no `---` between them.
    if (
      isData &&
      kinds.length > 1 &&
      kinds.length < 100 &&
      entryValues(source, place(field) ?? field)[0]?.value !== 'Secret'
    ) {
      return [];
    }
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
  // A whole file or a URL is hidden. What it holds decides on the finding, by the other rules.
  if (/\s.*\s|\n|:\/\/|^\{/.test(value.slice(0, 2000)) && !/^[\w+/=\s]{60,}$/.test(value)) {
    return found.certainty === 'certain' ? 'mask' : least;
  }
  const judgement = judgeValue({ name: key, kind: 'password' }, { ...found, value }, context);
  if (judgement === 'ignore') {
    return least;
  }
  const isNamed = (kindOfName(key) ?? 'related') !== 'related';
  return unreportedIf(
    !isNamed && (COMPANION.test(key) || (!looksMadeUp(value) && value.length < 8)),
    judgement,
  );
}
