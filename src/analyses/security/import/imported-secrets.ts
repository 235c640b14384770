import type { Claim } from '../../../code/findings/make-finding';
import type { Finding } from '../../../report/finding';
import { MASK_CHARACTER } from '../../../report/masked';
import { SECRETS_CATEGORY } from '../../../security/secret-findings';
import type { Place } from './sarif-places';

const ABOUT_A_SECRET = /leaks?\b|trufflehog|ggshield|secret|hard-?coded|credential|api[ _-]?key/i;
const SHORTEST = 4;
const LITERAL = /(["'`])((?:(?!\1).)+)\1(?!\s*:)/g;

function isAboutSecret({ category, cwe, ruleId }: Claim): boolean {
  return category === SECRETS_CATEGORY || (cwe === undefined && ABOUT_A_SECRET.test(ruleId ?? ''));
}

/** For a result in a file that is not read. Its secret is not known, so whatever it quotes may be that. */
export function withoutQuotes(claim: Claim): Claim {
  const hide = (text: string): string =>
    text.replace(/(?<!\w)(["'`]).+(?:\1|…$)/gm, `$1${MASK_CHARACTER.repeat(SHORTEST)}$1`);
  return isAboutSecret(claim)
    ? { ...claim, title: hide(claim.title), description: hide(claim.description) }
    : claim;
}

/** The values that another scanner's result calls secrets. Our own search may not know them. */
export function valuesAt(claim: Claim, { maker, span }: Place): string[] {
  if (!isAboutSecret(claim)) {
    return [];
  }
  const code = maker.snippetOf(span);
  if (code.includes(MASK_CHARACTER.repeat(SHORTEST))) {
    return [];
  }
  const literals = [...code.matchAll(LITERAL)].map(([, , value = '']) => value);
  const bare = code.split('\n').map((line) => line.replace(/^[\w .-]+(?:[:=](?!=|$)\s*)|["'`]/g, '').trim());
  return (literals.length > 0 ? literals : bare).filter((value) => value.length >= SHORTEST);
}

/** For a finding that was made before those values were known. */
export function withoutValues(finding: Finding, values: readonly string[]): Finding {
  if (values.length === 0) {
    return finding;
  }
  const hide = (text: string): string =>
    values.reduce((rest, value) => rest.replaceAll(value, MASK_CHARACTER.repeat(value.length)), text);
  const { title, description, snippet, excerpt, trace, endpoints, origin } = finding;
  return {
    ...finding,
    ...(origin === 'import' && { title: hide(title), description: hide(description) }),
    snippet: hide(snippet),
    excerpt: excerpt && { ...excerpt, text: hide(excerpt.text) },
    trace: trace?.map((step) => ({ ...step, message: hide(step.message), snippet: hide(step.snippet) })),
    endpoints: endpoints?.map((endpoint) => ({ ...endpoint, path: hide(endpoint.path) })),
  };
}
