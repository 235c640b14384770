// Rails' customs for names, by which a file, a class, a table and a route find each other.

const UNCOUNTABLE =
  /(?:^|_)(?:equipment|information|rice|money|species|series|fish|sheep|jeans|police|news)$/;

type Rewrites = readonly (readonly [RegExp, string])[];

const SINGULAR: Rewrites = [
  [/people$/, 'person'],
  [/children$/, 'child'],
  [/(^|_)(wo)?men$/, '$1$2man'],
  [/(movie|zombie|database|archive|move)s$/, '$1'],
  [/(quiz)zes$/, '$1'],
  [/(alias|status|bus)(es)?$/, '$1'],
  [/(analy|diagno|synop|the)s[ie]s$/, '$1sis'],
  [/(x|ch|ss|sh)es$/, '$1'],
  [/([^aeiouy]|qu)ies$/, '$1y'],
  [/([lr])ves$/, '$1f'],
  [/([ti])a$/, '$1um'],
  [/([^s])s$/, '$1'],
];

const PLURAL: Rewrites = [
  [/person$/, 'people'],
  [/child$/, 'children'],
  [/(quiz)$/, '$1zes'],
  [/sis$/, 'ses'],
  [/(alias|status|bus|x|ch|ss|sh)$/, '$1es'],
  [/([^aeiouy]|qu)y$/, '$1ies'],
  [/([ti])(um|a)$/, '$1a'],
  [/s?$/, 's'],
];

function rewritten(word: string, rewrites: Rewrites): string {
  const rule = UNCOUNTABLE.test(word) ? undefined : rewrites.find(([ending]) => ending.test(word));
  return rule ? word.replace(...rule) : word;
}

export function singular(word: string): string {
  return rewritten(word, SINGULAR);
}

export function plural(word: string): string {
  return rewritten(word, PLURAL);
}

/** `admin/api_keys` for `Admin::APIKeys`. */
export function pathOfConstant(constant: string): string {
  return constant
    .replaceAll('::', '/')
    .replace(/(?<=[A-Z\d])(?=[A-Z][a-z])|(?<=[a-z\d])(?=[A-Z])/g, '_')
    .toLowerCase();
}

/** `Admin::ApiKeys` for `admin/api_keys`. */
export function constantOfPath(path: string): string {
  return path
    .replace(/(?:^|_|(?<=\/))([a-z\d])/g, (_, first: string) => first.toUpperCase())
    .replaceAll('/', '::');
}

export function lastPart(constant: string): string {
  return constant.slice(constant.lastIndexOf(':') + 1);
}

/** What a constant may be short for inside these namespaces, in the order that Ruby tries. */
export function meaningsOf(constant: string, namespaces: readonly string[]): string[] {
  return constant.startsWith('::')
    ? [constant.slice(2)]
    : [...namespaces.map((namespace) => `${namespace}::${constant}`), constant];
}
