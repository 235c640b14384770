// Matches a regular expression without backtracking. A project's own could otherwise hold the editor for ever.

/** From the positions at which it may start, to those at which it may end. */
type Part = (text: string, starts: ReadonlySet<number>) => ReadonlySet<number>;

const TOKEN =
  /\(\?(?:P?<\w+>|<?[=!]|[a-z]*:|[a-z]+(?=\)))|\[(?:\\.|[^\]\\])*\]|\\.|(?:[*+?]|\{\d+(?:,\d*)?\})\??|./gs;
const QUANTIFIER = /^(?:([*+?])|\{(\d+)(,?)(\d*)\})/;
/** Each repetition inside another multiplies the work. A group that lies deeper matches any text. */
const MAX_DEPTH = 3;
const NOTHING: Part = (_, starts) => starts;
const ANYTHING = repeated(character('.'), 0, Number.POSITIVE_INFINITY);

/** Anchors and look-arounds are passed over, and what is malformed stands for itself. */
export function wholeMatcher(source: string): (text: string) => boolean {
  const whole = choice((source.match(TOKEN) ?? []).reverse(), 0);
  return (text) => whole(text, new Set([0])).has(text.length);
}

/** Takes tokens from the end of the list, up to the one that closes the group. */
function choice(tokens: string[], depth: number): Part {
  let parts: Part[] = [];
  const options = [parts];
  for (
    let token = tokens.pop();
    token !== undefined && (token !== ')' || depth === 0);
    token = tokens.pop()
  ) {
    if (token === '|') {
      parts = [];
      options.push(parts);
    } else {
      const part = atom(token, tokens, depth);
      parts.push(QUANTIFIER.test(tokens.at(-1) ?? '') ? quantified(part, tokens.pop() ?? '') : part);
    }
  }
  return (text, starts) =>
    new Set(
      options.flatMap((own) => [...own.reduce((at, part) => (at.size > 0 ? part(text, at) : at), starts)]),
    );
}

function atom(token: string, tokens: string[], depth: number): Part {
  if (!token.startsWith('(')) {
    return /^(?:[$^]|\\[AZzb])$/.test(token) ? NOTHING : character(token);
  }
  const group = choice(tokens, depth + 1);
  return /[=!]$/.test(token) ? NOTHING : depth < MAX_DEPTH ? group : ANYTHING;
}

function character(token: string): Part {
  const fits = testOf(token);
  return (text, starts) =>
    new Set([...starts].filter((at) => at < text.length && fits(text.charAt(at))).map((at) => at + 1));
}

function testOf(token: string): (found: string) => boolean {
  if (token.length === 1) {
    return (found) => token === '.' || found === token;
  }
  try {
    const expression = new RegExp(token);
    return (found) => expression.test(found);
  } catch {
    // It is of another dialect.
    return (found) => found !== '/';
  }
}

function quantified(part: Part, token: string): Part {
  const [, sign, least = '', comma, most = ''] = QUANTIFIER.exec(token) ?? [];
  const endless = Number.POSITIVE_INFINITY;
  return sign
    ? repeated(part, sign === '+' ? 1 : 0, sign === '?' ? 1 : endless)
    : repeated(part, Number(least), comma ? Number(most) || endless : Number(least));
}

function repeated(part: Part, least: number, most: number): Part {
  return (text, starts) => {
    let front = starts;
    for (let count = 0; count < Math.min(least, text.length + 1) && front.size > 0; count++) {
      front = part(text, front);
    }
    const ends = new Set(front);
    for (let count = least; count < most && front.size > 0; count++) {
      front = new Set([...part(text, front)].filter((at) => !ends.has(at)));
      for (const at of front) {
        ends.add(at);
      }
    }
    return ends;
  };
}
