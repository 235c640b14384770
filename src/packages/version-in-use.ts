// Which version of a package a source file gets, by the nearest manifest and its lockfile.
import type { Ecosystem } from '../report/details/dependencies';
import type { PackageProject } from './inventory-types';
import { folderOf } from './project-files';
import { compareVersions } from './versions/versions';

const BOUND = /([<>]=?|=)\s*([^\s<>=|]+)/g;
/** The lowest version that a manifest's range allows, as in `^4.1`, `>=6.0,<7` or `[2.0,)`. */
const FLOOR = /^(?:\^|~=?|>=?|==?|\[)?\s*(v?\d+(?:\.\d+)*)[^|]*$/;

interface Use {
  ecosystem: Ecosystem;
  /** Of the manifest that asks for it. */
  folder: string;
  isDeclared: boolean;
  version: string | null;
  asked: string;
}

/**
 * Undefined if the files do not tell. `range` is written alike in every ecosystem: bounds that must all hold, such as
 * `>=2 <2.5`, with `||` between alternatives.
 */
export function isInRange(
  projects: readonly PackageProject[],
  file: string,
  name: string,
  range: string,
): boolean | undefined {
  const uses = projects
    .flatMap((project) => usesOf(project, name))
    .filter(({ folder }) => file.startsWith(folder));
  const declared = uses.filter(({ isDeclared }) => isDeclared);
  const candidates = declared.length > 0 ? declared : uses;
  const nearest = Math.max(...candidates.map(({ folder }) => folder.length));
  const verdicts = candidates
    .filter(({ folder }) => folder.length === nearest)
    .map((use) => holds(use, range));
  if (verdicts.includes(true)) {
    return true;
  }
  return verdicts.length > 0 && !verdicts.includes(undefined) ? false : undefined;
}

/** Maven's versions come from POMs outside the repository, which this machine may lack. */
export function lacksPoms({ manager, isComplete }: PackageProject): boolean {
  return manager === 'maven' && !isComplete;
}

function usesOf(project: PackageProject, name: string): Use[] {
  const { ecosystem, manifests, nodes, declarations } = project;
  const plain = (written: string): string => written.toLowerCase().replace(/[._]/g, '-');
  return nodes.flatMap((node, position) => {
    if (plain(node.name) !== plain(name)) {
      return [];
    }
    const use = { ecosystem, version: node.version };
    // A POM that is missing may choose another version of a transitive package.
    const inherited = lacksPoms(project) && !node.pin ? { ecosystem, version: null } : use;
    return [
      ...manifests.map((path) => ({ ...inherited, folder: folderOf(path), isDeclared: false, asked: '' })),
      ...declarations
        .filter((declaration) => declaration.node === position)
        .map(({ file, range }) => ({ ...use, folder: folderOf(file), isDeclared: true, asked: range })),
    ];
  });
}

function holds({ ecosystem, version, asked }: Use, range: string): boolean | undefined {
  const known = version ?? FLOOR.exec(asked.trim())?.[1];
  if (known === undefined) {
    return undefined;
  }
  const verdicts = range.split('||').map((alternative) =>
    [...alternative.matchAll(BOUND)].map(([, operator = '', bound = '']) => {
      const order = compareVersions(ecosystem, known, bound);
      const sign = order === undefined ? undefined : '<=>'.charAt(Math.sign(order) + 1);
      // Any later version may be installed, so a floor fails only a bound that it has passed.
      const mayYetHold = version === null && sign !== '>' && operator !== '<';
      return sign === undefined || operator.includes(sign) || mayYetHold;
    }),
  );
  const isPossible = verdicts.some((bounds) => bounds.every(Boolean));
  return isPossible && version === null ? undefined : isPossible;
}
