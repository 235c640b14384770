import * as z from 'zod';

const text = z.string().nullish();
const dependenciesSchema = z
  .array(
    z.object({
      name: z.string(),
      version: text,
      classifier: text,
      type: text,
      scope: text,
      optional: text,
      exclusions: z.array(z.string()).nullish(),
    }),
  )
  .nullish();
const partsShape = {
  dependencies: dependenciesSchema,
  dependencyManagement: dependenciesSchema,
  properties: z.array(z.object({ name: z.string(), value: text })).nullish(),
};

/** A POM as deps.dev gives it: with no parent merged and no property resolved. */
export const publishedPomSchema = z.object({
  parent: z.object({ name: text, version: text }).nullish(),
  ...partsShape,
  profiles: z
    .array(z.object({ activation: z.object({ activeByDefault: text }).nullish(), ...partsShape }))
    .nullish(),
});
export type PublishedPom = z.infer<typeof publishedPomSchema>;

/** By `group:artifact:version`. Null for one that was asked for in vain. */
export type PublishedPoms = Record<string, PublishedPom | null>;
