/** Undefined where only a build would tell. */
export type Verdict = boolean | undefined;

export interface Surroundings {
  /** The text with its properties filled in. One that is not known stays as it is. */
  expand(text: string): string;
  exists(path: string): boolean;
}

const PROPERTY = String.raw`\$\((?:[^()]|\([^()]*\))*\)`;
/** A property may hold quotes. It is never read as plain text as well, which would double the work for each. */
const TOKEN = new RegExp(
  String.raw`'(?:${PROPERTY}|(?!${PROPERTY})[^'])*'|${PROPERTY}|[=!<>]=|[\w.]+|\S`,
  'g',
);
const MAX_TOKENS = 200;
/** A build sets these, so that no file does is no sign that they are empty. */
const SET_BY_A_BUILD = /^\$\((?:Configuration|Platform|OS|Target\w+|Runtime\w+|MSBuild\w+|Using\w+)\)$/i;

export function allOf(verdicts: readonly Verdict[]): Verdict {
  return verdicts.includes(false) ? false : verdicts.includes(undefined) ? undefined : true;
}

function not(verdict: Verdict): Verdict {
  return verdict === undefined ? undefined : !verdict;
}

/** MSBuild's `Condition`: comparisons, `Exists`, `!`, `and` and `or`. */
export function holds(condition: string, around: Surroundings): Verdict {
  const tokens = condition.match(TOKEN) ?? [];
  let at = 0;
  const take = (word: string): boolean => tokens[at]?.toLowerCase() === word && ++at > 0;
  const text = (): string => around.expand((tokens[at++] ?? '').replace(/^'|'$/g, ''));
  function series(word: string, part: () => Verdict): Verdict[] {
    const verdicts = [part()];
    while (take(word)) {
      verdicts.push(part());
    }
    return verdicts;
  }
  const either = (): Verdict => not(allOf(series('or', () => allOf(series('and', single))).map(not)));
  function single(): Verdict {
    if (take('!')) {
      return not(single());
    }
    if (take('(')) {
      const inner = either();
      return take(')') ? inner : undefined;
    }
    const left = text();
    if (take('(')) {
      const path = text();
      return take(')') && /^exists$/i.test(left) && !path.includes('$(') ? around.exists(path) : undefined;
    }
    if (take('==')) {
      return areEqual(left, text());
    }
    if (take('!=')) {
      return not(areEqual(left, text()));
    }
    return /^(?:true|false)$/i.test(left) ? /^t/i.test(left) : undefined;
  }
  const verdict = tokens.length > MAX_TOKENS ? undefined : either();
  return at === tokens.length ? verdict : undefined;
}

function areEqual(left: string, right: string): Verdict {
  if (!`${left}${right}`.includes('$(')) {
    return left.toLowerCase() === right.toLowerCase();
  }
  // The usual way to give a property a default.
  return right === '' && /^\$\(\w+\)$/.test(left) && !SET_BY_A_BUILD.test(left) ? true : undefined;
}
