import type { CoverageFormat } from '../../report/details/coverage';

/** The other formats do not say. */
const TIMES: Partial<Record<CoverageFormat, RegExp>> = {
  cobertura: /<coverage\b[^>]*\stimestamp="(\d+)/g,
  clover: /<coverage\b[^>]*\sgenerated="(\d+)/g,
  jacoco: /<sessioninfo\b[^>]*\sdump="(\d+)/g,
  simplecov: /"timestamp":\s*(\d+)/g,
  'coverage.py': /"timestamp":\s*"([\d:.T-]+)"/g,
};
/** Builds that are to be reproducible write a time before this. In milliseconds, it also exceeds any time in seconds. */
const EARLIEST = Date.UTC(2005, 0);
/** coverage.py writes the local time of its machine, and no zone. */
const WIDEST_ZONE_GAP_MS = 12 * 3_600_000;

/** When the tests had ended at the latest, by the report's own word. */
export function statedTime(text: string, format: CoverageFormat): number | undefined {
  const pattern = TIMES[format];
  const times = [...(pattern ? text.matchAll(pattern) : [])].map(([, written = '']) => {
    const number = Number(written);
    if (Number.isNaN(number)) {
      return Date.parse(`${written}Z`) + WIDEST_ZONE_GAP_MS;
    }
    return number < EARLIEST ? number * 1000 : number;
  });
  const latest = times.reduce((most, time) => Math.max(most, time), 0);
  return latest > EARLIEST ? latest : undefined;
}
