import type { Finding } from '../../report/finding';
import { MASK_CHARACTER } from '../../report/masked';
import { maskText } from '../../workspace/secrets/mask';
import { hashText, withUnixLineEnds } from '../../workspace/text';
import { findQuote, type Placement, TextChange } from './range-tracking';

/** One file of one report, and where its findings are in the file's present text. */
export class TrackedFile {
  findings: Finding[] = [];
  private analysedText: string | undefined;
  private placements = new Map<string, Placement>();
  private present = true;

  /** `path` follows renames. */
  constructor(
    public path: string,
    private readonly hash: string | undefined,
  ) {}

  get exists(): boolean {
    return this.present;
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
    this.present = text !== undefined;
    if (text === undefined) {
      this.placements = new Map();
      return;
    }
    if (this.analysedText === undefined) {
      this.recognise(text);
    }
    const place = this.placer(withUnixLineEnds(text));
    this.placements = new Map(this.findings.map((finding) => [finding.id, place(finding)]));
  }

  placementOf(finding: Finding): Placement {
    const { line, column, endLine, endColumn } = finding;
    return (
      this.placements.get(finding.id) ?? { range: { line, column, endLine, endColumn }, stale: !this.present }
    );
  }

  private placer(text: string): (finding: Finding) => Placement {
    if (this.analysedText !== undefined) {
      const change = new TextChange(this.analysedText, text);
      return (finding) => change.follow(finding);
    }
    let masked: string | undefined;
    return (finding) => {
      const placement = findQuote(finding, text);
      if (!placement.stale || !(finding.excerpt?.text ?? finding.snippet).includes(MASK_CHARACTER)) {
        return placement;
      }
      // A quote that holds a secret matches only the masked text, where every position is the same.
      masked ??= maskText(text);
      return findQuote(finding, masked);
    };
  }
}
