import * as z from 'zod';
import type { Piece } from '../../analyses/prompts/source';
import type { RawAnswer } from '../check/find-answer';

const placedSchema = z.looseObject({ file: z.string(), line: z.coerce.number() });

/**
 * An answer that was given when the same pieces started at `earlier` lines, with its findings where their code is now.
 * A quote that occurs twice in a file is anchored by its line.
 */
export function withMovedLines(
  answer: RawAnswer,
  earlier: readonly number[],
  pieces: readonly Piece[],
): RawAnswer {
  const findings = answer.findings.map((finding) => {
    const said = placedSchema.safeParse(finding).data;
    for (const [index, { path, firstLine, lastLine }] of pieces.entries()) {
      const line = (said?.line ?? 0) + firstLine - (earlier[index] ?? firstLine);
      if (said?.file === path && firstLine <= line && line <= lastLine) {
        return { ...said, line };
      }
    }
    return finding;
  });
  return { ...answer, findings };
}
