import { pacedFlatMap } from '../../../platform/paced';
import type { DependenciesDetails } from '../../../report/details/dependencies';
import type { PackageList } from '../package-list';
import { reachedFrom } from '../package-tree';
import type { ImportSites, Site } from './import-sites';

const HEAVY_BYTES = 1_000_000;
const MAX_PLACES = 8;
const BROWSER_PATH = /\.([jt]sx|vue|svelte)$|(^|\/)(client|frontend|browser|webview|public|static|ui)\//;
const SERVER_PATH = /(^|[/.])(server|api|scripts|config|conf)[/.]/;
/** They mark a file as browser code, and are no choice to weigh. */
const FRAMEWORK =
  /^(react|react-dom|preact|vue|svelte|solid-js|lit|next|nuxt|rxjs|@angular\/(core|common|forms|router|platform-browser))$/;

/** Largest first. The size is that on disk, which says only roughly what a bundle would hold. */
export async function findHeavy(
  { listed }: PackageList,
  { all, byUse }: ImportSites,
): Promise<DependenciesDetails['heavy']> {
  const withFramework = new Set(all.filter(({ name }) => FRAMEWORK.test(name)).map(({ file }) => file));
  const isBundled = ({ file, statement, ships }: Site): boolean =>
    !statement.typeOnly &&
    statement.kind !== 'dynamic' &&
    (withFramework.has(file) || BROWSER_PATH.test(file)) &&
    !SERVER_PATH.test(file) &&
    ships;

  const candidates = listed.filter(
    ({ row }) => row.ecosystem === 'npm' && row.installedBytes !== undefined && !FRAMEWORK.test(row.name),
  );
  const heavy = await pacedFlatMap(candidates, ({ uses, position }) => {
    const sites = uses.flatMap((use) => byUse.get(use) ?? []).filter(isBundled);
    const brought = [...reachedFrom(sites[0]?.uses.filter((use) => uses.includes(use)) ?? [])];
    const bytes = brought
      .filter(({ node }) => !FRAMEWORK.test(node.name))
      .reduce((sum, { node }) => sum + (node.installedBytes ?? 0), 0);
    const importedBy = sites.slice(0, MAX_PLACES).map(({ file, statement: { line } }) => ({ file, line }));
    return bytes >= HEAVY_BYTES ? [{ package: position, bytes, importedBy }] : [];
  });
  return heavy.sort((a, b) => b.bytes - a.bytes);
}
