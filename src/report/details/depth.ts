import * as z from 'zod/mini';

/** How closely the code was read. */
export const depthSchema = z.object({
  /** `syntax`: symbols, imports and calls. `text`: line counts, secrets, text search and model review. */
  languages: z.array(z.object({ name: z.string(), files: z.int(), depth: z.enum(['syntax', 'text']) })),
  /** Files with syntax that the parser could not follow. What could be read was used. */
  partlyParsed: z.array(z.string()),
});
export type Depth = z.infer<typeof depthSchema>;

export const NO_DEPTH: Depth = { languages: [], partlyParsed: [] };
