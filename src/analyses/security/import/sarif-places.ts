import { FindingMaker, type Span } from '../../../code/findings/make-finding';
import type { Location } from '../../../report/finding';
import type { Masker } from '../../../workspace/snapshot-types';
import type { SarifPaths } from './sarif-paths';
import type { SarifLocation, SarifRegion } from './sarif-schema';

export interface Place {
  maker: FindingMaker;
  span: Span;
}

/** Scanners that know no line give none, or the file's very first point. */
export function isWholeFile(location: SarifLocation | undefined): boolean {
  const { startLine, endLine = 1, endColumn, charOffset } = location?.physicalLocation?.region ?? {};
  return startLine === undefined
    ? charOffset === undefined
    : startLine === 1 && endLine === 1 && endColumn === 1;
}

/** Turns one run's locations into spans of the masked files. */
export class SarifPlaces {
  private readonly makers = new Map<string, FindingMaker>();

  constructor(
    private readonly paths: SarifPaths,
    private readonly masker: Masker,
    private readonly countsCodePoints: boolean,
  ) {}

  /** Undefined if the file was not analysed, or has no such line. */
  find(location: SarifLocation | undefined): Place | undefined {
    const physical = location?.physicalLocation;
    const file = physical && this.paths.fileOf(physical.artifactLocation);
    const text = file === undefined ? undefined : this.masker.file(file);
    if (file === undefined || text === undefined) {
      return undefined;
    }
    const maker = this.makers.get(file) ?? new FindingMaker(file, text);
    this.makers.set(file, maker);
    const span = this.spanOf(physical?.region, maker, text);
    return span && { maker, span: span.end > span.start ? span : maker.widen({ ...span, end: span.start }) };
  }

  /** In a file that is not read, such as a lockfile or an ignored one, the scanner's word is taken for the lines. */
  findUnread(location: SarifLocation | undefined): Location | undefined {
    const physical = location?.physicalLocation;
    const file = physical && this.paths.fileOf(physical.artifactLocation);
    if (file === undefined || this.masker.has(file)) {
      return undefined;
    }
    const { startLine: line = 1, endLine = line } = physical?.region ?? {};
    return { file, line, column: 1, endLine: Math.max(line, endLine), endColumn: 1 };
  }

  /** A result about a whole file is shown on its first line. */
  private spanOf(region: SarifRegion | undefined, { lines }: FindingMaker, text: string): Span | undefined {
    if (region?.startLine === undefined) {
      const { charOffset: start = 0, charLength = 0 } = region ?? {};
      return start <= text.length ? { start, end: Math.min(start + charLength, text.length) } : undefined;
    }
    const { startLine, startColumn = 1, endLine = startLine, endColumn } = region;
    if (startLine > Math.max(lines.lineCount, 1)) {
      return undefined;
    }
    const offsetOf = (line: number, column: number): number => {
      if (!this.countsCodePoints) {
        return lines.offsetOf(line, column);
      }
      const characters = Array.from(text.slice(lines.startOf(line), lines.endOf(line)));
      return lines.startOf(line) + characters.slice(0, column - 1).join('').length;
    };
    return {
      start: offsetOf(startLine, startColumn),
      end: endColumn === undefined ? lines.endOf(endLine) : offsetOf(endLine, endColumn),
    };
  }
}
