import { visit } from 'jsonc-parser';
import * as z from 'zod';
import { looseText } from '../../code/imports/loose-schemas';
import type { Location } from '../../report/finding';
import type { Declaration } from '../inventory-types';
import { folderOf, locatorOf } from '../project-files';
import { entriesSchema } from './entries';
import { parseJson, rangesSchema } from './syntax';

const SECTIONS = [
  ['dependencies', 'production'],
  ['devDependencies', 'development'],
  ['optionalDependencies', 'optional'],
  ['peerDependencies', 'peer'],
] as const;

const oneLicenseSchema = z.union([z.string(), z.object({ type: z.string() }).transform(({ type }) => type)]);

/** Old packages give an object, or a list to choose from. */
export const licenseSchema = z
  .union([oneLicenseSchema, z.array(oneLicenseSchema).transform((choices) => choices.join(' OR '))])
  .transform((license) => license || undefined)
  .optional()
  .catch(undefined);

/** Bun keeps these in `package.json`, pnpm and Yarn in their own files. */
export const catalogsShape = {
  catalog: rangesSchema.catch(undefined),
  catalogs: z.record(z.string(), rangesSchema.catch(undefined)).optional().catch(undefined),
};
export type Catalogs = z.infer<z.ZodObject<typeof catalogsShape>> & {
  /** From `pnpm-workspace.yaml`. */
  pnpmOverrides?: unknown;
};

export const workspacesSchema = z
  .preprocess(
    (value) => (Array.isArray(value) ? { packages: value } : value),
    z.object({ packages: z.array(z.string()).optional(), ...catalogsShape }),
  )
  .optional();

const sectionSchema = rangesSchema.nullable();

const manifestSchema = z.object({
  ...entriesSchema.shape,
  name: looseText,
  description: looseText,
  version: looseText,
  packageManager: looseText,
  publishConfig: z.object({ access: looseText, registry: looseText }).optional().catch(undefined),
  repository: z
    .union([z.string(), z.object({ url: z.string() }).transform(({ url }) => url)])
    .optional()
    .catch(undefined),
  license: licenseSchema,
  licenses: licenseSchema,
  workspaces: workspacesSchema,
  overrides: z.unknown().optional(),
  pnpm: z.object({ overrides: z.unknown().optional() }).optional().catch(undefined),
  resolutions: rangesSchema.catch(undefined),
  dependencies: sectionSchema,
  devDependencies: sectionSchema,
  optionalDependencies: sectionSchema,
  peerDependencies: sectionSchema,
  ...catalogsShape,
});

export interface Request {
  name: string;
  specifier: string;
  kind: Declaration['kind'];
  location: Location;
}

export interface Manifest extends z.infer<typeof manifestSchema> {
  path: string;
  folder: string;
  requests: Request[];
}

type Fields = z.infer<typeof manifestSchema>;

export function parseManifest(path: string, text: string): Manifest {
  const fields = manifestFields(text);
  const locate = locatorOf(path, text);
  const offsets = nameOffsets(text);
  const requests = requestsIn(fields).map(({ section, ...request }) => ({
    ...request,
    location: locate(...(offsets.get(`${section} ${request.name}`) ?? [0, 0])),
  }));
  return { ...fields, path, folder: folderOf(path), requests };
}

/** Without places, which take far longer to find. */
export function manifestFields(text: string): Fields {
  return manifestSchema.parse(parseJson(text));
}

export function requestsIn(fields: Fields): (Omit<Request, 'location'> & { section: string })[] {
  return SECTIONS.flatMap(([section, kind]) =>
    Object.entries(fields[section] ?? {})
      // `"//"` is the customary comment, and an optional entry overrides a plain one.
      .filter(([name]) => !name.startsWith('//'))
      .filter(([name]) => kind !== 'production' || !Object.hasOwn(fields.optionalDependencies ?? {}, name))
      .map(([name, specifier]) => ({ name, specifier: specifier.trim(), kind, section })),
  );
}

/** The offset and length of each second-level key, without its quotes, by `section name`. */
function nameOffsets(text: string): Map<string, [number, number]> {
  const offsets = new Map<string, [number, number]>();
  visit(text, {
    onObjectProperty(name, offset, length, _line, _column, pathOf) {
      const path = pathOf();
      if (path.length === 1) {
        offsets.set(`${path[0]} ${name}`, [offset + 1, length - 2]);
      }
    },
  });
  return offsets;
}
