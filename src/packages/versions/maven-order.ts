/** A number, a qualifier, or everything after a hyphen or a change between digits and letters. */
type Item = bigint | string | Item[];

const QUALIFIERS = ['alpha', 'beta', 'milestone', 'rc', 'snapshot', '', 'sp'];
const ALIASES = new Map(Object.entries({ ga: '', final: '', release: '', cr: 'rc' }));
const BEFORE_A_DIGIT = new Map(Object.entries({ a: 'alpha', b: 'beta', m: 'milestone' }));

/** The order of Maven 3. */
export function compareMaven(a: string, b: string): number {
  return compareItems(parse(a), parse(b));
}

function parse(version: string): Item[] {
  const text = version.trim().toLowerCase();
  const lists: Item[][] = [[]];
  for (const match of text.matchAll(/(^|[.-]?)(\d+|[^\d.-]+)/g)) {
    const [whole, separator, token = ''] = match;
    const next = text.charAt(match.index + whole.length);
    const isNumber = /^\d/.test(token);
    const continuesList = separator === '.' && (isNumber || next === '.' || next === '-');
    if (match.index > 0 && !continuesList) {
      lists.push([]);
    }
    const spelledOut = /\d/.test(next) ? BEFORE_A_DIGIT.get(token) : undefined;
    lists.at(-1)?.push(isNumber ? BigInt(token) : (spelledOut ?? ALIASES.get(token) ?? token));
  }
  return lists.reduceRight((rest: Item[], list) => {
    const kept = list.slice(0, list.findLastIndex((item) => item !== 0n && item !== '') + 1);
    return rest.length > 0 ? [...kept, rest] : kept;
  }, []);
}

function compareItems(a: Item | undefined, b: Item | undefined): number {
  const [left, right] = [a ?? blankLike(b), b ?? blankLike(a)];
  if (Array.isArray(left) && Array.isArray(right)) {
    for (let index = 0; index < Math.max(left.length, right.length); index++) {
      const order = compareItems(left[index], right[index]);
      if (order !== 0) {
        return order;
      }
    }
    return 0;
  }
  if (typeof left === 'string' && typeof right === 'string') {
    return orderOf(qualifierKey(left), qualifierKey(right));
  }
  if (typeof left === 'bigint' && typeof right === 'bigint') {
    return orderOf(left, right);
  }
  return orderOf(kindRank(left), kindRank(right));
}

function blankLike(item: Item | undefined): Item {
  if (Array.isArray(item)) {
    return [];
  }
  return typeof item === 'string' ? '' : 0n;
}

function kindRank(item: Item): number {
  return ['string', 'object', 'bigint'].indexOf(typeof item);
}

/** Unknown qualifiers come after the known ones, by the alphabet. */
function qualifierKey(qualifier: string): string {
  const rank = QUALIFIERS.indexOf(qualifier);
  return rank >= 0 ? `${rank}` : `${QUALIFIERS.length}-${qualifier}`;
}

function orderOf<T extends bigint | number | string>(a: T, b: T): number {
  return Number(a > b) - Number(a < b);
}
