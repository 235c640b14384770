import * as z from 'zod/mini';

/** The answer is the report's `summary`, and its quoted evidence is the report's `findings`. */
export const askDetailsSchema = z.object({ question: z.string() });
export type AskDetails = z.infer<typeof askDetailsSchema>;
