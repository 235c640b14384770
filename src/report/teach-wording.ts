import { plural } from '../base/format';
import type { AccessChange, Affected, Effect, Sign, TaughtRule } from './details/teach';

export const SIGN_LABELS: Record<Sign, string> = {
  data: 'gets untrusted data',
  handler: 'is handed a function',
  decorator: 'decorates a function',
  request: 'may give input',
  check: 'is named like a check',
  bodiless: 'gets untrusted data, and has no body',
  middleware: 'leaves the access of an endpoint unknown',
};

export const EFFECT_TITLES: [Exclude<keyof Effect, 'endpoints'>, string][] = [
  ['added', 'Findings that they add'],
  ['removed', 'Findings that they remove'],
  ['changed', 'Findings whose confidence changes'],
];

export const ACCESS_TITLE = 'Endpoints whose access changes';

const GUARD_WORDS = {
  authenticated: 'lets only signed-in users through',
  role: 'lets only users with a role through',
  nothing: 'is no guard',
};

export function describeAccessChange({ method, path, was, access }: AccessChange): string {
  return `${method} ${path}: ${was} → ${access}`;
}

export function describeSigns(signs: readonly Sign[]): string {
  return signs.map((sign) => SIGN_LABELS[sign]).join('; ');
}

/** What follows the call's name, such as "is a sink for xss in argument 0". */
export function describeRule({ role, weaknesses, operands, grants = 'nothing' }: TaughtRule): string {
  const [named, parts] = [weaknesses.join(', '), operands.join(', ')];
  switch (role) {
    case 'source':
      return 'gives untrusted input';
    case 'handler':
      return `hands untrusted input to ${parts === '' ? 'every parameter' : `parameter ${parts}`} of a handler`;
    case 'guard':
      return GUARD_WORDS[grants];
    case 'sink':
      return `is a sink for ${named} in argument ${parts}`;
    case 'sanitizer':
      return `makes its result safe for ${named}`;
    case 'validator':
      return `proves argument ${parts} safe for ${named}`;
  }
}

export function describeAffected({ severity, confidence, was }: Affected): string {
  return `${severity} severity, ${was ? `${was} → ` : ''}${confidence} confidence`;
}

export function describeEffect({ added, removed, changed, endpoints = [] }: Effect): string {
  const parts = [
    added.length > 0 && `add ${plural(added.length, 'finding')}`,
    removed.length > 0 && `remove ${plural(removed.length, 'finding')}`,
    changed.length > 0 && `change the confidence of ${plural(changed.length, 'finding')}`,
    endpoints.length > 0 && `change the access of ${plural(endpoints.length, 'endpoint')}`,
  ].filter(Boolean);
  return `They would ${parts.length > 0 ? parts.join(' and ') : 'change no finding in today’s code'}.`;
}
