import * as z from 'zod';
import { readToml } from '../../platform/toml';
import type { Wish } from '../package-list';
import { tomlPlacesOf } from '../toml-places';

const text = z.string().optional();
const detailSchema = z.object({
  version: text,
  package: text,
  path: text,
  git: text,
  registry: text,
  optional: z.boolean().optional(),
  workspace: z.boolean().optional(),
});
export type CrateDetail = z.infer<typeof detailSchema>;

const table = z
  .record(z.string(), z.union([z.string().transform((version): CrateDetail => ({ version })), detailSchema]))
  .default({});
const sectionsSchema = z.object({
  dependencies: table,
  'dev-dependencies': table,
  dev_dependencies: table,
  'build-dependencies': table,
  build_dependencies: table,
});
const KINDS = [
  ['dependencies', 'production'],
  ['dev-dependencies', 'development'],
  ['dev_dependencies', 'development'],
  ['build-dependencies', 'build'],
  ['build_dependencies', 'build'],
] as const;

const manifestSchema = sectionsSchema.extend({
  package: z
    .object({
      name: z.string(),
      description: text.catch(undefined),
      license: z.union([z.string(), z.object({})]).optional(),
    })
    .optional(),
  target: z.record(z.string(), sectionsSchema).default({}),
  workspace: z
    .object({
      exclude: z.array(z.string()).default([]),
      package: z.object({ license: text }).optional(),
      dependencies: table,
    })
    .optional(),
});

export interface CargoManifest extends Pick<z.infer<typeof manifestSchema>, 'package' | 'workspace'> {
  file: string;
  requests: { wish: Omit<Wish, 'range'>; detail: CrateDetail }[];
}

export function parseCargoManifest(file: string, source: string): CargoManifest {
  const content = manifestSchema.parse(readToml(source));
  const placeOf = tomlPlacesOf(file, source);
  const read = (sections: z.infer<typeof sectionsSchema>, target?: string): CargoManifest['requests'] =>
    KINDS.flatMap(([section, kind]) =>
      Object.entries(sections[section]).map(([name, detail]) => ({
        detail,
        wish: {
          ...placeOf(target === undefined ? [section, name] : ['target', target, section, name]),
          name,
          kind: kind === 'production' && detail.optional ? 'optional' : kind,
          ...(target === undefined ? {} : { group: target }),
        },
      })),
    );
  return {
    file,
    package: content.package,
    workspace: content.workspace,
    requests: [
      ...read(content),
      ...Object.entries(content.target).flatMap(([target, sections]) => read(sections, target)),
    ],
  };
}
