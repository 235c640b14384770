// The format of a rule file, once its `<Names>` have been filled in. See rule-types.ts for what the fields mean.
import * as z from 'zod';
import { messageOf } from '../../base/errors';
import { confidenceSchema, severitySchema } from '../../report/finding';
import { endpointSections } from './endpoint-schema';
import { fixSchema } from './fix-schema';
import { infrastructureSection } from './infrastructure-schema';
import { kindSchema, operationSections, weaknessTraits } from './operations';
import { lastStepsOf } from './patterns';

/** What a file may refer to, and how far its author is trusted. */
export interface Vocabulary {
  languages: readonly string[];
  weaknesses: readonly string[];
  kinds: readonly string[];
  routers?: readonly string[];
  /** Throws an error that says what is wrong with the expression. */
  regExp: (source: string, flags: string) => RegExp;
}

const REG_EXP = /^\/([\s\S]+)\/([is]*)$/;
const text = z.string().min(1);
const flag = z.literal(true).optional();
const id = z.string().regex(/^[a-z][a-z\d-]*$/, 'must be in lower case, with hyphens');
const constant = z.union([z.string(), z.number(), z.boolean(), z.null()]);
const pattern = z.union([text, z.array(text).min(1)]);
/** Rules are looked up by the last step of such a pattern. */
const indexed = pattern.refine(
  (value) => lastStepsOf(value).every((step) => !step.includes('*')),
  'must not have a * after its last dot',
);
const operand = z
  .union([
    z.number().min(0),
    z.string().regex(/^[\w$]+\+?([.|][^\s,]+)?$/, 'must be like 0, 1+, last, this, url or 0|1.url'),
  ])
  .transform(String);

const BOUNDS = String.raw`([<>]=?|=) ?v?\d[\w.+-]*( ([<>]=?|=) ?v?\d[\w.+-]*)*`;
const versions = z.record(
  text,
  z
    .string()
    .regex(new RegExp(`^${BOUNDS}( \\|\\| ${BOUNDS})*$`), 'must be like <4, >=2 <2.5 or <1.9 || =2.0.0'),
);

const weaknessSchema = z.strictObject({
  title: text,
  severity: severitySchema,
  category: id,
  cwe: z.int().positive(),
  explanation: text,
  remedy: text,
  sink: text.optional(),
  ...weaknessTraits,
});

