import * as z from 'zod';

/** Text that a model may leave out. */
export const optionalText = z.string().catch('');

/** A list in which one malformed item does not sink the others. */
export function lenientList<T>(item: z.ZodType<T>): z.ZodType<T[]> {
  return z
    .array(z.unknown())
    .catch([])
    .transform((values) =>
      values.flatMap((value) => {
        const parsed = item.safeParse(value);
        return parsed.success ? [parsed.data] : [];
      }),
    );
}
