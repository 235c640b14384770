import { InputError } from '../../../base/errors';
import type { Settings } from '../../../config/settings';
import type { DependenciesDetails } from '../../../report/details/dependencies';
import { maskText } from '../../../workspace/secrets/mask';
import { type Choices, choicesOf, normaliseLicense, type Term } from './expression';
import { conflictsWith } from './kinds';

export type LicenseProblem = NonNullable<DependenciesDetails['licenses'][number]['problem']>;

export interface Policy {
  allow: Choices;
  deny: Choices;
}

/** Throws an `InputError` for an entry that is no SPDX expression, since it would match nothing. */
export function readPolicy({ dependencies: { licenses } }: Settings): Policy {
  const read = (list: 'allow' | 'deny'): Choices =>
    licenses[list].flatMap((entry) => {
      const choices = choicesOf(normaliseLicense(entry));
      if (!choices) {
        throw new InputError(
          `"dependencies.licenses.${list}" holds ${maskText(JSON.stringify(entry))}, which is not an SPDX expression. ` +
            'Use ids from https://spdx.org/licenses, such as "MIT" or "GPL-2.0-or-later".',
        );
      }
      return choices;
    });
  return { allow: read('allow'), deny: read('deny') };
}

/**
 * A licence passes if one of its choices does. `choices` is undefined for a text that is no expression, and
 * `own` where no conflict can arise.
 */
export function problemOf(
  choices: Choices | undefined,
  { allow, deny }: Policy,
  own: Choices | undefined,
): LicenseProblem | undefined {
  if (!choices) {
    return allow.length > 0 ? 'not-allowed' : undefined;
  }
  // Denying a licence does not deny it with an exception that is allowed by name.
  const isExempt = (term: Term): boolean =>
    term.exception !== undefined && allow.flat().some((each) => each.exception && matches(each, term));
  const open = choices.filter((terms) => {
    const exposed = terms.filter((term) => !isExempt(term));
    return !deny.some((entry) => isPartOf(entry, exposed));
  });
  if (open.length === 0) {
    return 'denied';
  }
  if (allow.length > 0) {
    return open.some((terms) => isAllowed(terms, allow)) ? undefined : 'not-allowed';
  }
  return own && open.every((terms) => conflictsWith(terms, own)) ? 'conflict' : undefined;
}

function isAllowed(terms: readonly Term[], allow: Choices): boolean {
  const allowed = allow.filter((entry) => isPartOf(entry, terms)).flat();
  return terms.every((term) => allowed.some((each) => matches(each, term)));
}

function isPartOf(entry: readonly Term[], terms: readonly Term[]): boolean {
  return entry.every((each) => terms.some((term) => matches(each, term)));
}

/** An entry without an exception covers the licence with any. */
function matches(entry: Term, term: Term): boolean {
  return entry.id === term.id && (entry.exception === undefined || entry.exception === term.exception);
}