/** Its exact type is inferred, because `RuleFile` is made from it. */
export const ruleFileSchema = (({ languages, weaknesses, kinds, regExp: compile }) => {
  const oneOf = (noun: string, known: readonly string[]): z.ZodString =>
    z.string().refine((name) => known.includes(name), {
      error: ({ input }) => `there is no ${noun} "${String(input)}". Choose from ${known.join(', ')}`,
    });
  const weakness = oneOf('weakness', weaknesses);
  const kind = oneOf('kind', kinds);
  const some = z.union([z.array(weakness), weakness.transform((name) => [name])]);
  const someOrAll = z.union([z.array(weakness), z.literal('all'), weakness.transform((name) => [name])]);
  const regExp = z.string().transform((written, context): RegExp => {
    const [, source, flags = ''] = REG_EXP.exec(written) ?? [];
    try {
      if (source !== undefined) {
        return compile(source, flags);
      }
      context.addIssue('must be a regular expression between slashes, with no flags but i and s');
    } catch (error) {
      context.addIssue(messageOf(error));
    }
    return z.NEVER;
  });

  const condition = z.strictObject({
    on: operand.default('0+'),
    written: regExp.optional(),
    near: regExp.optional(),
    orAround: flag,
    beside: regExp.optional(),
    is: constant.optional(),
    matches: regExp.optional(),
    named: pattern.optional(),
    declares: regExp.optional(),
    labelled: text.optional(),
    off: flag,
    unchecked: flag,
    acceptsAll: regExp.optional(),
    uses: regExp.optional(),
    not: flag,
  });
  const when = z.array(condition).optional();
  const call = { call: indexed, when };
  const aFunction = {
    functionName: regExp.optional(),
    functionAnnotation: pattern.optional(),
    classAnnotation: pattern.optional(),
    base: pattern.optional(),
  };

  const anySource = {
    kind: kind.optional(),
    safeFor: some.optional(),
    alwaysSafeFor: some.optional(),
    checkedNear: regExp.optional(),
    oneStep: flag,
    encoded: flag,
  };
  const source = z.union([
    z.strictObject({ ...call, ...anySource }),
    z.strictObject({
      read: indexed,
      key: regExp.optional(),
      unless: regExp.optional(),
      typedElsewhere: regExp.optional(),
      ...anySource,
    }),
  ]);

  const parameter = z
    .strictObject({
      name: regExp.optional(),
      position: z.int().min(0).optional(),
      next: regExp.optional(),
      previous: regExp.optional(),
      annotation: pattern.optional(),
      bare: flag,
      type: pattern.optional(),
      exceptType: pattern.optional(),
      isPublic: flag,
      isService: flag,
      ...aFunction,
      path: regExp.optional(),
      stepWhen: z.array(text).optional(),
      heldBy: regExp.optional(),
      mentions: pattern.optional(),
      gives: text.optional(),
      kind: kind.optional(),
      safeFor: some.optional(),
    })
    .refine(
      (rule) =>
        Object.keys(rule).some((key) => /^(name|annotation|type|base|function|class|path|heldBy)/.test(key)),
      'would hold for every function: give a name, a type, an annotation, a base or a path',
    );

  const oneFix = fixSchema(regExp);
  const fix = z.union([z.array(oneFix), oneFix.transform((only) => [only])]);
  const advice = {
    fix: fix.optional(),
    confidence: z.optional(confidenceSchema),
    severity: z.optional(severitySchema),
    note: text.optional(),
    remedy: text.optional(),
    versions: versions.optional(),
  };
  const anySink = {
    weakness,
    shallow: flag,
    textOnly: flag,
    ownKeys: flag,
    exceptFields: z.array(text).optional(),
    notFrom: z.array(kind).optional(),
    unlessSafeFor: some.optional(),
    alsoFrom: z.array(kind).optional(),
    evenDots: flag,
    optionsWithValue: regExp.optional(),
    ...advice,
  };
  const anyMisuse = { rule: weakness, ...advice };
  const given = { is: constant.optional(), matches: regExp.optional(), when };
  const hasValue = [
    (rule: { is?: unknown; matches?: unknown }): boolean =>
      rule.is !== undefined || rule.matches !== undefined,
    'needs `is` or `matches`',
  ] as const;
  const sink = z.union([
    z.strictObject({ ...anySink, ...call, operand }),
    z.strictObject({ ...anySink, assign: indexed, when }),
    z.strictObject({ ...anySink, target: regExp }),
    z.strictObject({ ...anySink, key: text }),
    z.strictObject({ ...anySink, throughKey: z.literal(true), when }),
    z.strictObject({
      ...anySink,
      returnedBy: z.strictObject(aFunction),
      unless: regExp.optional(),
      returnType: regExp.optional(),
      when,
    }),
  ]);

  const misuse = z.union([
    z.strictObject({ ...anyMisuse, ...call }),
    z
      .strictObject({ ...anyMisuse, assign: indexed, ...given })
      .refine((rule) => rule.when !== undefined || hasValue[0](rule), 'needs `is`, `matches` or `when`'),
    z
      .strictObject({
        ...anyMisuse,
        target: regExp,
        ...given,
        path: regExp.optional(),
        exceptIn: regExp.optional(),
      })
      .refine(...hasValue),
  ]);

  const schemaStep = z.strictObject({
    safeFor: someOrAll.optional(),
    doubted: flag,
    converts: flag,
    fields: operand.optional(),
    others: z.enum(['kept', 'refused']).optional(),
    items: operand.optional(),
    allOf: operand.optional(),
    anyOf: operand.optional(),
    pattern: operand.optional(),
    at: z.array(text).optional(),
    askedBy: text.optional(),
  });
  const parsing = z.strictObject({
    data: operand.optional(),
    schema: operand,
    into: text.optional(),
    passed: text.optional(),
    failed: text.optional(),
    answers: flag,
  });

  const model = z.strictObject({
    ...call,
    sanitizes: someOrAll.optional(),
    leavesDots: flag,
    onlyInText: flag,
    leavesQuotes: flag,
    escapesQuotes: z.boolean().optional(),
    decodes: flag,
    carries: operand.optional(),
    counts: operand.optional(),
    returns: operand.optional(),
    runs: operand.optional(),
    formats: operand.optional(),
    concatenates: operand.optional(),
    lists: operand.optional(),
    wraps: operand.optional(),
    type: text.optional(),
    instanceOf: operand.optional(),
    neverNull: flag,
    writes: z.strictObject({ into: operand, from: operand.optional(), kind: kind.optional() }).optional(),
    validates: z.strictObject({ operand, for: someOrAll, orThrows: flag, byNull: flag }).optional(),
    finds: operand.optional(),
    callback: z.array(z.string()).optional(),
    validatedBy: z.record(z.string(), operand.nullable()).optional(),
    schema: schemaStep.optional(),
    parses: parsing.optional(),
    label: z.strictObject({ on: operand, as: text }).optional(),
    asserts: operand.optional(),
    exits: flag,
  });

  const constraint = z.strictObject({
    annotation: pattern,
    given: pattern.optional(),
    makes: z.enum(['harmless', 'text', 'doubtful', 'validated']).optional(),
    safeFor: some.optional(),
    pattern: operand.optional(),
    matchesWhole: flag,
    ifValidated: flag,
  });

  // The engine makes a regular expression of `givenBy`.
  const givenBy = z.string().regex(/^\w+(\|\w+)*$/, 'must be words with | between them');
  return z.strictObject({
    language: oneOf('language', languages).optional(),
    library: text.optional(),
    /** A text is only for the reader. */
    versions: z.union([versions, text.transform(() => undefined)]).optional(),
    packages: z.array(text).default([]),
    kinds: z.record(id, kindSchema.extend({ givenBy: givenBy.optional() })).default({}),
    weaknesses: z.record(id, weaknessSchema.extend({ from: z.array(kind).default(['input']) })).default({}),
    names: z.record(z.string().regex(/^[A-Z][A-Za-z\d]*$/, 'must start with a capital'), pattern).default({}),
    /** For each weakness, how to mend it with this library. */
    remedies: z.record(weakness, text).default({}),
    fixes: z.record(weakness, fix).default({}),
    harmlessTypes: z.array(text).default([]),
    dataClasses: z.strictObject({ base: pattern, converts: pattern }).optional(),
    sources: z.array(source).default([]),
    parameters: z.array(parameter).default([]),
    sinks: z.array(sink).default([]),
    misuses: z.array(misuse).default([]),
    models: z.array(model).default([]),
    constraints: z.array(constraint).default([]),
    ...operationSections,
    ...endpointSections({ pattern, indexed, operand, regExp }),
    infrastructure: infrastructureSection({ weakness, regExp }),
    /** Source files by their paths. */
    examples: z.record(z.string(), z.string()).default({}),
  });
}) satisfies (vocabulary: Vocabulary) => z.ZodType;

export type RuleFile = z.infer<ReturnType<typeof ruleFileSchema>>;
