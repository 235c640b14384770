import * as z from 'zod';
import { collapseSpaces } from '../../base/text';
import type { Implemented } from '../../report/details/verify';
import { lenientList, optionalText } from '../lenient';

export const LOW_CONFIDENCE = 0.3;

const VERDICT_WORDS: [RegExp, Implemented][] = [
  [/^(yes|true|met|implemented|fully( implemented)?)$/, 'yes'],
  [/^(partly|partial|partially)( implemented| met)?$/, 'partly'],
  [/^(no|false|missing|unmet|not (met|implemented))$/, 'no'],
];
const CONFIDENCE_WORDS: [RegExp, number][] = [
  [/\b(low|unsure|uncertain|not)\b/i, LOW_CONFIDENCE],
  [/\b(medium|moderate)\b/i, 0.6],
  [/\b(high|certain|sure)\b/i, 0.9],
];
const NOTHING = /^(|-|none|nothing( is missing)?|n\/a)\.?$/i;

const verdict = z
  .union([z.string(), z.boolean()])
  .transform((said) =>
    String(said)
      .toLowerCase()
      .replace(/[\s._-]+/g, ' ')
      .trim(),
  )
  .transform((word) => VERDICT_WORDS.find(([words]) => words.test(word))?.[1] ?? null)
  .catch(null);

/** Accepts `0.8`, `80`, `"80%"` and `"high"`. */
const confidence = z
  .union([z.number(), z.string()])
  .transform((said) => {
    const text = String(said);
    const number = Number.parseFloat(text);
    if (Number.isNaN(number)) {
      return CONFIDENCE_WORDS.find(([words]) => words.test(text))?.[1] ?? null;
    }
    return number > 1 || text.includes('%') ? number / 100 : number;
  })
  .pipe(z.number().min(0).max(1).nullable())
  .catch(null);

/** Accepts `2`, `"2"` and `"R2"`. */
const id = z
  .union([z.number(), z.string()])
  .transform((said) => Number(/^\D{0,12}(\d+)\w?\.?$/.exec(String(said))?.[1]) || undefined)
  .catch(undefined);

const line = z.string().transform(collapseSpaces);
const optionalLine = line.catch('');

const missingItem = z.union([
  line,
  z.object({ description: line }).transform(({ description }) => description),
  z.object({ title: line }).transform(({ title }) => title),
  z.object({ text: line }).transform(({ text }) => text),
]);

const judgement = {
  implemented: verdict,
  confidence,
  reason: optionalText,
  /** As written, so that each can be matched to its checked quote. */
  evidence: z.unknown().optional().transform(listOf),
  missing: z
    .preprocess(listOf, lenientList(missingItem))
    .catch([])
    .transform((items) => items.filter((item) => !NOTHING.test(item))),
};

const itemSchema = z
  .object({ ...judgement, id, text: optionalLine, requirement: optionalLine, verdict, status: verdict })
  .transform(({ requirement, verdict: otherVerdict, status, ...item }) => ({
    ...item,
    text: item.text || requirement,
    implemented: item.implemented ?? otherVerdict ?? status,
  }));
export type AnswerItem = z.infer<typeof itemSchema>;

export const answerDetailsSchema = z.object({ ...judgement, requirements: lenientList(itemSchema) });

export const evidenceLabelSchema = z
  .object({ file: optionalText, description: optionalText, reason: optionalText, requirement: id })
  .catch({ file: '', description: '', reason: '', requirement: undefined });

function listOf(value: unknown): unknown[] {
  return [value].flat().filter(Boolean);
}
