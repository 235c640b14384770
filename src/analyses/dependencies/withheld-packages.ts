import type { DependenciesDetails, Package } from '../../report/details/dependencies';

/** Ignored package files are read for the report. No model may hear of a package or a version that only they tell. */
export function withheldPackages(
  { packages, projects }: DependenciesDetails,
  isWithheld: (file: string) => boolean,
): Set<Package> {
  const hidden = projects.filter(({ manifests }) => manifests.some(isWithheld));
  const doubtful = new Set(hidden.map(({ ecosystem }) => ecosystem));
  const locked = new Set(
    projects.filter(({ lockfile }) => lockfile && isWithheld(lockfile)).map(({ ecosystem }) => ecosystem),
  );
  const isAskedOpenly = (each: Package | undefined): boolean =>
    each?.declared.some(({ file }) => !isWithheld(file)) ?? false;
  return new Set(
    packages.filter(
      (each) =>
        locked.has(each.ecosystem) ||
        (doubtful.has(each.ecosystem) &&
          !isAskedOpenly(each) &&
          !isAskedOpenly(packages[each.chain[0] ?? -1])),
    ),
  );
}

/** Whether a line names a withheld manifest or package. */
export function namesWithheld(
  details: DependenciesDetails,
  isWithheld: (file: string) => boolean,
): (line: string) => boolean {
  const names = [
    ...details.projects.flatMap(({ manifests }) => manifests.filter(isWithheld)),
    ...[...withheldPackages(details, isWithheld)].map(({ name }) => name),
  ];
  return (line) => names.some((name) => hasWord(line, name));
}

function hasWord(line: string, word: string): boolean {
  for (let at = line.indexOf(word); at !== -1; at = line.indexOf(word, at + 1)) {
    if (!/\w/.test(line.charAt(at - 1) + line.charAt(at + word.length))) {
      return true;
    }
  }
  return false;
}
