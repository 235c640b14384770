import * as z from 'zod';

const text = z.string().optional();
const tableOf = <Value extends z.ZodType>(value: Value): z.ZodDefault<z.ZodRecord<z.ZodString, Value>> =>
  z.record(z.string(), value).default({});
// A table in such a list includes another group, which is read in its own right.
const requirementList = z.array(z.union([z.string(), z.object({})])).default([]);
const originSchema = z.object({
  version: text,
  git: text,
  url: text,
  path: text,
  source: text,
  index: text,
  workspace: z.unknown().optional(),
  optional: z.boolean().optional(),
  extras: z.unknown().optional(),
  markers: z.unknown().optional(),
  python: z.unknown().optional(),
  platform: z.unknown().optional(),
});
const origin = z.union([z.string().transform((version): Origin => ({ version })), originSchema]);
const origins = tableOf(z.union([origin.transform((one) => [one]), z.array(origin)]));
const indexes = z
  .array(z.object({ name: text, url: text, priority: text, explicit: z.boolean().optional() }))
  .default([]);

const addresses = z.array(z.string()).default([]);
const pipStyle = { 'index-url': text, 'extra-index-url': addresses, 'find-links': addresses };

/** Both `[tool.uv]` and a `uv.toml`. */
export const uvIndexSchema = z.object({ ...pipStyle, index: indexes, pip: z.object(pipStyle).optional() });

/** The addresses of those that may serve any package. */
export function generalAmong(list: Indexes = []): string[] {
  return list
    .filter(({ explicit, priority }) => !explicit && priority !== 'explicit')
    .flatMap(({ url }) => url ?? []);
}

export function uvIndexesOf(uv: z.infer<typeof uvIndexSchema> | undefined): string[] {
  const named = [uv, uv?.pip].flatMap((table) =>
    table ? [table['index-url'] ?? [], table['extra-index-url'], table['find-links']].flat() : [],
  );
  return [...generalAmong(uv?.index), ...named];
}

export const pyprojectSchema = z.object({
  project: z
    .object({
      name: text,
      description: text.catch(undefined),
      license: z.union([z.string(), z.object({ text }).transform((table) => table.text)]).optional(),
      dynamic: z.array(z.string()).default([]),
      dependencies: requirementList,
      'optional-dependencies': tableOf(requirementList),
    })
    .prefault({}),
  'dependency-groups': tableOf(requirementList),
  tool: z
    .object({
      poetry: z
        .object({
          name: text,
          description: text.catch(undefined),
          license: text,
          dependencies: origins,
          'dev-dependencies': origins,
          group: tableOf(z.object({ dependencies: origins })),
          source: indexes,
        })
        .optional(),
      uv: z
        .object({
          'dev-dependencies': requirementList,
          ...uvIndexSchema.shape,
          workspace: z.object({}).optional(),
          sources: origins,
        })
        .optional(),
      pdm: z.object({ 'dev-dependencies': tableOf(requirementList), source: indexes }).optional(),
    })
    .prefault({}),
});

export type Origin = z.infer<typeof originSchema>;
export type Content = z.infer<typeof pyprojectSchema>;
export type RequirementList = z.infer<typeof requirementList>;
export type Indexes = z.infer<typeof indexes>;
