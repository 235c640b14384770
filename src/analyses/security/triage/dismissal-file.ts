import * as z from 'zod';
import { readEntryFile, updateEntryFile } from './entry-file';
import { daySchema } from './expiry';

export const DISMISSED_PATH = '.pollux/dismissed.json';
export const BASELINE_PATH = '.pollux/baseline.json';

/** Loose, so that what a team or a later version adds is written back. */
const entrySchema = z.looseObject({
  id: z.string().min(1),
  /** See `Finding`. */
  valueId: z.string().optional(),
  rule: z.string().optional(),
  file: z.string().optional(),
  title: z.string().optional(),
  reason: z.string().optional(),
  /** See `Finding`. */
  surroundings: z.string().optional(),
  /** The last day on which it holds. */
  until: daySchema.optional(),
  /** Only for a model's finding: the masked code that it quoted. */
  code: z.string().optional(),
});
export type DismissalEntry = z.infer<typeof entrySchema>;

const FILE = { path: DISMISSED_PATH, list: 'dismissed', entry: entrySchema };

/** Also the baseline, and those of a project inside the analysed one. */
export function isDismissalFile(path: string): boolean {
  return [DISMISSED_PATH, BASELINE_PATH].some((name) => path === name || path.endsWith(`/${name}`));
}

export function readEntries(root: string): Promise<DismissalEntry[]> {
  return readEntryFile(root, FILE);
}

export function updateEntries(
  root: string,
  change: (entries: DismissalEntry[]) => DismissalEntry[],
): Promise<void> {
  return updateEntryFile(root, FILE, change);
}
