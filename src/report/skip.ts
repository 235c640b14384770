import * as z from 'zod/mini';

export const SKIP_REASONS = {
  ignored: 'Listed in an ignore file',
  excluded: 'Matches an exclude setting',
  binary: 'Not a text file',
  generated: 'Generated or minified',
  vendored: 'Third-party code',
  oversized: 'Larger than the file size limit',
  'link-outside-root': 'A link that leaves the folder',
  link: 'A link: its target is read in its own place, if it has one',
  'not-a-file': 'Not a regular file',
  unreadable: 'Could not be read',
  missing: 'Part of the repository, but not checked out',
  malformed: 'Cut off, in conflict or not in its format',
  deadline: 'Took too long to analyse',
  budget: 'Not sent to the model, or only in part: over the token budget',
  'lower-risk': 'Not sent to the model, or only in part: the token budget went to riskier code',
  window: 'Not sent to the model, or only in part: too large for its context window',
  'task-failed': 'Not reviewed by the model: its task did not finish',
} as const;

export type SkipReason = keyof typeof SKIP_REASONS;

/** A folder that is skipped whole is listed once, with a trailing `/`. */
export const skippedFileSchema = z.object({
  file: z.string(),
  reason: z.enum(Object.keys(SKIP_REASONS) as SkipReason[]),
  detail: z.optional(z.string()),
});
export type SkippedFile = z.infer<typeof skippedFileSchema>;

const GAPS: ReadonlySet<SkipReason> = new Set([
  'unreadable',
  'missing',
  'malformed',
  'deadline',
  'budget',
  'window',
  'task-failed',
]);

/** The user keeps it from models and agents. */
export function isPrivate({ reason }: Pick<SkippedFile, 'reason'>): boolean {
  return reason === 'ignored' || reason === 'excluded';
}

/** True if the file should have been covered. Other skips are policy and leave a report complete. */
export function isGap(skip: SkippedFile): boolean {
  return GAPS.has(skip.reason);
}
