import * as z from 'zod/mini';
import { locationSchema } from '../finding';

export const tallySchema = z.object({ covered: z.int(), total: z.int() });
export type Tally = z.infer<typeof tallySchema>;

export const coverageFormatSchema = z.enum([
  'lcov',
  'istanbul',
  'cobertura',
  'coverage.py',
  'jacoco',
  'go',
  'opencover',
  'clover',
  'simplecov',
]);
export type CoverageFormat = z.infer<typeof coverageFormatSchema>;

/** `branches` is null if no report has any for the file, or if branch coverage is switched off. */
const tallies = {
  lines: tallySchema,
  branches: z.nullable(tallySchema),
  /** Of Go files alone: what `go tool cover` counts. */
  statements: z.optional(tallySchema),
};

export const fileCoverageSchema = z.object({
  file: z.string(),
  ...tallies,
  /** Runs of lines, first and last included. */
  coveredLines: z.array(z.tuple([z.int(), z.int()])),
  uncoveredLines: z.array(z.tuple([z.int(), z.int()])),
  /** For each line that has branches: the line, how many were taken, and how many there are. */
  branchLines: z.array(z.tuple([z.int(), z.int(), z.int()])),
  /** The file changed after the report was written. */
  stale: z.boolean(),
});
export type FileCoverage = z.infer<typeof fileCoverageSchema>;

export const gapSchema = z.object({
  /** `module` is a file that no test imports, and appears only when nothing was measured. */
  kind: z.enum(['function', 'branch', 'module']),
  ...locationSchema.shape,
  symbol: z.nullable(z.string()),
  /** Null when nothing was measured. */
  uncoveredLines: z.nullable(z.int()),
  /** Only for ordering. */
  risk: z.number(),
  /** Plain text, such as "Complexity 12" or "Calls a SQL sink". */
  reasons: z.array(z.string()),
});
export type Gap = z.infer<typeof gapSchema>;

export const testSuiteSchema = z.object({
  frameworks: z.array(z.string()),
  files: z.int(),
  cases: z.int(),
  /** Where tests live, with a trailing `/`, or `beside the code`. */
  layout: z.array(z.object({ place: z.string(), files: z.int() })),
  kinds: z.array(z.object({ kind: z.enum(['unit', 'integration', 'end-to-end']), files: z.int() })),
  /** Source files that no test imports, not even through other files. */
  notImported: z.array(z.string()),
  skipped: z.array(z.object({ ...locationSchema.shape, name: z.string() })),
  withoutAssertion: z.array(z.object({ ...locationSchema.shape, name: z.string() })),
  /** What would produce a report. `folder` is empty for the root. */
  commands: z.array(z.object({ folder: z.string(), command: z.string() })),
});
export type TestSuite = z.infer<typeof testSuiteSchema>;

export const usedReportSchema = z.object({
  file: z.string(),
  format: coverageFormatSchema,
  writtenAt: z.string(),
  mappedFiles: z.int(),
  staleFiles: z.int(),
});

export const coverageDetailsSchema = z.object({
  /** False without a usable report. Then there are no totals, files or folders. */
  measured: z.boolean(),
  threshold: z.number(),
  /** Only Go was measured, so the threshold and the path to it count statements in place of lines. */
  countsStatements: z.optional(z.boolean()),
  reports: z.array(usedReportSchema),
  /** Paths in reports that lead to no file here, as written there. */
  unmapped: z.array(z.string()),
  totals: z.nullable(z.object(tallies)),
  files: z.array(fileCoverageSchema),
  /** Every folder above a file, sorted, with a trailing `/`. */
  folders: z.array(z.object({ folder: z.string(), ...tallies })),
  /** Source files in a measured language that no report mentions. They are in no total. */
  unreported: z.array(z.string()),
  /** Riskiest first. */
  gaps: z.array(gapSchema),
  /** The fewest functions whose lines would reach the threshold. Null if it is met, or nothing was measured. */
  pathToThreshold: z.nullable(
    z.object({
      linesNeeded: z.int(),
      steps: z.array(
        z.object({ file: z.string(), line: z.int(), symbol: z.nullable(z.string()), lines: z.int() }),
      ),
    }),
  ),
  tests: testSuiteSchema,
  /** The model's opinion. Texts are Markdown, untrusted. */
  advice: z.object({
    quality: z.array(
      z.object({
        aspect: z.enum(['naming', 'assertions', 'mocks', 'isolation']),
        rating: z.enum(['good', 'fair', 'poor']),
        remark: z.string(),
      }),
    ),
    /** `gap` is a position in `gaps`. */
    cases: z.array(z.object({ gap: z.int(), name: z.string(), description: z.string() })),
  }),
});
export type CoverageDetails = z.infer<typeof coverageDetailsSchema>;
