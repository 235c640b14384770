import * as z from 'zod';
import { addHits, branchesOf, type Entry, type LineBranches, MAX_LINE } from './entry';
import { readJson } from './json';
import { withPythonTotals } from './python-totals';

const lineSchema = z.int().max(MAX_LINE);
/** From a line to a line. A negative one leaves the function. */
const arcsSchema = z.array(z.tuple([lineSchema, z.int()]));

const fileSchema = z.object({
  executed_lines: z.array(lineSchema),
  missing_lines: z.array(lineSchema),
  excluded_lines: z.array(lineSchema).default([]),
  executed_branches: arcsSchema.optional(),
  missing_branches: arcsSchema.optional(),
  summary: z
    .object({ covered_lines: z.int(), num_statements: z.int(), covered_branches: z.int().default(0) })
    .optional(),
});
const reportSchema = z.object({ files: z.record(z.string(), fileSchema) });

export function readCoveragePy(text: string): Entry[] {
  return Object.entries(readJson(text, reportSchema).files).map(([path, file]) => {
    const lines = new Map<number, number>();
    const excluded = new Set(file.excluded_lines);
    for (const line of file.executed_lines.filter((executed) => !excluded.has(executed))) {
      addHits(lines, line, 1);
    }
    for (const line of file.missing_lines) {
      addHits(lines, line, 0);
    }
    const entry = { path, lines, branches: branchesIn(file) };
    if (!file.summary) {
      return entry;
    }
    const { covered_lines: covered, num_statements: total, covered_branches: taken } = file.summary;
    return withPythonTotals(entry, { covered, total }, taken);
  });
}

function branchesIn(file: z.infer<typeof fileSchema>): Map<number, LineBranches> | undefined {
  if (!file.executed_branches || !file.missing_branches) {
    return undefined;
  }
  const arcs = [
    ...file.executed_branches.map(([from, to]) => ({ from, to, wasTaken: true })),
    ...file.missing_branches.map(([from, to]) => ({ from, to, wasTaken: false })),
  ];
  const takenByLine = new Map<number, boolean[]>();
  for (const { from, wasTaken } of arcs.sort((a, b) => a.to - b.to)) {
    const taken = takenByLine.get(from) ?? [];
    taken.push(wasTaken);
    takenByLine.set(from, taken);
  }
  return branchesOf(takenByLine);
}
