// The path that an `include` names, as far as its text tells. The index and the lowering must agree on it.

/** Stands for what is not known. */
export const HOLE = '*';

const MAX_LENGTH = 400;
const TOKEN = /'(?:[^'\\]|\\.)*'|"(?:[^"\\]|\\.)*"|[\s\S]/g;
const INTERPOLATION = /\{\$[^}]*\}|\$\{[^}]*\}|\$\w+(?:\[[^\]]*\]|->\w+)?/g;
/** With the names of the file and of its folder, which is `.`. */
const KNOWN: Partial<Record<string, string>> = {
  __DIR__: '.',
  __FILE__: './file',
  DIRECTORY_SEPARATOR: '/',
  DS: '/',
};

/** A constant that starts the path is written `{NAME}`. Only a path has a `/`, so that tells it from a class's name. */
export function includedPath(code: string): string {
  const path = code.length > MAX_LENGTH ? HOLE : pathOf(code);
  const plain = path
    .replace(/(?<!^)\{\w+\}/g, HOLE)
    .replace(/\*+/g, HOLE)
    .replace(/[\\/]+/g, '/');
  return plain.includes('/') || plain.startsWith('{')
    ? plain
    : `${plain.startsWith(HOLE) ? `${HOLE}/` : './'}${plain}`;
}

/** Laravel includes a file of routes that it is given as such an argument. */
export function namesRouteFile(callee: string, code: string): boolean {
  return /^(group|withRouting|loadRoutesFrom)$/.test(callee) && /^[^{[]*\.php['"]\)?$/.test(code);
}

export function isPath(specifier: string): boolean {
  return /[/{]/.test(specifier);
}

function pathOf(code: string): string {
  return split(code, '.')
    .map((piece) => pieceOf(piece.trim()))
    .join('');
}

function pieceOf(piece: string): string {
  const [, quote, content = ''] = /^(['"])((?:(?!\1)[^\\]|\\.)*)\1$/.exec(piece) ?? [];
  if (quote) {
    return quote === '"' ? content.replace(INTERPOLATION, HOLE) : content;
  }
  const [, callee, inside = ''] = /^\\?(\w*)\s*\(([\s\S]*)\)$/.exec(piece) ?? [];
  if (callee === undefined) {
    return /^[A-Z_][A-Z\d_]*$/.test(piece) ? (KNOWN[piece] ?? `{${piece}}`) : HOLE;
  }
  const [first = '', levels = '1'] = split(inside, ',');
  const path = pathOf(first);
  if (/^(|realpath)$/.test(callee)) {
    return path;
  }
  if (/^(dirname|plugin_dir_path)$/.test(callee) && !path.includes(HOLE)) {
    return `${path}${'/..'.repeat(Math.min(Number(levels) || 1, 9))}${callee === 'dirname' ? '' : '/'}`;
  }
  return /^(base|app|resource|config)_path$/.test(callee) ? `${HOLE}/${path}` : HOLE;
}

/** At each mark that is outside quotes and brackets. */
function split(code: string, mark: string): string[] {
  const pieces = [''];
  let depth = 0;
  for (const [token] of code.matchAll(TOKEN)) {
    depth += Number('(['.includes(token)) - Number(')]'.includes(token));
    if (token === mark && depth === 0) {
      pieces.push('');
    } else {
      pieces[pieces.length - 1] += token;
    }
  }
  return pieces;
}
