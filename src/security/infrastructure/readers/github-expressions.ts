// Works out which contexts can end up in the result of a `${{ }}` expression.

export const EXPRESSION = /\$\{\{((?:'[^']*'|[^'}]|\}(?!\})){0,2000}?)\}\}/g;

const TOKEN = /'(?:[^']|'')*'|[\w-]+|[=!<>]=|&&|\|\||\S/g;
const COMPARISONS = new Set(['==', '!=', '<', '>', '<=', '>=']);
/** Their results hold nothing of their arguments. */
const OPAQUE = new Set(['contains', 'startswith', 'endswith', 'hashfiles']);

/** Such as `github.event.issue.title`, in lower case. An index that is no name is `*`. */
export function contextsIn(expression: string): string[] {
  const tokens = expression.toLowerCase().match(TOKEN) ?? [];
  let next = 0;
  const take = (wanted: string): boolean => tokens[next] === wanted && ++next > 0;

  function either(): string[] {
    const found = both();
    while (take('||')) {
      found.push(...both());
    }
    return found;
  }

  /** What stands before `&&` is the result only if it is empty. */
  function both(): string[] {
    let found = comparison();
    while (take('&&')) {
      found = comparison();
    }
    return found;
  }

  function comparison(): string[] {
    let found = operand();
    while (COMPARISONS.has(tokens[next] ?? '')) {
      next += 1;
      operand();
      found = [];
    }
    return found;
  }

  function operand(): string[] {
    if (take('!')) {
      operand();
      return [];
    }
    let found = primary();
    for (let step = nextStep(); step !== undefined; step = nextStep()) {
      found = found.map((context) => `${context}.${step}`);
    }
    return found;
  }

  function primary(): string[] {
    const token = tokens[next] ?? '';
    const isName = /^[a-z_]/.test(token);
    next += Number(token !== '(');
    if (!take('(')) {
      return isName && !['true', 'false', 'null'].includes(token) ? [token] : [];
    }
    const found: string[] = [];
    while (next < tokens.length && !take(')')) {
      found.push(...either());
      take(',');
    }
    return OPAQUE.has(token) ? [] : found;
  }

  function nextStep(): string | undefined {
    if (take('.')) {
      return tokens[next++];
    }
    if (!take('[')) {
      return undefined;
    }
    const name = tokens[next + 1] === ']' ? /^'(.*)'$/.exec(tokens[next] ?? '')?.[1] : undefined;
    either();
    take(']');
    return name ?? '*';
  }

  return either();
}
