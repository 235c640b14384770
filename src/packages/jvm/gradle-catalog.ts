import * as z from 'zod';
import { FileFault } from '../../base/file-fault';
import { readToml } from '../../platform/toml';
import type { Location } from '../../report/finding';
import { tomlPlacesOf } from '../toml-places';

export interface Library {
  name: string;
  range: string;
  /** What Gradle picks within the range, if nothing else asks. */
  preferred?: string;
  location: Location;
}

const text = z.string().optional();
const richSchema = z.object({ ref: text, strictly: text, require: text, prefer: text });
type Rich = z.infer<typeof richSchema>;
const versionSchema = z.union([z.string().transform((require): Rich => ({ require })), richSchema]);
const librarySchema = z.union([
  z.string().transform((notation) => {
    const [group, name, require] = notation.split(':');
    return { module: `${group}:${name ?? ''}`, version: richSchema.parse({ require }) };
  }),
  z.object({ module: z.string(), version: versionSchema.optional() }),
  z
    .object({ group: z.string(), name: z.string(), version: versionSchema.optional() })
    .transform(({ group, name, version }) => ({ module: `${group}:${name}`, version })),
]);
const catalogSchema = z.object({
  versions: z.record(z.string(), versionSchema).default({}),
  libraries: z.record(z.string(), librarySchema).default({}),
  bundles: z.record(z.string(), z.array(z.string())).default({}),
});
const pluginsSchema = z.object({
  plugins: z
    .record(z.string(), z.union([z.string(), z.object({ id: z.string() }).transform(({ id }) => id)]))
    .default({}),
});

function accessorIn(file: string, alias: string): string {
  return `${file.replace(/^.*\/|\.versions\.toml$/gi, '').toLowerCase()}.${alias.replace(/[-_]/g, '.')}`;
}

/** The ids of plugins by their accessor, such as `libs.plugins.kotlin.jvm`. */
export function parseCatalogPlugins(file: string, source: string): Map<string, string> {
  const plugins = Object.entries(pluginsSchema.parse(readToml(source)).plugins);
  return new Map(plugins.map(([alias, id]) => [accessorIn(file, `plugins.${alias}`), id.replace(/:.*/, '')]));
}

/** Libraries by the accessor that a script uses, such as `libs.commons.text` or `libs.bundles.logging`. */
export function parseCatalog(file: string, source: string): Map<string, Library[]> {
  const { versions, libraries, bundles } = catalogSchema.parse(readToml(source));
  const placeOf = tomlPlacesOf(file, source);
  const accessorOf = (alias: string): string => accessorIn(file, alias);
  const catalog = new Map<string, Library[]>();
  for (const [alias, { module, version: written = {} }] of Object.entries(libraries)) {
    const version = written.ref === undefined ? written : versions[written.ref];
    const location = placeOf(['libraries', alias]);
    if (!version) {
      throw new FileFault(`line ${location.line} refers to a version that [versions] does not have`);
    }
    const range = version.strictly ?? version.require ?? version.prefer ?? '';
    catalog.set(accessorOf(alias), [{ name: module, range, preferred: version.prefer, location }]);
  }
  for (const [bundle, aliases] of Object.entries(bundles)) {
    const members = aliases.flatMap((alias) => catalog.get(accessorOf(alias)) ?? []);
    catalog.set(accessorOf(`bundles.${bundle}`), members);
  }
  return catalog;
}
