import { compare, satisfies, valid, validRange } from '@renovatebot/pep440';
import type { VersionScheme } from './scheme';

const CLAUSE = /(===|[=!~<>]=|[<>^~=])?\s*([\w*][\w.*+!-]*)/g;

/** PEP 440, and the forms that Poetry adds: `^`, `~`, `||` and a bare version. */
export const pythonScheme: VersionScheme = {
  compare: (a, b) => (valid(a) && valid(b) ? Math.sign(compare(a, b)) : undefined),
  satisfies(version, range) {
    const [withoutMarker = ''] = range.replace(/[()]/g, '').split(';');
    const choices = withoutMarker.split(/\|\|?/).map(toSpecifiers);
    const hasStrayText = /[^\s,|]/.test(withoutMarker.replace(CLAUSE, ''));
    if (!valid(version) || hasStrayText || choices.some((choice) => choice !== '' && !validRange(choice))) {
      return null;
    }
    return choices.some((choice) => choice === '' || satisfies(version, choice, { prereleases: true }));
  },
};

function toSpecifiers(constraint: string): string {
  return [...constraint.matchAll(CLAUSE)]
    .filter(([, , version]) => version !== '*')
    .map(([, operator = '=', version = '']) => {
      if (operator === '^' || operator === '~') {
        return `>=${version},<${upperBound(operator, version)}`;
      }
      return `${operator === '=' ? '==' : operator}${version}`;
    })
    .join(',');
}

function upperBound(operator: '^' | '~', version: string): string {
  const numbers = (/\d+(\.\d+)*/.exec(version)?.[0] ?? '').split('.').map(Number);
  const last = numbers.length - 1;
  const firstNonZero = numbers.findIndex((number, index) => number > 0 || index === last);
  const raised = operator === '^' ? firstNonZero : Math.min(1, last);
  return [...numbers.slice(0, raised), (numbers[raised] ?? 0) + 1].join('.');
}
