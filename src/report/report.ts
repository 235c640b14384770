import * as z from 'zod/mini';
import { architectureDetailsSchema } from './details/architecture';
import { askDetailsSchema } from './details/ask';
import { coverageDetailsSchema } from './details/coverage';
import { customDetailsSchema } from './details/custom';
import { dependenciesDetailsSchema } from './details/dependencies';
import { endpointsDetailsSchema } from './details/endpoints';
import { overviewDetailsSchema } from './details/overview';
import { searchDetailsSchema } from './details/search';
import { securityDetailsSchema } from './details/security';
import { teachDetailsSchema } from './details/teach';
import { verifyDetailsSchema } from './details/verify';
import { findingSchema, rangeSchema, recommendationSchema } from './finding';
import { planSchema } from './plan';
import { skippedFileSchema } from './skip';

export const REPORT_FORMAT_VERSION = 1;

export const outcomeSchema = z.enum(['complete', 'partial', 'refused', 'failed', 'cancelled', 'planned']);
export type Outcome = z.infer<typeof outcomeSchema>;

/** No paths means the whole root. A selection comes with exactly one path. */
export const scopeSchema = z.object({ paths: z.array(z.string()), selection: z.optional(rangeSchema) });
export type Scope = z.infer<typeof scopeSchema>;

/** An error or a notice. `code` is stable; the rest is for people. */
export const problemSchema = z.object({
  code: z.string(),
  message: z.string(),
  remedy: z.optional(z.string()),
  helpUrl: z.optional(z.string()),
  /** The project's file in which it is mended. */
  file: z.optional(z.string()),
});
export type Problem = z.infer<typeof problemSchema>;

export const REJECTION_REASONS = {
  'file-not-found': 'It names a file that is not among the analysed files',
  'quote-not-found': 'The code it quotes is not in the file',
  'no-quote': 'It quotes no code',
  'out-of-scope': 'It is outside what was asked for',
  'not-in-facts': 'It names an advisory, package or gap that is not in the facts',
  'commented-out': 'The code it quotes is commented out',
  unfounded: 'It names code or a file that is not there, or rests on a claim that failed',
  duplicate: 'Another finding reports the same flaw',
  malformed: 'It lacks a required field',
} as const;
export type RejectionReason = keyof typeof REJECTION_REASONS;

export const rejectionSchema = z.object({
  title: z.string(),
  file: z.string(),
  reason: z.enum(Object.keys(REJECTION_REASONS) as RejectionReason[]),
});
export type Rejection = z.infer<typeof rejectionSchema>;

export const tokenUsageSchema = z.object({ prompt: z.int(), completion: z.int(), total: z.int() });
export type TokenUsage = z.infer<typeof tokenUsageSchema>;

export const toolCallRecordSchema = z.object({
  task: z.string(),
  tool: z.string(),
  /** As JSON, shortened. */
  arguments: z.string(),
  decision: z.enum(['allowed', 'denied']),
  reason: z.optional(z.string()),
});
export type ToolCallRecord = z.infer<typeof toolCallRecordSchema>;

const common = {
  formatVersion: z.literal(REPORT_FORMAT_VERSION),
  id: z.string(),
  /** The root folder's name. */
  project: z.string(),
  /** `none`, or the name of the runtime that was asked. */
  runtime: z.string(),
  models: z.array(z.string()),
  startedAt: z.string(),
  durationMs: z.number(),
  scope: scopeSchema,
  focus: z.optional(z.string()),
  commit: z.nullable(z.string()),
  outcome: outcomeSchema,
  /** Markdown. Untrusted. */
  summary: z.string(),
  findings: z.array(findingSchema),
  recommendations: z.array(recommendationSchema),
  rejected: z.array(rejectionSchema),
  analyzedFiles: z.array(z.string()),
  modelFiles: z.array(z.string()),
  skippedFiles: z.array(skippedFileSchema),
  tokenUsage: tokenUsageSchema,
  cache: z.object({ hit: z.boolean(), hits: z.int(), misses: z.int() }),
  activity: z.object({
    requests: z.int(),
    retries: z.int(),
    /** Tasks that the fallback model answered in this run. Missing if there were none. */
    fallbacks: z.optional(z.int()),
    toolCalls: z.array(toolCallRecordSchema),
  }),
  /** Present if tasks are left, and the finished ones are in the cache. */
  canContinue: z.optional(z.literal(true)),
  errors: z.array(problemSchema),
  /** Worth knowing, but no fault: a run without a model, a fallback, an ignored setting. */
  notices: z.array(problemSchema),
  /** What the model wrote when it could not be used. Unchecked: show it only as plain text. */
  unusableAnswers: z.array(z.object({ task: z.string(), code: z.string(), text: z.string() })),
  plan: z.optional(planSchema),
};

export const reportSchema = z.discriminatedUnion('type', [
  z.object({ type: z.literal('security'), ...common, details: securityDetailsSchema }),
  z.object({ type: z.literal('endpoints'), ...common, details: endpointsDetailsSchema }),
  z.object({ type: z.literal('overview'), ...common, details: overviewDetailsSchema }),
  z.object({ type: z.literal('architecture'), ...common, details: architectureDetailsSchema }),
  z.object({ type: z.literal('dependencies'), ...common, details: dependenciesDetailsSchema }),
  z.object({ type: z.literal('coverage'), ...common, details: coverageDetailsSchema }),
  z.object({ type: z.literal('search'), ...common, details: searchDetailsSchema }),
  z.object({ type: z.literal('ask'), ...common, details: askDetailsSchema }),
  z.object({ type: z.literal('verify'), ...common, details: verifyDetailsSchema }),
  z.object({ type: z.literal('teach'), ...common, details: teachDetailsSchema }),
  z.object({ type: z.literal('custom'), name: z.string(), ...common, details: customDetailsSchema }),
]);
export type Report = z.infer<typeof reportSchema>;
export type AnalysisType = Report['type'];
export type BuiltInType = Exclude<AnalysisType, 'custom'>;
export type ReportOf<Type extends AnalysisType> = Extract<Report, { type: Type }>;

/** A `type` with the `details` that belong to it, and a team's analysis with its `name`. */
export type TypedDetails = {
  [Type in AnalysisType]: Omit<ReportOf<Type>, keyof typeof common>;
}[AnalysisType];

export const ANALYSIS_TITLES: Record<AnalysisType, string> = {
  security: 'Security',
  endpoints: 'Endpoints',
  overview: 'Overview',
  architecture: 'Architecture',
  dependencies: 'Dependencies',
  coverage: 'Coverage',
  search: 'Search',
  ask: 'Answer',
  verify: 'Verification',
  teach: 'Teaching',
  custom: 'Team Analysis',
};
export const analysisTypeSchema = z.enum(Object.keys(ANALYSIS_TITLES) as AnalysisType[]);
export const builtInTypeSchema = z.enum(analysisTypeSchema.options.filter((type) => type !== 'custom'));

/** A team's analysis goes by its own title, or by its name until there is a report. */
export function analysisTitle(
  { type, name }: { type: AnalysisType; name?: string },
  report?: Report,
): string {
  return report?.type === 'custom' ? report.details.title : (name ?? ANALYSIS_TITLES[type]);
}
