import * as z from 'zod/mini';
import { endpointRefSchema } from './details/endpoints';

/** Most severe first. */
export const SEVERITIES = ['critical', 'high', 'medium', 'low', 'info'] as const;
export const severitySchema = z.enum(SEVERITIES);
export type Severity = z.infer<typeof severitySchema>;

/** Surest first. */
export const CONFIDENCES = ['high', 'medium', 'low'] as const;
export const confidenceSchema = z.enum(CONFIDENCES);
export type Confidence = z.infer<typeof confidenceSchema>;

export const verdictSchema = z.enum(['confirmed', 'disputed', 'unreviewed']);
export type Verdict = z.infer<typeof verdictSchema>;

const position = z.int().check(z.gte(1));

/** Lines and columns start at 1, columns are UTF-16 units, and the end is exclusive. */
export const rangeSchema = z.object({
  line: position,
  column: position,
  endLine: position,
  endColumn: position,
});
export type Range = z.infer<typeof rangeSchema>;

/** `file` is relative to the report's root, with `/`. */
export const locationSchema = z.object({ file: z.string(), ...rangeSchema.shape });
export type Location = z.infer<typeof locationSchema>;

/** Whole masked lines around a finding. A very long line is cut, and then `column` says where it starts. */
export const excerptSchema = z.object({ line: position, column: position, text: z.string() });
export type Excerpt = z.infer<typeof excerptSchema>;

export const traceStepSchema = z.object({
  ...locationSchema.shape,
  /** Plain text, such as "Passed to search". */
  message: z.string(),
  snippet: z.string(),
  /** Other data reaches the sink without this step. */
  bypassed: z.optional(z.boolean()),
});
export type TraceStep = z.infer<typeof traceStepSchema>;

export const dismissalSchema = z.object({
  reason: z.string(),
  /** `file` is `.pollux/dismissed.json`; `comment` is one in the code; `scanner` is an imported suppression. */
  by: z.enum(['file', 'comment', 'scanner']),
  /** The scanner that the comment was written for, if it is no `pollux-ignore`. */
  tool: z.optional(z.string()),
  /** The last day on which it holds, as `2031-01-31`. */
  until: z.optional(z.string()),
});
export type Dismissal = z.infer<typeof dismissalSchema>;

export type EndpointRef = z.infer<typeof endpointRefSchema>;

export const findingSchema = z.object({
  id: z.string(),
  /** For a secret: an id that also tells its value from another. A guess could be checked against it, so it is never exported. */
  valueId: z.optional(z.string()),
  /** A digest of the code around it, by which a dismissal tells it from a copy that is added later. */
  surroundings: z.optional(z.string()),
  origin: z.enum(['rule', 'model', 'import']),
  severity: severitySchema,
  /** Absent means `high`. */
  confidence: z.optional(confidenceSchema),
  category: z.string(),
  cwe: z.optional(z.int()),
  /** An id from the OWASP table, such as `A05:2025`. */
  owasp: z.optional(z.string()),
  title: z.string(),
  /** Markdown, like `remediation`. Untrusted. */
  description: z.string(),
  ...locationSchema.shape,
  /** The masked code of the finding, from the file and never from a model. */
  snippet: z.string(),
  excerpt: z.optional(excerptSchema),
  remediation: z.string(),
  /** The title of an edit that mends it, and needs no model. */
  quickFix: z.optional(z.string()),
  ruleId: z.optional(z.string()),
  /** From the source to the sink, which is the last step. */
  trace: z.optional(z.array(traceStepSchema)),
  /** Those through which a request reaches it, the most open first. Absent if none is known to. */
  endpoints: z.optional(z.array(endpointRefSchema)),
  dismissal: z.optional(dismissalSchema),
  /** The last day of a dismissal that no longer holds. */
  dismissalExpired: z.optional(z.string()),
  /** It is in the team's baseline. */
  known: z.optional(z.boolean()),
  /** Only in a review of changes. `unknown` if the base could not be judged, as for a model's finding in old code. */
  change: z.optional(z.enum(['new', 'persisting', 'unknown'])),
  /** For a secret that was found in an earlier commit: the one that its position refers to. */
  commit: z.optional(z.string()),
  verdict: z.optional(verdictSchema),
  verdictReason: z.optional(z.string()),
  /** The judge's opinion, where it differs. Counts and `--fail-on` go by `severity`. */
  proposedSeverity: z.optional(severitySchema),
  /** The id of a finding that the judge takes for the same flaw. */
  duplicateOf: z.optional(z.string()),
  /** Links that Pollux chose, never a model. */
  references: z.optional(z.array(z.string())),
});
export type Finding = z.infer<typeof findingSchema>;

export const recommendationSchema = z.object({
  priority: z.enum(['high', 'medium', 'low']),
  title: z.string(),
  description: z.string(),
  files: z.array(z.string()),
});
export type Recommendation = z.infer<typeof recommendationSchema>;

export function isAtLeast(severity: Severity, threshold: Severity): boolean {
  return SEVERITIES.indexOf(severity) <= SEVERITIES.indexOf(threshold);
}

export function isAtLeastAsSure({ confidence = 'high' }: Finding, threshold: Confidence): boolean {
  return CONFIDENCES.indexOf(confidence) <= CONFIDENCES.indexOf(threshold);
}

/** Of low confidence, and so listed apart. A dismissed one is listed as dismissed. */
export function isDoubtful({ confidence, dismissal }: Finding): boolean {
  return confidence === 'low' && !dismissal;
}

/** Neither dismissed nor of low confidence. */
export function isCounted({ confidence, dismissal }: Finding): boolean {
  return confidence !== 'low' && !dismissal;
}

/** The model has read what the rule could not, so a finding that it confirms is no longer folded. */
export function withVerdict(finding: Finding, said: Pick<Finding, 'verdict' | 'verdictReason'>): Finding {
  const isSettled = said.verdict === 'confirmed' && finding.confidence === 'low';
  return { ...finding, ...said, ...(isSettled && { confidence: 'medium' }) };
}

export function countBySeverity(findings: readonly Finding[]): Record<Severity, number> {
  const counts = { critical: 0, high: 0, medium: 0, low: 0, info: 0 };
  for (const finding of findings) {
    counts[finding.severity] += 1;
  }
  return counts;
}

export function needsNoSignIn({ endpoints }: Finding): boolean {
  return endpoints?.[0]?.access === 'public';
}

/** Most severe first, then those that need no sign-in, then in file order. */
export function compareFindings(a: Finding, b: Finding): number {
  return (
    SEVERITIES.indexOf(a.severity) - SEVERITIES.indexOf(b.severity) ||
    Number(needsNoSignIn(b)) - Number(needsNoSignIn(a)) ||
    compareText(a.file, b.file) ||
    a.line - b.line ||
    a.column - b.column
  );
}

/** An order that is the same in every locale. */
export function compareText(a: string, b: string): number {
  if (a === b) {
    return 0;
  }
  return a < b ? -1 : 1;
}

export function cweUrl(cwe: number): string {
  return `https://cwe.mitre.org/data/definitions/${cwe}.html`;
}

/** A selection of whole lines ends at the start of the next one, which is not part of it. */
export function lastLineOf({ line, endLine, endColumn }: Range): number {
  return endColumn === 1 && endLine > line ? endLine - 1 : endLine;
}
