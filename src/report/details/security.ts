import * as z from 'zod/mini';
import { findingSchema, severitySchema } from '../finding';
import { skippedFileSchema } from '../skip';
import { lookupStateSchema } from './dependencies';
import { depthSchema, NO_DEPTH } from './depth';
import { endpointChangesSchema } from './endpoints';

/** How many files the rules left alone for their role. A folder that is skipped whole counts once. */
const quietSchema = z.object({ tests: z.int(), examples: z.int(), copied: z.int(), generated: z.int() });
export type Quiet = z.infer<typeof quietSchema>;

/** What a change does to a file that would make a scan find less. `message` goes on from the file's name. */
const weakeningSchema = z.object({ file: z.string(), message: z.string() });
export type Weakening = z.infer<typeof weakeningSchema>;

export const PROFILE_TOPICS = ['roles', 'tenancy', 'assets'] as const;
export const PROFILE_LABELS = { roles: 'Roles', tenancy: 'Tenancy', assets: 'Assets' };
export const PROFILE_ADVICE =
  'A model’s review starts from this. To correct it, set security.profile in .pollux/config.json.';

/** What the application guards, and from whom. `text` is plain. */
const profileSchema = z.array(
  z.object({ topic: z.enum(PROFILE_TOPICS), text: z.string(), by: z.enum(['code', 'team']) }),
);
export type Profile = z.infer<typeof profileSchema>;

export function profileTitle({ topic, by }: Profile[number]): string {
  return by === 'team' ? `${PROFILE_LABELS[topic]}, from your team` : PROFILE_LABELS[topic];
}

export const securityDetailsSchema = z.object({
  bySeverity: z.record(severitySchema, z.int()),
  /** Only categories that have findings, in OWASP's order. */
  byOwasp: z.array(z.object({ id: z.string(), name: z.string(), count: z.int() })),
  secrets: z.array(z.object({ type: z.string(), file: z.string(), line: z.int(), findingId: z.string() })),
  /** Ids of the findings to fix first, in order: the most urgent of each kind. */
  fixFirst: z.array(z.string()),
  /** `checkedBy` is empty for a part that only a few rules look at, if any, so its silence means little. */
  parts: z.array(
    z.object({
      id: z.string(),
      name: z.string(),
      enabled: z.boolean(),
      checkedBy: z.array(z.enum(['rules', 'model'])),
    }),
  ),
  severityThreshold: severitySchema,
  belowThreshold: z.int(),
  depth: z._default(depthSchema, NO_DEPTH),
  quiet: z.optional(quietSchema),
  /** Missing if there is no endpoint, and the team has written none. */
  profile: z.optional(profileSchema),
  /** Missing if the scope holds no manifest, or the check is switched off. */
  advisories: z.optional(lookupStateSchema),
  /** Only in a search of all commits. */
  history: z.optional(z.object({ commits: z.int() })),
  /** Only in a review of changes. */
  changes: z.optional(
    z.object({
      /** As the user gave it, and the commit that is compared with. */
      since: z.string(),
      mergeBase: z.string(),
      /** Only what git's index holds was reviewed. */
      isStaged: z.optional(z.boolean()),
      files: z.array(
        z.object({ file: z.string(), status: z.enum(['added', 'modified', 'deleted', 'renamed']) }),
      ),
      /** Findings of the base, at their places there: those that are gone, and those whose file was not read again. */
      resolved: z.array(findingSchema),
      unknown: z.array(findingSchema),
      /** The review itself goes by the base's policy. */
      weakened: z.optional(z.array(weakeningSchema)),
      /** Files that changed, and that were not read. */
      notRead: z.optional(z.array(skippedFileSchema)),
      endpoints: z.optional(endpointChangesSchema),
    }),
  ),
});
export type SecurityDetails = z.infer<typeof securityDetailsSchema>;
