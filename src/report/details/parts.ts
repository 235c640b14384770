import * as z from 'zod/mini';

/** A `launcher` starts the other parts. A `project` is code that nothing starts or offers. */
const partKindSchema = z.enum([
  'server',
  'web application',
  'web client',
  'worker',
  'mobile app',
  'desktop app',
  'editor extension',
  'command-line tool',
  'program',
  'launcher',
  'library',
  'project',
]);
export type PartKind = z.infer<typeof partKindSchema>;

/** One program or library of a repository. */
export const partSchema = z.object({
  name: z.string(),
  kind: partKindSchema,
  /** Empty for the root; otherwise it ends in `/`. A file belongs to the longest one that it starts with. */
  folder: z.string(),
  language: z.string(),
  frameworks: z.array(z.string()),
  /** Of its own program code. 0 for a worker or a command that runs another part's. */
  lines: z.int(),
});
export type Part = z.infer<typeof partSchema>;

/** The main one first. A stored report may lack them. */
export const partsSchema = z._default(z.array(partSchema), []);

export function describePart({ language, kind, frameworks }: Part): string {
  return `${language} ${kind}${frameworks.length > 0 ? ` using ${frameworks.join(' and ')}` : ''}`.trim();
}
