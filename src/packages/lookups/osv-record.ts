import * as z from 'zod';

const severitiesSchema = z.array(z.object({ type: z.string(), score: z.string() })).nullish();

const eventSchema = z.object({
  introduced: z.string().optional(),
  fixed: z.string().optional(),
  last_affected: z.string().optional(),
});
export type OsvEvent = z.infer<typeof eventSchema>;

/** Each database fills its own block as it likes, so a surprise there does not spoil the record. */
const specificSchema = z
  .object({
    severity: z.string().optional().catch(undefined),
    cwe_ids: z.array(z.string()).optional().catch(undefined),
    informational: z.string().optional().catch(undefined),
  })
  .optional()
  .catch(undefined);

const namesSchema = z.array(z.string()).optional().catch(undefined);

/** Where a database names the affected code: Go's and PyPA's `imports`, RustSec's `affects`, and GitHub's list. */
const affectedCodeSchema = z
  .object({
    imports: z
      .array(
        z.object({
          path: z.string().optional(),
          symbols: namesSchema,
          attribute: z.string().optional(),
          modules: namesSchema,
        }),
      )
      .optional()
      .catch(undefined),
    affects: z.object({ functions: namesSchema }).optional().catch(undefined),
    affected_functions: namesSchema,
  })
  .optional()
  .catch(undefined);

const affectedSchema = z.object({
  package: z.object({ ecosystem: z.string(), name: z.string() }).nullish(),
  severity: severitiesSchema,
  ranges: z.array(z.object({ type: z.string(), events: z.array(eventSchema) })).nullish(),
  versions: z.array(z.string()).nullish(),
  ecosystem_specific: affectedCodeSchema,
  database_specific: specificSchema,
});
export type OsvAffected = z.infer<typeof affectedSchema>;

/** Ids end up in links and commands. */
export const advisoryIdSchema = z.string().regex(/^\w[\w.:-]{0,99}$/);

/** The parts of https://ossf.github.io/osv-schema/ that are used. */
export const osvRecordSchema = z.object({
  id: advisoryIdSchema,
  withdrawn: z.string().nullish(),
  aliases: z.array(z.string()).nullish(),
  summary: z.string().nullish(),
  severity: severitiesSchema,
  affected: z.array(affectedSchema).nullish(),
  database_specific: specificSchema,
});
export type OsvRecord = z.infer<typeof osvRecordSchema>;
