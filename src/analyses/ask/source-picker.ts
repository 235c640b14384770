import { type MaskedText, masked } from '../../report/masked';
import type { Problem } from '../../report/report';
import { searchLocally } from '../../search/local-search';
import type { Masker } from '../../workspace/snapshot-types';
import type { AnalysisContext } from '../analysis';
import { type LineSpan, type Piece, pieceAround, piecesOf } from '../prompts/source';
import { tokensOf } from '../prompts/split';
import { sourceOfMatches } from '../search/match-source';
import { endpointOpening } from './asked-endpoints';
import { findMentions, type Mention } from './mentions';

const TOKENS_A_MATCH = 1500;
/** Less of a file than this tells the model nothing that its name does not. */
const SMALLEST_SHARE = 300;
const LINES_AROUND = 200;

/** Chooses the source that goes with a question. Call it for the most important first. */
export class SourcePicker {
  readonly pieces: Piece[] = [];
  /** One for each attachment that did not fit whole. */
  readonly problems: Problem[] = [];

  /** `known` is what the model has been shown already. */
  constructor(
    private readonly masker: Masker,
    private readonly room: number,
    private readonly known: readonly Piece[] = [],
  ) {}

  get left(): number {
    return this.room - tokensOf(this.pieces);
  }

  /** Small files come whole, and large ones share the rest evenly. */
  addMentions(mentions: readonly Mention[]): void {
    const wanted = mentions.flatMap((mention) =>
      mention.files.flatMap((path) => this.whole(path, mention.lines).map((piece) => ({ mention, piece }))),
    );
    const isFolder = ({ path, files }: Mention): number => Number(files[0] !== path);
    wanted.sort((a, b) => isFolder(a.mention) - isFolder(b.mention) || a.piece.tokens - b.piece.tokens);
    let namedLeft = wanted.filter(({ mention }) => !isFolder(mention)).length;
    const cut = new Set<Mention>();
    for (const [index, { mention, piece }] of wanted.entries()) {
      const sharers = namedLeft > 0 ? namedLeft-- : wanted.length - index;
      if (!this.addOpening(piece, Math.max(SMALLEST_SHARE, this.left / sharers))) {
        cut.add(mention);
      }
    }
    for (const { label } of cut) {
      this.problems.push({
        code: 'attachment-cut',
        message: `Not all of ${label} fits the request. Attach less, or name lines, as in @path:12-80.`,
      });
    }
  }

  /** As much of these lines as fits, from their start. True if that is all of them. */
  addLines(path: string, lines: LineSpan | undefined, maxTokens: number): boolean {
    return this.whole(path, lines).every((piece) => this.addOpening(piece, maxTokens));
  }

  addAround(path: string, line: number, maxTokens: number): void {
    if (this.has({ path, firstLine: line, lastLine: line })) {
      return;
    }
    const text = this.masker.file(path);
    const around = { firstLine: line, lastLine: line, margin: LINES_AROUND };
    this.pieces.push(...(text ? pieceAround(path, text, Math.min(maxTokens, this.left), around) : []));
  }

  /** The code of the endpoints among `files` that the question is about. Gives what is known of them. */
  async addEndpoints(
    context: AnalysisContext,
    files: readonly string[],
    maxTokens: number,
  ): Promise<MaskedText | undefined> {
    const { masker } = this;
    const question = masker.text(findMentions(context.question, context.snapshot, masker).rest);
    const terms = {
      masker,
      files,
      maxTokens: Math.min(maxTokens, this.left),
      shown: [...this.known, ...this.pieces],
    };
    const { facts, source } = await endpointOpening(context, [question], terms);
    this.pieces.push(...source);
    return facts;
  }

  /** What a local search for the question finds among `paths`. */
  async addMatches(context: AnalysisContext, paths: readonly string[], maxTokens: number): Promise<void> {
    const { masker } = this;
    const { code, signal } = context;
    // The parts of a path, such as "src" and "js", would match almost every file.
    const question = masker.text(findMentions(context.question, context.snapshot, masker).rest);
    const { matches } = await searchLocally({ question, paths, masker, code, signal });
    const budget = Math.min(maxTokens, this.left);
    const shown = [...this.known, ...this.pieces];
    this.pieces.push(
      ...(await sourceOfMatches(matches, masker, { perMatch: TOKENS_A_MATCH, budget, shown })),
    );
  }

  private addOpening(whole: Piece, maxTokens: number): boolean {
    if (this.has(whole)) {
      return true;
    }
    const limit = Math.min(maxTokens, this.left);
    const [piece] = whole.tokens <= limit ? [whole] : this.cut(whole.path, limit, whole);
    if (!piece || piece.tokens > limit) {
      return false;
    }
    this.pieces.push(piece);
    return piece.lastLine === whole.lastLine;
  }

  private has({ path, firstLine, lastLine }: LineSpan & { path: string }): boolean {
    return [...this.known, ...this.pieces].some(
      (piece) => piece.path === path && piece.firstLine <= firstLine && lastLine <= piece.lastLine,
    );
  }

  private whole(path: string, lines: LineSpan | undefined): Piece[] {
    return this.masker.file(path) === undefined ? [] : this.cut(path, Number.POSITIVE_INFINITY, lines);
  }

  private cut(path: string, maxTokens: number, lines: LineSpan | undefined): Piece[] {
    return maxTokens > 0 ? piecesOf(path, this.masker.file(path) ?? masked``, maxTokens, lines) : [];
  }
}
