import * as z from 'zod';
import { lenientList, optionalText } from '../../analyses/lenient';
import { SEVERITIES, type Severity, verdictSchema } from '../../report/finding';
import type { Rejection } from '../../report/report';

const SEVERITY_WORDS: Record<Severity, RegExp> = {
  critical: /crit|block|urgent|fatal|catastroph|very.?high|highest|\bp0\b|严重|緊急/,
  high: /high|severe|major|serious|important|error|\bp1\b|高/,
  medium: /med|moderate|warn|normal|\bp2\b|中/,
  low: /low|minor|trivial|\bp3\b|低/,
  info: /info|note|none|hint|negligible|\bp4\b/,
};
/** The lowest CVSS score of each. */
const SCORES: Record<Severity, number> = { critical: 9, high: 7, medium: 4, low: 0.1, info: 0 };

const SYNONYMS: Record<string, string> = {
  'true positive': 'confirmed',
  valid: 'confirmed',
  'false positive': 'disputed',
  rejected: 'disputed',
  unknown: 'unreviewed',
  uncertain: 'unreviewed',
};

function severityOf(said: unknown): Severity | undefined {
  const text = typeof said === 'string' || typeof said === 'number' ? String(said).trim().toLowerCase() : '';
  const score = /^[\d.]+$/.test(text) ? Number(text) : Number.NaN;
  return SEVERITIES.find((severity) => SEVERITY_WORDS[severity].test(text) || score >= SCORES[severity]);
}

/** A true quote is never lost for the word that it came with. */
function severityOr(fallback: Severity): z.ZodType<Severity> {
  return z
    .unknown()
    .optional()
    .transform((said) => severityOf(said) ?? fallback);
}

const word = z.string().transform((text) => {
  const lower = text.trim().toLowerCase().replace(/[_-]/g, ' ');
  return Object.hasOwn(SYNONYMS, lower) ? SYNONYMS[lower] : lower;
});

/** Accepts `89`, `"89"` and `"CWE-89"`. Anything else is left out. */
const optionalNumber = z
  .union([z.number(), z.string().transform((text) => Number(text.match(/\d+/)?.[0]))])
  .pipe(z.int().positive())
  .optional()
  .catch(undefined);

const title = z
  .string()
  .transform((text) => text.replace(/\s+/g, ' ').trim().slice(0, 200))
  .pipe(z.string().min(1));

export const detailsSchema = z.record(z.string(), z.unknown()).catch({});

/** The items of a list in `details`. `a.b` stands for the lists `b` of all items of `a`. A lone item is a list of one. */
export function itemsAt(details: unknown, path: string): unknown[] {
  return path
    .split('.')
    .reduce<unknown[]>(
      (owners, key) => owners.flatMap((owner) => detailsSchema.parse(owner)[key] || []),
      [details],
    );
}

export const quoteSchema = z.object({ file: z.string(), line: optionalNumber, snippet: optionalText });
export type Quote = z.infer<typeof quoteSchema>;

export const claimSchema = quoteSchema.extend({
  severity: severityOr('medium'),
  category: optionalText.transform(
    (text) => text.trim().toLowerCase().replace(/\s+/g, '-').slice(0, 40) || 'other',
  ),
  cwe: optionalNumber,
  title: title.catch(''),
  description: optionalText,
  remediation: optionalText,
});

/** Evidence for an answer has no severity of its own. */
export const evidenceSchema = claimSchema.extend({ severity: severityOr('info') });

/** Whatever can be said about a claim that is malformed. */
export const claimLabelSchema = detailsSchema.transform((claim) => ({
  title: title.catch('Untitled claim').parse(claim.title ?? claim.description ?? claim.reason),
  file: optionalText.parse(claim.file),
}));

export const verdictsSchema = lenientList(
  z.object({
    id: z.string(),
    verdict: word.pipe(verdictSchema),
    reason: optionalText,
    severity: z.unknown().optional().transform(severityOf),
    duplicateOf: optionalText,
  }),
);

const PRIORITIES = { critical: 'high', high: 'high', medium: 'medium', low: 'low', info: 'low' } as const;

export const recommendationsSchema = lenientList(
  z.object({
    priority: severityOr('medium').transform((severity) => PRIORITIES[severity]),
    title,
    description: optionalText,
    files: lenientList(z.string()),
  }),
);

export function malformedAmong(recommendations: unknown): Rejection[] {
  return itemsAt({ recommendations }, 'recommendations')
    .filter((item) => recommendationsSchema.parse([item]).length === 0)
    .map((item) => ({ ...claimLabelSchema.parse(item), reason: 'malformed' }));
}

export const itemsWithFilesSchema = lenientList(z.object({ name: z.string(), files: z.array(z.string()) }));
