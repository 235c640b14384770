import * as z from 'zod';
import { addHits, branchesOf, type Entry, MAX_LINE } from './entry';
import { readJson } from './json';

/** Source maps can leave a place without a line, and a counter without a number. */
const lineSchema = z.int().max(MAX_LINE).nullish();
const hitsSchema = z.number().nullable();
const rangeSchema = z.object({ start: z.object({ line: lineSchema }) });

const fileSchema = z.object({
  path: z.string().optional(),
  statementMap: z.record(z.string(), rangeSchema),
  s: z.record(z.string(), hitsSchema),
  branchMap: z.record(z.string(), z.object({ loc: rangeSchema.optional(), line: lineSchema })),
  b: z.record(z.string(), z.array(hitsSchema)),
});

/** Some versions of Jest wrap each file in `data`. */
const unwrap = (file: unknown): unknown =>
  typeof file === 'object' && file !== null && 'data' in file ? file.data : file;
/** `jest --json` puts the report among the test results. */
const coverageMapOf = (report: unknown): unknown =>
  typeof report === 'object' && report !== null && 'coverageMap' in report ? report.coverageMap : report;

const reportSchema = z.preprocess(coverageMapOf, z.record(z.string(), z.preprocess(unwrap, fileSchema)));

/** As in Istanbul's own totals, a line counts if a statement starts on it, and is covered if any such ran. */
export function readIstanbul(text: string): Entry[] {
  return Object.entries(readJson(text, reportSchema)).map(([key, file]) => {
    const lines = new Map<number, number>();
    for (const [id, { start }] of Object.entries(file.statementMap)) {
      addHits(lines, start.line ?? 0, Math.ceil(Number(file.s[id]) || 0));
    }
    const takenByLine = new Map<number, boolean[]>();
    for (const [id, arms] of Object.entries(file.b)) {
      const branch = file.branchMap[id];
      const line = branch?.loc?.start.line ?? branch?.line ?? 0;
      const taken = takenByLine.get(line) ?? [];
      for (const hits of arms) {
        taken.push((hits ?? 0) > 0);
      }
      takenByLine.set(line, taken);
    }
    return { path: file.path ?? key, lines, branches: branchesOf(takenByLine) };
  });
}
