// A quick fix in a rule file. See "Fixes" in docs/reference/rule-files.md.
import * as z from 'zod';

const text = z.string().min(1);

/** Its exact type is inferred, because `Fix` is made from it. */
export const fixSchema = ((regExp) => {
  const any = {
    title: text,
    callee: regExp.optional(),
    unless: regExp.optional(),
    imports: z.array(text).min(1).optional(),
  };
  const operand = z.union([
    z.int().min(0),
    z.string().regex(/^[\w$]+(\.[\w$]+)*$/, 'must be like 5, verify or 2.secure'),
  ]);
  return z.union([
    z.strictObject({ ...any, replace: regExp, with: z.string() }),
    z.strictObject({ ...any, set: operand.transform(String), to: text }),
    z.strictObject({
      ...any,
      title: text.default('Bind the values as parameters'),
      bind: text,
      as: z.enum(['list', 'tuple', 'arguments', 'last', 'chain', 'next-call', 'setters']),
      each: text.default('{value}'),
      quotedOnly: z.literal(true).optional(),
    }),
  ]);
}) satisfies (regExp: z.ZodType<RegExp, string>) => z.ZodType;

export type Fix = z.infer<ReturnType<typeof fixSchema>>;
export type BindFix = Extract<Fix, { bind: string }>;
