import * as z from 'zod';
import { groupBy } from '../../base/collections';
import { addHits, branchesOf, type Entry, lineNumber, MAX_LINE } from './entry';
import { readJson } from './json';

/** SimpleCov keeps an older suite in its file, but by default no longer counts it. */
const MERGE_TIMEOUT_SECONDS = 600;

/** A result set has suites at its top, and no version. */
const SUMMARY = /"simplecov_version"|^\s*\{\s*"coverage"\s*:\s*\{\s*"[^"]+\.\w+"/;

const hitsSchema = z.union([z.number(), z.literal('ignored').transform(() => null), z.null()]);
const linesSchema = z.array(hitsSchema).max(MAX_LINE);

const reportSchema = z.object({
  coverage: z.record(
    z.string(),
    z.object({
      lines: linesSchema,
      branches: z.array(z.object({ start_line: z.int().max(MAX_LINE), coverage: hitsSchema })).default([]),
    }),
  ),
});

/** A branch's key is a Ruby list, such as `[:then, 1, 4, 6, 4, 12]`, with its line in third place. */
const resultSchema = z.object({
  lines: linesSchema,
  branches: z.record(z.string(), z.record(z.string(), z.number())).nullish(),
});
type Result = z.infer<typeof resultSchema>;

const resultSetSchema = z.record(
  z.string(),
  z.object({
    // Before 0.18 a file had only its lines.
    coverage: z.record(
      z.string(),
      z.union([linesSchema.transform((lines): Result => ({ lines })), resultSchema]),
    ),
    timestamp: z.number().default(0),
  }),
);

/** `coverage.json`, or the raw `.resultset.json`. */
export function readSimpleCov(text: string): Entry[] {
  const entries = SUMMARY.test(text) ? readSummary(text) : readResultSet(text);
  return entries.some(({ branches }) => branches?.size)
    ? entries
    : entries.map((entry) => ({ ...entry, branches: undefined }));
}

function readSummary(text: string): Entry[] {
  return Object.entries(readJson(text, reportSchema).coverage).map(([path, { lines, branches }]) =>
    entryOf(
      path,
      lines,
      branches.flatMap(({ start_line: line, coverage }) =>
        coverage === null ? [] : { line, hits: coverage },
      ),
    ),
  );
}

function readResultSet(text: string): Entry[] {
  const suites = Object.values(readJson(text, resultSetSchema));
  const latest = suites.reduce((most, { timestamp }) => Math.max(most, timestamp), 0);
  const results = suites
    .filter(({ timestamp }) => latest - timestamp <= MERGE_TIMEOUT_SECONDS)
    .flatMap(({ coverage }) => Object.entries(coverage));
  return [...groupBy(results, ([path]) => path)].map(([path, ofFile]) => {
    const arms = ofFile.flatMap(([, { branches }]) =>
      Object.values(branches ?? {}).flatMap((each) => Object.entries(each)),
    );
    const branches = [...groupBy(arms, ([key]) => key)].map(([key, runs]) => ({
      line: lineNumber(key.split(',')[2]),
      hits: runs.reduce((sum, [, hits]) => sum + hits, 0),
    }));
    return {
      ...entryOf(path, ofFile.map(([, { lines }]) => lines).reduce(joinLines), branches),
      skipMark: ':nocov:',
    };
  });
}

/** For a file that a suite never loaded, SimpleCov guesses the lines. One that another suite shows to hold no code is dropped. */
function joinLines(a: Result['lines'], b: Result['lines']): Result['lines'] {
  return (a.length > b.length ? a : b).map((_, index) => {
    const [one = null, other = null] = [a[index], b[index]];
    return (one ?? 0) + (other ?? 0) || (one === null || other === null ? null : 0);
  });
}

function entryOf(
  path: string,
  hitsByLine: Result['lines'],
  branches: readonly { line: number; hits: number }[],
): Entry {
  const lines = new Map<number, number>();
  for (const [index, hits] of hitsByLine.entries()) {
    if (hits !== null) {
      addHits(lines, index + 1, Math.ceil(hits));
    }
  }
  const byLine = [...groupBy(branches, ({ line }) => line)];
  return {
    path,
    lines,
    branches: branchesOf(byLine.map(([line, arms]) => [line, arms.map(({ hits }) => hits > 0)])),
  };
}
