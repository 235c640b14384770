import type { CheckedAnswer, CheckedQuote, Task } from '../../analyses/analysis';
import type { PathResolver } from '../../analyses/resolve-path';
import { coversLocation } from '../../analyses/scope';
import { FindingMaker } from '../../facts/make-finding';
import { remember } from '../../report/collections';
import type { Finding } from '../../report/finding';
import { assumeMasked, type Masked } from '../../report/masked';
import type { Rejection, RejectionReason, Scope } from '../../report/report';
import type { Masker } from '../../workspace/snapshot-types';
import { type Anchor, isQuote, QuoteFinder } from './anchor';
import {
  claimLabelSchema,
  claimSchema,
  detailsSchema,
  evidenceSchema,
  itemsAt,
  type Quote,
  quoteSchema,
  recommendationsSchema,
  verdictsSchema,
} from './answer-items';
import type { RawAnswer } from './find-answer';

const MAX_DEPTH = 12;

export interface CheckResult {
  answer: CheckedAnswer;
  rejected: Rejection[];
}

export interface CheckRules {
  paths: PathResolver;
  scope: Scope;
  quotesEvidence: boolean;
}

interface OpenFile {
  finder: QuoteFinder;
  maker: FindingMaker;
}

/** Where code checks the model: nothing becomes a finding unless its quote is in the file that it names. */
export class AnswerChecker {
  private readonly openFiles = new Map<string, OpenFile>();

  constructor(
    private readonly masker: Masker,
    private readonly rules: CheckRules,
  ) {}

  /** A checker for answers whose findings are evidence, which may lie anywhere. */
  forEvidence(): AnswerChecker {
    return new AnswerChecker(this.masker, { ...this.rules, quotesEvidence: true });
  }

  /** A model can write a secret that it guessed or was told elsewhere, so its answer is masked too. */
  mask(answer: RawAnswer): Masked<RawAnswer> {
    return assumeMasked(this.maskValue(answer, 0) as RawAnswer);
  }

  check(task: Task, raw: Masked<RawAnswer>, whole: boolean): CheckResult {
    const claims = raw.findings.map((claim) => this.checkClaim(claim));
    const details = detailsSchema.parse(raw.details);
    const lists = task.quotedLists.map((name) => ({
      name,
      items: itemsAt(details, name).map((item) => this.checkQuote(item)),
    }));
    const answer: CheckedAnswer = {
      task,
      whole,
      summary: raw.summary.trim(),
      findings: claims.filter((claim) => 'id' in claim),
      rejectedFindings: claims.filter((claim) => 'reason' in claim),
      recommendations: recommendationsSchema.parse(raw.recommendations).map((recommendation) => ({
        ...recommendation,
        files: this.rules.paths.existing(recommendation.files),
      })),
      details,
      verdicts: verdictsSchema.parse(raw.verdicts),
      quotes: Object.fromEntries(
        lists.map(({ name, items }) => [name, items.filter((item) => 'said' in item)]),
      ),
    };
    const rejected = [...claims, ...lists.flatMap(({ items }) => items)].filter((item) => 'reason' in item);
    return { answer, rejected };
  }

  private checkClaim(value: unknown): Finding | Rejection {
    const label = claimLabelSchema.parse(value);
    const parsed = (this.rules.quotesEvidence ? evidenceSchema : claimSchema).safeParse(value);
    if (!parsed.success) {
      return { ...label, reason: 'malformed' };
    }
    const { file, line, snippet, ...claim } = parsed.data;
    const found = this.locate({ file, line, snippet });
    if (typeof found === 'string') {
      return { ...label, reason: found };
    }
    const finding = found.maker.make({ ...claim, origin: 'model' }, found.anchor);
    const isWanted = this.rules.quotesEvidence || coversLocation(this.rules.scope, finding);
    return isWanted ? finding : { ...label, reason: 'out-of-scope' };
  }

  private checkQuote(said: unknown): CheckedQuote | Rejection {
    const quote = quoteSchema.safeParse(said).data;
    const found = quote ? this.locate(quote) : 'malformed';
    if (typeof found === 'string') {
      return { ...claimLabelSchema.parse(said), reason: found };
    }
    const { maker, anchor } = found;
    const range = maker.lines.rangeOf(anchor.start, anchor.end);
    return {
      file: maker.file,
      ...range,
      snippet: maker.snippetOf(anchor),
      excerpt: maker.excerptOf(range),
      said,
    };
  }

  private locate({ file, line, snippet }: Quote): { maker: FindingMaker; anchor: Anchor } | RejectionReason {
    const opened = this.open(file);
    if (!opened) {
      return 'file-not-found';
    }
    const anchor = opened.finder.find(snippet, line);
    if (!anchor) {
      return isQuote(snippet) ? 'quote-not-found' : 'no-quote';
    }
    return { maker: opened.maker, anchor };
  }

  private open(written: string): OpenFile | undefined {
    const path = this.rules.paths.file(written);
    const text = path === undefined ? undefined : this.masker.file(path);
    if (path === undefined || text === undefined) {
      return undefined;
    }
    return remember(this.openFiles, path, () => {
      const maker = new FindingMaker(path, text);
      return { maker, finder: new QuoteFinder(text, maker.lines) };
    });
  }

  private maskValue(value: unknown, depth: number): unknown {
    if (typeof value === 'string') {
      return this.masker.text(value);
    }
    if (typeof value !== 'object' || value === null) {
      return value;
    }
    if (depth > MAX_DEPTH) {
      return null;
    }
    if (Array.isArray(value)) {
      return value.map((item) => this.maskValue(item, depth + 1));
    }
    const isQuoted = this.quotesMaskedText(value);
    const entries = Object.entries(value).map(([key, item]) => [
      this.masker.text(key),
      key === 'snippet' && isQuoted ? item : this.maskValue(item, depth + 1),
    ]);
    return Object.fromEntries(entries);
  }

  /** Out of its file, a fragment can look like a secret; masking it again would spoil a true quote. */
  private quotesMaskedText(value: object): boolean {
    const quote = quoteSchema.safeParse(value).data;
    return quote !== undefined && typeof this.locate(quote) !== 'string';
  }
}
