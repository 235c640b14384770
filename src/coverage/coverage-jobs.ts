import * as z from 'zod';
import { defineJob } from '../platform/workers/job';
import { usedReportSchema } from '../report/details/coverage';
import { localFilesSchema } from '../workspace/local-files';
import type { CoverageRequest, MeasuredFile, Measurement } from './coverage-types';

/** Checking each line again would hold the host's thread. The readers have checked them. */
const measuredFileSchema = z.custom<MeasuredFile>(
  (file) => typeof file === 'object' && file !== null && 'lines' in file && file.lines instanceof Map,
);

export const measureJob = defineJob<CoverageRequest, Measurement>({
  name: 'coverage.measure',
  input: z.object({ files: localFilesSchema, named: z.array(z.string()).readonly() }),
  output: z.object({
    reports: z.array(usedReportSchema),
    fresh: z.array(z.map(z.string(), z.number())),
    outdated: z.array(z.object({ file: z.string(), inPart: z.boolean() })),
    files: z.array(measuredFileSchema),
    unmapped: z.array(z.string()),
    faults: z.array(z.object({ file: z.string(), cause: z.string() })),
  }),
});
