/**
 * Looks a name up in a table whose keys may hold one `*`, as `paths`, `exports` and `imports` do. An exact
 * key wins, then the longest text before the `*`. `fill` puts the matched text into a target.
 */
export function matchPattern(
  table: Readonly<Record<string, unknown>>,
  name: string,
): { key: string; value: unknown; fill: (target: string) => string } | undefined {
  if (Object.hasOwn(table, name)) {
    return { key: name, value: table[name], fill: (target) => target };
  }
  const [key] = Object.keys(table)
    .filter((pattern) => starText(pattern, name) !== undefined)
    .sort((a, b) => b.indexOf('*') - a.indexOf('*') || b.length - a.length);
  if (key === undefined) {
    return undefined;
  }
  return { key, value: table[key], fill: (target) => target.split('*').join(starText(key, name)) };
}

function starText(pattern: string, name: string): string | undefined {
  const [before = '', after] = pattern.split('*');
  if (after === undefined || name.length < before.length + after.length) {
    return undefined;
  }
  return name.startsWith(before) && name.endsWith(after)
    ? name.slice(before.length, name.length - after.length)
    : undefined;
}

/**
 * The targets for a name in an `exports` or `imports` field, best first. Those under other conditions come
 * last, since a bundler may set any condition.
 */
export function mappedTargets(field: unknown, name: string, conditions: ReadonlySet<string>): string[] {
  const hasSubpaths = isTable(field) && Object.keys(field).some((key) => /^[.#]/.test(key));
  const match = matchPattern(hasSubpaths ? field : { '.': field }, name);
  if (!match) {
    return [];
  }
  const active = targetsOf(match.value, (condition) => conditions.has(condition));
  return [...new Set([...active, ...targetsOf(match.value, () => true)])].map(match.fill);
}

const MAX_NESTING = 16;

function targetsOf(value: unknown, isActive: (condition: string) => boolean, depth = 0): string[] {
  if (typeof value === 'string') {
    return [value];
  }
  if (typeof value !== 'object' || value === null || depth > MAX_NESTING) {
    return [];
  }
  return Object.entries(value)
    .filter(([condition]) => Array.isArray(value) || isActive(condition))
    .flatMap(([, inner]) => targetsOf(inner, isActive, depth + 1));
}

function isTable(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}
