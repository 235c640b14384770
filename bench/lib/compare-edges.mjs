import { existsSync, readFileSync } from 'node:fs';
import { join, posix } from 'node:path';

export const UNEXPLAINED = 'unexplained';

const keyOf = ({ from, to }) => `${from}\0${to}`;
const isLocal = ({ from, to }) => to && to !== from && !/^\.\.\/|(^|\/)node_modules\//.test(to);

/** Compares pairs of files. Each edge that only one side has gets a `cause`, found without Pollux's resolver. */
export function compareEdges(root, report, peerImports) {
  const peerEdges = new Map(peerImports.filter(isLocal).map((edge) => [keyOf(edge), edge]));
  const ownKeys = new Set(report.details.imports.map(keyOf));
  const peerFailures = new Map();
  for (const { from, specifier } of peerImports.filter(({ to }) => !to)) {
    peerFailures.set(from, [...(peerFailures.get(from) ?? []), specifier]);
  }
  return {
    peerEdges: peerEdges.size,
    missing: [...peerEdges.values()]
      .filter((edge) => !ownKeys.has(keyOf(edge)))
      .map((edge) => ({ ...edge, cause: whyMissing(edge, report.skippedFiles) })),
    extra: report.details.imports
      .filter((edge) => !peerEdges.has(keyOf(edge)))
      .map((edge) => ({ ...edge, cause: whyExtra(root, edge, peerFailures.get(edge.from) ?? []) })),
  };
}

function whyMissing({ from, to }, skippedFiles) {
  const skip = skippedFiles.find(({ file }) =>
    [from, to].some((path) => path === file || (file.endsWith('/') && path.startsWith(file))),
  );
  return skip ? `a file that Pollux skips (${skip.reason})` : UNEXPLAINED;
}

/** An extra edge is explained only if a page, or an import that the peer could not resolve, spells out its target. */
function whyExtra(root, { from, to }, specifiers) {
  const named = `src="${posix.relative(posix.dirname(from), to)}"`;
  if (from.endsWith('.html') && readFileSync(join(root, from), 'utf8').includes(named)) {
    return 'a script of a page, which the peer does not read';
  }
  const target = stemOf(to);
  const { folder, name, types, main = types ?? 'index' } = packageAround(root, to);
  const unbuilt = (path) => stemOf(path).replace(`${folder}/lib`, `${folder}/src`);
  for (const specifier of specifiers) {
    if (specifier.startsWith('.')) {
      if (unbuilt(posix.join(posix.dirname(from), specifier)) === target) {
        return 'a relative path into an unbuilt folder';
      }
    } else if (`${specifier}/`.startsWith(`${name}/`)) {
      const path = posix.join(folder, specifier.slice(name.length + 1) || main);
      if (stemOf(path) === target) {
        return 'a workspace package that is not linked';
      }
      if (unbuilt(path) === target) {
        return 'a workspace package that is neither linked nor built';
      }
    } else if (packageAround(root, from).folder === folder && target.endsWith(`/${stemOf(specifier)}`)) {
      return 'baseUrl or paths of a nested tsconfig';
    }
  }
  return UNEXPLAINED;
}

function stemOf(path) {
  return path.replace(/(\.d)?\.[cm]?[jt]sx?$/, '').replace(/\/(index)?$/, '');
}

function packageAround(root, path) {
  const folder = posix.dirname(path);
  const manifest = join(root, folder, 'package.json');
  if (existsSync(manifest)) {
    return { ...JSON.parse(readFileSync(manifest, 'utf8')), folder };
  }
  return folder === '.' ? { folder } : packageAround(root, folder);
}
