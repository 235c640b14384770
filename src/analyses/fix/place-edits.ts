import * as z from 'zod';
import { LineMap } from '../../base/line-map';
import type { Span } from '../../code/findings/make-finding';
import type { Masker } from '../../workspace/snapshot-types';
import type { PathResolver } from '../resolve-path';
import { indentOf, reindent } from './indentation';
import { Refusal } from './refusal';
import { type Change, shrink } from './shrink';

const LINE_NUMBERS = /^\d+\|/gm;
const WORD_CHARACTER = '[\\p{L}\\p{N}_]';

const editSchema = z.object({ file: z.string(), snippet: z.string(), replacement: z.string() });
type Edit = z.infer<typeof editSchema>;
const detailsSchema = z.object({ edits: z.array(editSchema).nullish() });

export interface PlacedEdits {
  file: string;
  /** In order and apart. Masking keeps positions, so they hold for the real text too. */
  changes: Change[];
}

/** Places all of a model's edits, or throws a `Refusal`: half a fix is worse than none. */
export function placeEdits(details: unknown, masker: Masker, paths: PathResolver): PlacedEdits {
  const parsed = detailsSchema.safeParse(details);
  if (!parsed.success) {
    throw new Refusal('one of the model’s edits lacks its file, its quote or its replacement');
  }
  const edits = parsed.data.edits ?? [];
  if (edits.length === 0) {
    throw new Refusal('the model proposed none');
  }
  const [file, other] = new Set(edits.map((edit) => paths.file(edit.file) ?? ''));
  const text = masker.file(file ?? '');
  if (other !== undefined) {
    throw new Refusal('it would change more than one file');
  }
  if (file === undefined || text === undefined) {
    throw new Refusal('it names a file that is not among the analysed files');
  }

  const lines = new LineMap(text);
  const whole = edits.map((edit) => place(withoutLineNumbers(edit), text, lines));
  whole.sort((a, b) => a.start - b.start);
  if (whole.some((change, index) => change.start < (whole[index - 1]?.end ?? 0))) {
    throw new Refusal('two of the model’s edits overlap');
  }
  const changes = whole.flatMap((change) => shrink(text, change, masker.secretsIn(file)));
  if (changes.length === 0) {
    throw new Refusal('it would change nothing');
  }
  return { file, changes };
}

export function applyChanges(text: string, changes: readonly Change[]): string {
  return changes.reduceRight(
    (result, change) => result.slice(0, change.start) + change.text + result.slice(change.end),
    text,
  );
}

function withoutLineNumbers(edit: Edit): Edit {
  const { snippet, replacement } = edit;
  return /^\d+\|/.test(snippet)
    ? {
        ...edit,
        snippet: snippet.replace(LINE_NUMBERS, ''),
        replacement: replacement.replace(LINE_NUMBERS, ''),
      }
    : edit;
}

function place({ snippet, replacement }: Edit, text: string, lines: LineMap): Change {
  const { start, end } = findOnce(snippet, text);
  const lineStart = lines.startOf(lines.lineAt(start));
  const nextLineStart = lines.startOf(lines.lineAt(end) + 1);
  const standsAlone = (text.slice(lineStart, start) + text.slice(end, nextLineStart)).trim() === '';
  if (standsAlone && replacement.trim() === '') {
    return { start: lineStart, end: nextLineStart, text: '' };
  }
  const indent = indentOf(text.slice(lineStart, start));
  return {
    start,
    end,
    text: reindent(replacement, { indent, written: snippet, actual: text.slice(start, end) }),
  };
}

function findOnce(snippet: string, text: string): Span {
  const quote = snippet.trim();
  const pattern = patternOf(quote);
  const first = quote === '' ? null : pattern.exec(text);
  if (!first) {
    throw new Refusal('the code that it quotes is not in the file');
  }
  pattern.lastIndex = first.index + 1;
  if (pattern.test(text)) {
    throw new Refusal('the code that it quotes is in the file more than once');
  }
  return { start: first.index, end: first.index + first[0].length };
}

/** Whole words only. Spacing may differ, and so may the length of a mask: models cannot count asterisks. */
function patternOf(quote: string): RegExp {
  const body = quote.replace(/\s+|\*{3,}|[\\^$.*+?()[\]{}|]/g, (part) => {
    if (part.trim() === '') {
      return '\\s+';
    }
    return part.length > 1 ? '(?<!\\*)\\*+(?!\\*)' : `\\${part}`;
  });
  const edge = `(?!(?<=${WORD_CHARACTER})${WORD_CHARACTER})`;
  return new RegExp(edge + body + edge, 'gu');
}
