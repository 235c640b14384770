// Which files belong to a package that is published for others to import.
import { posix } from 'node:path';
import { type Exposure, type ManifestText, type PublishedProject, withNearest } from '../../code/published';
import { paced } from '../../platform/paced';

const MANIFEST = /(^|\/)(pyproject\.toml|setup\.(py|cfg))$/;
const DEPLOYED = /^(manage\.py|[aw]sgi\.py|Procfile|Dockerfile|(docker-)?compose\.ya?ml)$/;
const NAMED = /^\[(project|tool\.poetry|tool\.flit\.metadata|metadata)\]|\bsetup\(/m;
const NOT_PUBLISHED = /Private ::|^package(-mode)?\s*=\s*false/m;
const MEANT_FOR_OTHERS = [/Development Status ::|Programming Language ::/, /:: Libraries|Typing :: Typed/];
const SERVES = /\b(uvicorn|gunicorn|hypercorn|daphne|waitress|uwsgi|streamlit|alembic)\b/i;
const NOT_SHIPPED = /^(scripts?|tools?|bin|dev|ci|bench\w*|migrations|alembic)$/;

/** Nearly every project has a manifest, and an application is one that is deployed or brings its server. */
export async function published({ paths, read, linksOf }: PublishedProject): Promise<Map<string, Exposure>> {
  const files = await read((path) => MANIFEST.test(path) || DEPLOYED.test(posix.basename(path)));
  const projects = new Map<string, ManifestText>();
  for (const { path, text } of files.filter((file) => MANIFEST.test(file.path))) {
    const folder = posix.dirname(path);
    projects.set(folder, { path, text: `${projects.get(folder)?.text ?? ''}\n${text}` });
  }
  const deployed = new Set(files.flatMap(({ path }) => (MANIFEST.test(path) ? [] : posix.dirname(path))));
  const found = new Map<string, Exposure>();
  for (const [{ path, text }, own] of withNearest([...projects.values()], paths)) {
    const folder = posix.dirname(path);
    // Each sign of an application must be outweighed by one of a library.
    const signs = Number(deployed.has(folder)) + Number(SERVES.test(text));
    const isApplication = signs > MEANT_FOR_OTHERS.filter((sign) => sign.test(text)).length;
    if (NAMED.test(text) && !NOT_PUBLISHED.test(text) && !isApplication) {
      for (const [file, exposure] of await paced(() => exposuresIn(folder, text, own, linksOf))) {
        found.set(file, exposure);
      }
    }
  }
  return found;
}

/** A package offers its first level of public modules, and what its `__init__` files import. */
function exposuresIn(
  folder: string,
  manifest: string,
  files: readonly string[],
  linksOf: PublishedProject['linksOf'],
): [string, Exposure][] {
  const stepsOf = (file: string): string[] =>
    file
      .slice(folder === '.' ? 0 : folder.length + 1)
      .replace(/^(src|lib)\//, '')
      .replace(/\.py$/, '')
      .split('/');
  const named = new Set(manifest.replaceAll('-', '_').match(/(?<=['"]|= ?)\w+(?=['"]|$)/gm));
  const packages = new Set(
    files
      .map(stepsOf)
      .flatMap(([top = '', next]) =>
        next === '__init__' && (named.has(top) || !NOT_SHIPPED.test(top)) ? top : [],
      ),
  );
  const shipped = files.filter((file) => {
    const [top = '', next] = stepsOf(file);
    return packages.has(top) || (next === undefined && packages.size === 0 && named.has(top));
  });
  const isPublic = (step: string): boolean => step === '__init__' || !step.startsWith('_');
  const front = new Set(
    shipped.filter((file) => {
      const steps = stepsOf(file);
      return steps.every(isPublic) && (steps.length <= 2 || steps.at(-1) === '__init__');
    }),
  );
  for (const file of front) {
    for (const passedOn of file.endsWith('__init__.py') ? Object.values(linksOf(file)).flat() : []) {
      front.add(passedOn);
    }
  }
  return shipped.map((file) => [file, front.has(file) ? 'front' : 'inner']);
}
