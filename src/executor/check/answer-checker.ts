import { posix } from 'node:path';
import type { CheckedAnswer, CheckedQuote, Task } from '../../analyses/analysis';
import type { PathResolver } from '../../analyses/resolve-path';
import { coversLocation } from '../../analyses/scope';
import { remember } from '../../base/collections';
import { shorten } from '../../base/text';
import { FindingMaker } from '../../code/findings/make-finding';
import type { Finding, Recommendation } from '../../report/finding';
import { assumeMasked, type Masked, type MaskedText } from '../../report/masked';
import type { Rejection, RejectionReason, Scope } from '../../report/report';
import { SECRETS_CATEGORY } from '../../security/secret-findings';
import type { Masker } from '../../workspace/snapshot-types';
import { type Anchor, isMarkedAsComment, isQuote, QuoteFinder } from './anchor';
import {
  claimLabelSchema,
  claimSchema,
  detailsSchema,
  evidenceSchema,
  itemsAt,
  itemsWithFilesSchema,
  malformedAmong,
  type Quote,
  quoteSchema,
  recommendationsSchema,
  verdictsSchema,
} from './answer-items';
import type { RawAnswer } from './find-answer';
import { ProseChecker, type ProseTerms } from './prose-checker';

const MAX_DEPTH = 12;
/** The keys in `details` that hold statements about the code, and the lists that hold proposals instead. */
const STATEMENTS = new Set([
  'description',
  'reason',
  'purpose',
  'role',
  'remark',
  'dataFlow',
  'state',
  'separation',
]);
const PROPOSALS = new Set(['edits', 'cases', 'alternatives', 'upgrades']);
/** A claim that failed so has nothing to stand on. */
const UNFOUNDED: readonly RejectionReason[] = [
  'file-not-found',
  'quote-not-found',
  'no-quote',
  'commented-out',
  'malformed',
];
const LOOKS_LIKE_CODE = /\w\(|[={;]/;

export interface CheckResult {
  answer: CheckedAnswer;
  rejected: Rejection[];
  /** Why the summary is not shown, in words for the model. */
  objection?: string;
}

export interface CheckRules {
  paths: PathResolver;
  scope: Scope;
  quotesEvidence: boolean;
  /** A comment can itself be what is wrong, as by a team's own standards. */
  reviewsComments: boolean;
  /** Files and folders that are there, but were skipped. */
  unread: readonly string[];
}

/** Gives a text without what it invents, and lists the loss under `subject`. */
type Trim = (text: string, subject: Omit<Rejection, 'reason'>, proposes?: boolean) => string;

interface OpenFile {
  finder: QuoteFinder;
  maker: FindingMaker;
}

/** Where code checks the model: a finding needs its quote in the file that it names, and prose may name only what is there. */
export class AnswerChecker {
  private readonly openFiles = new Map<string, OpenFile>();
  private readonly prose: ProseChecker;

  constructor(
    private readonly masker: Masker,
    private readonly rules: CheckRules,
  ) {
    this.prose = new ProseChecker(masker, rules.paths, rules.unread);
  }

  /** A checker for answers whose findings are evidence, which may lie anywhere. */
  forEvidence(): AnswerChecker {
    return new AnswerChecker(this.masker, { ...this.rules, quotesEvidence: true });
  }

  /** A model can write a secret that it guessed or was told elsewhere, so its answer is masked too. */
  mask(answer: RawAnswer): Masked<RawAnswer> {
    return assumeMasked(this.maskValue(answer, 0) as RawAnswer);
  }

  /** A summary that is still arriving, as far as it names only what is there. */
  draft(task: Task, summary: string): MaskedText {
    // It may end in half a path, or in code whose closing mark is still to come.
    const open =
      summary.split('`').length % 2 === 0 && !summary.includes('```') ? /`[^`]*$/ : /(?<!\S)\S*[/(]\S*$/;
    const settled = summary.replace(open, '');
    return this.masker.text(this.prose.withoutInventions(settled, termsOf(task, {})));
  }

  check(task: Task, raw: Masked<RawAnswer>, whole: boolean): CheckResult {
    const said = detailsSchema.parse(raw.details);
    const terms = termsOf(task, said);
    const dropped: Rejection[] = [];
    const trim: Trim = (text, subject, proposes = terms.proposes) => {
      const kept = this.prose.withoutInventions(text, { ...terms, proposes });
      if (kept !== text) {
        dropped.push({ ...subject, reason: 'unfounded' });
      }
      return kept;
    };
    const claims = raw.findings.map((claim) => this.checkClaim(claim, trim));
    const details = detailsSchema.parse(trimDetails(said, '', trim));
    const lists = task.quotedLists.map((name) => ({
      name,
      items: itemsAt(details, name).map((item) => this.checkQuote(item)),
    }));
    const quoted = [...claims, ...lists.flatMap(({ items }) => items)];
    const rejected = quoted.filter((item) => 'reason' in item);
    const summary = raw.summary.trim();
    const objection = summary && this.objectionTo(summary, quoted, terms);
    const answer: CheckedAnswer = {
      task,
      whole,
      summary: objection ? '' : summary,
      findings: claims.filter((claim) => 'id' in claim),
      rejectedFindings: claims.filter((claim) => 'reason' in claim),
      recommendations: this.checkRecommendations(raw.recommendations, trim),
      details,
      verdicts: verdictsSchema.parse(raw.verdicts).filter(
        // What is left of a reason need not bear its verdict.
        ({ reason }) => trim(reason, { title: 'A verdict', file: '' }) === reason,
      ),
      quotes: Object.fromEntries(
        lists.map(({ name, items }) => [name, items.filter((item) => 'said' in item)]),
      ),
    };
    dropped.push(...this.withoutFiles(details), ...malformedAmong(raw.recommendations));
    if (objection) {
      dropped.push({ title: 'The summary', file: '', reason: 'unfounded' });
    }
    return { answer, rejected: [...rejected, ...dropped], objection: objection || undefined };
  }

  /** A review's summary sums up its findings. An answer can stand on the evidence that holds. */
  private objectionTo(
    summary: string,
    quoted: readonly (Finding | CheckedQuote | Rejection)[],
    terms: ProseTerms,
  ): string | undefined {
    const invented = this.prose.inventionIn(summary, terms);
    if (invented !== undefined) {
      return `It names ${JSON.stringify(shorten(invented, 200))}, which is not in the project.`;
    }
    const held = new Set(quoted.flatMap((item) => ('reason' in item ? [] : item.file)));
    const failed = quoted.find(
      (item) =>
        'reason' in item &&
        UNFOUNDED.includes(item.reason) &&
        (!this.rules.quotesEvidence ||
          held.size === 0 ||
          (!held.has(item.file) && summary.includes(posix.basename(item.file) || item.title))),
    );
    return failed && `It rests on a quote that is not live code in ${JSON.stringify(failed.file)}.`;
  }

  /** The items in `details` that the analyses leave out, because none of their files is there. */
  private withoutFiles(details: Record<string, unknown>): Rejection[] {
    return Object.values(details)
      .flatMap((list) => itemsWithFilesSchema.parse(list))
      .filter(({ files }) => files.length > 0 && this.rules.paths.existing(files).length === 0)
      .map(({ name, files: [file = ''] }) => ({ title: shorten(name, 200), file, reason: 'file-not-found' }));
  }

  private checkRecommendations(said: unknown, trim: Trim): Recommendation[] {
    return recommendationsSchema.parse(said).flatMap(({ priority, title, description, files }) => {
      const subject = { title: 'A recommendation', file: '' };
      return trim(title, subject, true) === title
        ? {
            priority,
            title,
            description: trim(description, { ...subject, title: `A sentence of “${title}”` }, true),
            files: this.rules.paths.existing(files),
          }
        : [];
    });
  }

  private checkClaim(value: unknown, trim: Trim): Finding | Rejection {
    const label = claimLabelSchema.parse(value);
    const { quotesEvidence, scope } = this.rules;
    const parsed = (quotesEvidence ? evidenceSchema : claimSchema).safeParse(value);
    if (!parsed.success) {
      return { ...label, reason: 'malformed' };
    }
    const { file, line, snippet, ...claim } = parsed.data;
    const found = this.locate({ file, line, snippet });
    if (typeof found === 'string') {
      return { ...label, reason: found };
    }
    // A secret leaks from a comment too, and a comment can be evidence if it is quoted as one.
    const mayBeComment = quotesEvidence
      ? isMarkedAsComment(snippet) || !LOOKS_LIKE_CODE.test(snippet)
      : claim.category === SECRETS_CATEGORY || (this.rules.reviewsComments && isMarkedAsComment(snippet));
    if (found.anchor.isComment && !mayBeComment) {
      return { ...label, reason: 'commented-out' };
    }
    const subject = { title: 'A sentence of a finding', file: found.maker.file };
    const prose = {
      title: trim(label.title, subject) || (claim.cwe ? `CWE-${claim.cwe}` : claim.category),
      description: trim(claim.description, subject),
      remediation: trim(claim.remediation, subject, true),
    };
    // Two pieces of evidence can lie on one line.
    const variant = quotesEvidence ? found.maker.snippetOf(found.anchor) : 0;
    const finding = found.maker.make({ ...claim, ...prose, origin: 'model' }, found.anchor, { variant });
    return quotesEvidence || coversLocation(scope, finding) ? finding : { ...label, reason: 'out-of-scope' };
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
    const path = this.rules.paths.file(written) ?? this.rules.paths.onlyEndingIn(written);
    const text = path === undefined ? undefined : this.masker.file(path);
    if (path === undefined || text === undefined) {
      return undefined;
    }
    return remember(this.openFiles, path, () => {
      const maker = new FindingMaker(path, text);
      return { maker, finder: new QuoteFinder(path, text, maker.lines) };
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

function termsOf({ prompt, history = [], hint }: Task, details: Record<string, unknown>): ProseTerms {
  const told = [...history.filter(({ role }) => role === 'user').map(({ text }) => text), prompt, hint?.text];
  return {
    // Files are looked up in the project, where a comment can be told from code.
    given: told.join('\n').replace(/^\d+\|.*$/gm, ''),
    proposes: itemsAt(details, 'edits').length > 0,
  };
}

function trimDetails(value: unknown, key: string, trim: Trim): unknown {
  if (typeof value === 'string') {
    return STATEMENTS.has(key) ? trim(value, { title: 'A sentence of an explanation', file: '' }) : value;
  }
  if (typeof value !== 'object' || value === null || PROPOSALS.has(key)) {
    return value;
  }
  return Array.isArray(value)
    ? value.map((item) => trimDetails(item, key, trim))
    : Object.fromEntries(Object.entries(value).map(([name, item]) => [name, trimDetails(item, name, trim)]));
}
