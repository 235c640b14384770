import { isDeepStrictEqual } from 'node:util';
import type { Dismissals } from '../../analyses/security/triage/dismissals';
import { mayHoldScannerMarks } from '../../analyses/security/triage/scanner-marks';
import type { Finding, Range, TraceStep } from '../../report/finding';
import { MASK_CHARACTER } from '../../report/masked';
import { isAboutPackage } from '../../report/package-findings';
import { maskText } from '../../workspace/secrets/mask';
import { hashText, withUnixLineEnds } from '../../workspace/text';
import { findLine, findQuote, type Placement, TextChange } from './range-tracking';

export interface PlacedFinding extends Placement {
  finding: Finding;
  /** Where the file is now. */
  file: string;
  fileExists: boolean;
  /** The finding's steps where they are now, if any has moved. */
  trace?: TraceStep[];
}

interface Placer {
  finding(finding: Finding): Placement;
  link(range: Range, quote: string): Placement;
}

/** One file of one report, and where its findings are in the file's present text. */
export class TrackedFile {
  /** The steps in this file, of findings in any file. They are placed at the next `update`. */
  steps: readonly TraceStep[] = [];
  private stepPlacements = new Map<TraceStep, Placement>();
  private tracked: readonly Finding[] = [];
  /** Kept until the text or the findings change, so that typing in one file costs nothing in the others. */
  private known: { placed?: readonly PlacedFinding[]; markedBy?: Dismissals } = {};
  private analysedText: string | undefined;
  private placements = new Map<string, Placement>();
  private present = true;
  /** The present text, masked, but only if a comment in it may dismiss something. */
  private withIgnores: string | undefined;

  /** `path` follows renames, which show at the next `update`. */
  constructor(
    public path: string,
    private readonly hash: string | undefined,
  ) {}

  get exists(): boolean {
    return this.present;
  }

  get hasAnalysedText(): boolean {
    return this.analysedText !== undefined;
  }

  get findings(): readonly Finding[] {
    return this.tracked;
  }

  set findings(findings: readonly Finding[]) {
    this.tracked = findings;
    this.known = {};
  }

  get placed(): readonly PlacedFinding[] {
    this.known.placed ??= this.findings.map((finding) => ({
      finding,
      file: this.path,
      fileExists: this.present,
      ...this.placementOf(finding),
    }));
    return this.known.placed;
  }

  /** Keeps the text if it is the very one that was analysed, and says whether it is. */
  recognise(text: string | undefined): boolean {
    if (text === undefined || hashText(text) !== this.hash) {
      return false;
    }
    this.analysedText = withUnixLineEnds(text);
    return true;
  }

  /** Undefined means that the file is gone. */
  update(text: string | undefined): void {
    this.known = {};
    this.present = text !== undefined;
    this.withIgnores =
      this.findings.length > 0 && text && (text.includes('pollux-ignore') || mayHoldScannerMarks(text))
        ? maskText(text)
        : undefined;
    if (text === undefined) {
      this.placements = new Map();
      this.stepPlacements = new Map();
      return;
    }
    if (this.analysedText === undefined) {
      this.recognise(text);
    }
    const place = this.placer(withUnixLineEnds(text));
    this.placements = new Map(this.findings.map((finding) => [finding.id, place.finding(finding)]));
    this.stepPlacements = new Map(this.steps.map((step) => [step, place.link(step, step.snippet)]));
  }

  placementOfStep(step: TraceStep): Placement {
    return this.stepPlacements.get(step) ?? { range: step, stale: !this.present };
  }

  /** Where a range of the analysed text is in this one. `quote` is some text of its first line. */
  follow(range: Range, quote: string, text: string): Range {
    return this.placer(withUnixLineEnds(text)).link(range, quote).range;
  }

  /** Comments count as they are now, and so at the findings' present places. True if any mark changed. */
  markDismissed(dismissals: Dismissals): boolean {
    if (this.known.markedBy === dismissals) {
      return false;
    }
    const moved = this.placed.map(({ finding, range }) => ({ ...finding, ...range }));
    const marks = dismissals.apply(moved, () => this.withIgnores).map(marksOf);
    const changed = this.findings.some(
      (finding, index) => !isDeepStrictEqual(marksOf(finding), marks[index]),
    );
    if (changed) {
      this.findings = this.findings.map((finding, index) => ({ ...finding, ...marks[index] }));
    }
    this.known.markedBy = dismissals;
    return changed;
  }

  private placementOf(finding: Finding): Placement {
    const { line, column, endLine, endColumn } = finding;
    const range = { line, column, endLine, endColumn };
    // A place in an old commit neither moves nor goes stale. Nor does one in a file that is not quoted, such as a lockfile.
    const isUnquoted = finding.snippet === '' && (isAboutPackage(finding) || finding.origin === 'import');
    if (finding.commit !== undefined || isUnquoted) {
      return { range, stale: false };
    }
    return this.placements.get(finding.id) ?? { range, stale: !this.present };
  }

  private placer(text: string): Placer {
    const { analysedText } = this;
    if (analysedText !== undefined) {
      let made: TextChange | undefined;
      const change = (): TextChange => {
        made ??= new TextChange(analysedText, text);
        return made;
      };
      return { finding: (finding) => change().follow(finding), link: (range) => change().followLink(range) };
    }
    let masked: string | undefined;
    const search = (quoted: string, findIn: (text: string) => Placement): Placement => {
      const placement = findIn(text);
      if (!placement.stale || !quoted.includes(MASK_CHARACTER)) {
        return placement;
      }
      // A quote that holds a secret matches only the masked text, where every position is the same.
      masked ??= maskText(text);
      return findIn(masked);
    };
    return {
      finding: (finding) =>
        search(finding.excerpt?.text ?? finding.snippet, (one) => findQuote(finding, one)),
      link: (range, quote) => search(quote, (one) => findLine(range, quote, one)),
    };
  }
}

function marksOf({ dismissal, dismissalExpired }: Finding): Pick<Finding, 'dismissal' | 'dismissalExpired'> {
  return { dismissal, dismissalExpired };
}
