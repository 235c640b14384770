import type { VersionScheme } from './scheme';

const VERSION =
  /^v?(\d+(?:\.\d+){0,3})(?:[._-]?(stable|beta|b|rc|alpha|a|patch|pl|p)((?:[.-]?\d)*))?([.-]?dev)?(?:\+\S+)?$/i;
const WILDCARD = /^v?((?:\d+\.){0,3})[x*](?:\.[x*])*$/i;
const CLAUSE = /^(<>|!=|[<>]=?|==?|[~^])?(.+)$/;

const DEV = 0;
const STABLE = 4;
const STABILITIES = new Map(Object.entries({ a: 1, b: 2, r: 3, s: STABLE, p: 5 }));

interface Version {
  /** As many as were written. */
  numbers: number[];
  /** The stability's rank, its numbers, and a last one below zero for a `-dev` after them. Empty if none was written. */
  suffix: number[];
}

function parse(text: string): Version | undefined {
  const [, numbers, word, counts = '', dev] = VERSION.exec(text.trim()) ?? [];
  if (numbers === undefined) {
    return undefined;
  }
  const rank = STABILITIES.get(word?.charAt(0).toLowerCase() ?? '');
  const named = rank === undefined ? [] : [rank, ...(counts.match(/\d+/g) ?? []).map(Number)];
  return { numbers: numbers.split('.').map(Number), suffix: dev ? [...named, word ? -2 : DEV] : named };
}

function order(a: Version, b: Version): number {
  const keyOf = ({ numbers, suffix }: Version): number[] => [
    ...[0, 1, 2, 3].map((index) => numbers[index] ?? 0),
    ...(suffix.length > 0 ? suffix : [STABLE]),
  ];
  const [left, right] = [keyOf(a), keyOf(b)];
  const longer = left.length > right.length ? left : right;
  return Math.sign(longer.map((_, at) => (left[at] ?? -1) - (right[at] ?? -1)).find(Boolean) ?? 0);
}

/** A bound without a stability lies before that version's pre-releases. */
function earliest({ numbers, suffix }: Version): Version {
  return { numbers, suffix: suffix.length > 0 ? suffix : [DEV] };
}

/** The first version whose number at `index` is higher. */
function next({ numbers }: Version, index: number): Version {
  return { numbers: [...numbers.slice(0, index), (numbers[index] ?? 0) + 1], suffix: [DEV] };
}

function meets(version: Version, clause: string): boolean | null {
  const prefix = WILDCARD.exec(clause)?.[1];
  if (prefix !== undefined) {
    return (prefix.match(/\d+/g) ?? []).every((number, at) => Number(number) === (version.numbers[at] ?? 0));
  }
  const [, operator = '=', written = ''] = CLAUSE.exec(clause) ?? [];
  const bound = parse(written);
  if (!bound) {
    return null;
  }
  const { numbers } = bound;
  if (operator === '~' || operator === '^') {
    const leading = numbers.findIndex((number, at) => number > 0 || at === Math.min(2, numbers.length - 1));
    const raised = operator === '^' ? leading : Math.max(0, numbers.length - 2);
    return order(version, earliest(bound)) >= 0 && order(version, next(bound, raised)) < 0;
  }
  const sign = '<=>'.charAt(
    order(version, operator === '<' || operator === '>=' ? earliest(bound) : bound) + 1,
  );
  return operator === '!=' || operator === '<>' ? sign !== '=' : operator.includes(sign);
}

/** In `1.0 - 2.0`, an end that is cut short stands for all that starts so. */
function withoutHyphens(choice: string): string {
  return choice.replace(/(?<!\S)(\S+) +- +(\S+)/g, (_, low: string, high: string) => {
    const end = parse(high);
    return end && end.numbers.length < 3 && end.suffix.length === 0
      ? `>=${low} <${next(end, end.numbers.length - 1).numbers.join('.')}`
      : `>=${low} <=${high}`;
  });
}

export const composerScheme: VersionScheme = {
  compare(a, b) {
    const [left, right] = [parse(a), parse(b)];
    return left && right ? order(left, right) : undefined;
  },
  satisfies(text, range) {
    const version = parse(text);
    if (!version) {
      return null;
    }
    const verdicts = range.split(/\|\|?/).map((choice) => {
      const plain = choice.replace(/ as .*|@\w+/g, '').replace(/([<>=~^]) +/g, '$1');
      const clauses = withoutHyphens(plain).match(/[^\s,]+/g) ?? [];
      const met = clauses.map((clause) => meets(version, clause));
      return met.includes(null) ? null : met.every(Boolean);
    });
    return verdicts.includes(true) || (verdicts.includes(null) ? null : false);
  },
};
