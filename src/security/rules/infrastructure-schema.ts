// The `infrastructure` section of a rule file. docs/reference/rule-files.md says what the fields mean.
import * as z from 'zod';
import { type Confidence, confidenceSchema, type Severity, severitySchema } from '../../report/finding';
import { choicesOf, countChoices } from './patterns';

/** Each choice of a path, as its steps. */
export interface Path {
  fromResource: boolean;
  choices: string[][];
}

export type Condition =
  | { type: 'all' | 'any'; of: Condition[] }
  | { type: 'not'; of: Condition }
  | { type: 'field'; path: Path; holds: Condition }
  | { type: 'absent'; path: Path }
  | { type: 'text'; among: string[]; patterns: RegExp[] }
  | { type: 'ports'; among: number[]; from: Path; to?: Path };

export interface InfrastructureRule {
  weakness: string;
  resource: string[];
  each?: Path;
  where: Condition;
  once?: Path;
  exceptIn?: RegExp;
  severity?: Severity;
  confidence?: Confidence;
  note?: string;
  remedy?: string;
}

interface Parts {
  weakness: z.ZodType<string>;
  regExp: z.ZodType<RegExp, string>;
}

const MAX_CHOICES = 200;
/** As YAML 1.1 spells them, which Kubernetes and CloudFormation read. */
const BOOLEANS = { true: ['true', 'yes', 'on'], false: ['false', 'no', 'off'] };

/** Makes `from_port` and `FromPort` one field, so that one rule serves several formats. */
export function fieldKey(name: string): string {
  return name.toLowerCase().replace(/[_.-]/g, '');
}

const text = z.string().min(1);
const mapping = z.record(z.string(), z.unknown());
const constants = z.array(z.union([z.string(), z.number(), z.boolean()])).min(1);
const path = text
  .refine((written) => !written.startsWith('$') || written.startsWith('$.'), {
    error: 'is no operator. Choose from $any, $all, $not, $ports',
    abort: true,
  })
  .refine((written) => (countChoices(written) ?? Number.POSITIVE_INFINITY) <= MAX_CHOICES, {
    error: 'has a { or } without its partner, or too many choices',
    abort: true,
  })
  .transform(
    (written): Path => ({
      fromResource: written.startsWith('$.'),
      choices: choicesOf(written.replace(/^\$\./, '')).map((choice) =>
        choice.split('.').filter(Boolean).map(fieldKey),
      ),
    }),
  );
const ports = z.strictObject({
  among: z.array(z.coerce.number().int().min(0).max(65_535)).min(1),
  from: path,
  to: path.optional(),
});

export function infrastructureSection({ weakness, regExp }: Parts): z.ZodType<InfrastructureRule[]> {
  const rule = z.strictObject({
    weakness,
    resource: z
      .union([text, z.array(text).min(1)])
      .transform((written) => [written].flat().flatMap(choicesOf)),
    each: path.optional(),
    where: mapping.transform((written, context) => conditionOf(written, regExp, context)),
    once: path.optional(),
    exceptIn: regExp.optional(),
    severity: z.optional(severitySchema),
    confidence: z.optional(confidenceSchema),
    note: text.optional(),
    remedy: text.optional(),
  });
  return z.array(rule).default([]);
}

/** A union of the forms would blame the wrong one for a fault deep inside, so each value's shape picks its form. */
function conditionOf(written: unknown, regExp: Parts['regExp'], context: z.RefinementCtx): Condition {
  function parse<Output>(schema: z.ZodType<Output>, value: unknown, at: PropertyKey[]): Output | undefined {
    const { data, error } = schema.safeParse(value);
    for (const issue of error?.issues ?? []) {
      context.addIssue({ code: 'custom', message: issue.message, path: [...at, ...issue.path] });
    }
    return data;
  }

  function all(value: unknown, at: PropertyKey[]): Condition {
    const entries = Object.entries(parse(mapping, value, at) ?? {});
    return { type: 'all', of: entries.flatMap(([key, item]) => entry(key, item, [...at, key]) ?? []) };
  }

  function entry(key: string, value: unknown, at: PropertyKey[]): Condition | undefined {
    if (key === '$any' || key === '$all') {
      const parts = parse(z.array(z.unknown()).min(1), value, at) ?? [];
      return {
        type: key === '$any' ? 'any' : 'all',
        of: parts.map((part, index) => all(part, [...at, index])),
      };
    }
    if (key === '$not') {
      return { type: 'not', of: all(value, at) };
    }
    if (key === '$ports') {
      const parsed = parse(ports, value, at);
      return parsed && { type: 'ports', ...parsed };
    }
    const steps = parse(path, key, at);
    if (!steps || value === null) {
      return steps && { type: 'absent', path: steps };
    }
    const isNested = typeof value === 'object' && !Array.isArray(value);
    return { type: 'field', path: steps, holds: isNested ? all(value, at) : oneOf(value, at) };
  }

  function oneOf(value: unknown, at: PropertyKey[]): Condition {
    const items = parse(constants, [value].flat(), at) ?? [];
    const isPattern = (item: unknown): boolean => String(item).startsWith('/');
    return {
      type: 'text',
      among: items
        .filter((item) => !isPattern(item))
        .flatMap((item) => (typeof item === 'boolean' ? BOOLEANS[`${item}`] : choicesOf(String(item))))
        .map((item) => item.toLowerCase()),
      patterns: items.filter(isPattern).flatMap((item) => parse(regExp, item, at) ?? []),
    };
  }

  return all(written, []);
}
