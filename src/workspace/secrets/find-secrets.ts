import { MASK_CHARACTER } from '../../report/masked';
import { contextOf } from './file-context';
import { innerTextsOf } from './reading/inner-texts';
import { keysAbove } from './reading/outline';
import { withPlainSigns } from './reading/plain-signs';
import { Source } from './reading/source';
import { findAssignments } from './rules/assignments';
import { findCalls } from './rules/calls';
import { findCommands } from './rules/commands';
import { findInCredentialFiles } from './rules/credential-files';
import { findCredentialsInUse } from './rules/credentials-in-use';
import { findKeyPairs } from './rules/key-pairs';
import { findPrivateKeys } from './rules/private-keys';
import { findProviderTokens } from './rules/provider-tokens';
import { findStoredSecrets } from './rules/secret-stores';
import { findInTables } from './rules/tables';
import { findUnnamedValues } from './rules/unnamed-values';
import type { Secret } from './secret';
import { blankOut, mergeSecrets } from './spans';

const MAX_PASSES = 4;
/** As for JSON in base64 in a diff. */
const MAX_DEPTH = 3;
const UNMASKED = new RegExp(`[^\\s${MASK_CHARACTER}]`);

/** Of several rules that report one secret, the first names it. */
const RULES: readonly ((source: Source) => Secret[])[] = [
  findPrivateKeys,
  findProviderTokens,
  findCredentialsInUse,
  findAssignments,
  findKeyPairs,
  findCalls,
  findCommands,
  findStoredSecrets,
  findInTables,
  findInCredentialFiles,
  findUnnamedValues,
];

/** Those that know a secret by its shape. */
const SHAPE_RULES: typeof RULES = [findPrivateKeys, findProviderTokens, findKeyPairs];

/** A quick search, for a file in which only such secrets are reported. It is not enough for masking. */
export function findShapedSecrets(text: string, path: string): Secret[] {
  return mergeSecrets(search(new Source(withPlainSigns(text), contextOf(path, text)), 0, SHAPE_RULES));
}

/** Sorted, with no overlaps. `text` has `\n` line endings; without a path it is read as prose. */
export function findSecrets(text: string, path?: string): Secret[] {
  const context = contextOf(path, text);
  const plain = withPlainSigns(text);
  let secrets = mergeSecrets(search(new Source(plain, context), 0));
  // Hiding one secret can uncover the next, as when two tokens run together.
  for (let pass = 1; pass < MAX_PASSES && secrets.length > 0; pass++) {
    const found = search(new Source(blankOut(plain, secrets), context), 0);
    if (found.length === 0) {
      break;
    }
    // Stars change how their surroundings read, so only a shape can still make a finding.
    const late = found.map((secret) => ({ ...secret, report: secret.report && secret.evidence === 'shape' }));
    secrets = mergeSecrets([...secrets, ...late]);
  }
  return secrets;
}

function search(source: Source, depth: number, rules = RULES): Secret[] {
  const inner = (depth < MAX_DEPTH ? innerTextsOf(source) : []).flatMap((each) =>
    search(new Source(each.text, each.context), depth + 1, rules).map((secret) => ({
      ...secret,
      ...each.outerRange(secret.start, secret.end),
    })),
  );
  const found = [...rules.flatMap((find) => find(source)), ...inner].filter(({ start, end }) =>
    UNMASKED.test(source.text.slice(start, end)),
  );
  const hasDisclaimer = found.length > 0 && /(?:examples?|encrypted_?data)["']? ?[:=]/i.test(source.text);
  return found.map((secret) =>
    hasDisclaimer && isDisclaimed(source, secret) ? { ...secret, report: false } : secret,
  );
}

/** An API's examples, and a sealed secret's cipher texts, stand under a key that says what they are. */
function isDisclaimed(source: Source, { report, evidence, start }: Secret): boolean {
  if (!report || evidence === 'shape') {
    return false;
  }
  const entry = source.outline.at(start);
  return [entry.key, ...keysAbove(entry)].some((key) => /^(?:(?:x-)?examples?|encrypted_?data)$/i.test(key));
}
