import * as z from 'zod/mini';
import { excerptSchema, locationSchema } from '../finding';
import { depthSchema } from './depth';

export const searchMatchSchema = z.object({
  /** A local match spans its function or class, or in a long one starts at its best line; a model's spans its checked quote. */
  ...locationSchema.shape,
  /** The function or class, such as `Limiter.check`. Null outside any. */
  symbol: z.nullable(z.string()),
  excerpt: excerptSchema,
  origin: z.enum(['local', 'model']),
  /** Why it matches: the words found, or the model's explanation in Markdown. */
  reason: z.string(),
});
export type SearchMatch = z.infer<typeof searchMatchSchema>;

export const searchDetailsSchema = z.object({
  question: z.string(),
  /** Further words that the model had searched for. */
  widenedWith: z.array(z.string()),
  /** Best first. */
  matches: z.array(searchMatchSchema),
  depth: depthSchema,
});
export type SearchDetails = z.infer<typeof searchDetailsSchema>;
