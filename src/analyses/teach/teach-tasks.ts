import * as z from 'zod';
import { groupBy } from '../../base/collections';
import { collapseSpaces, firstFew, shorten } from '../../base/text';
import { GRANTS } from '../../report/details/teach';
import { compareText } from '../../report/finding';
import { assumeMasked, joinMasked, type MaskedText, masked } from '../../report/masked';
import { describeSigns } from '../../report/teach-wording';
import { estimateTokens } from '../../runtimes/tokens';
import { type Candidate, keyOf } from '../../security/teach/candidates';
import type { Proposal } from '../../security/teach/proposal';
import type { Masker } from '../../workspace/snapshot-types';
import type { AnalysisContext, CheckedAnswer, Planned, Round } from '../analysis';
import { lenientList, optionalText } from '../lenient';
import { type Piece, pieceAround, piecesOf, quotePath } from '../prompts/source';
import { importsOf, splitStably, tokensOf } from '../prompts/split';
import { systemPrompt } from '../prompts/system';
import { TaskBuilder } from '../prompts/task-builder';

const TASK_TOKENS = 12_000;
const USES_SHOWN = 2;
const USE = { tokens: 220, margin: 2, lines: 8 };
const DEFINITION_TOKENS = 600;
const MAX_NAMED = 12;
const MAX_TEXT = 300;

const SYSTEM = systemPrompt(
  'You teach a taint analysis the calls of one codebase that none of its rules describes. Your rules will run on every later ' +
    'scan with no model. A wrong sink raises false alarms, and a wrong sanitizer hides real flaws. Most calls need no rule: ' +
    'propose one only where you know the library, or have read the function.',
  `{ "summary": "", "findings": [],
  "details": { "rules": [{ "call": "exactly as listed", "role": "sink", "weaknesses": ["id"], "operands": ["0"], "throws": false,
    "reason": "one sentence", "file": "path", "line": 12, "snippet": "the line of one use of the call, verbatim" }] } }
The roles:
- source: its result is what an outsider chose, such as a part of a request or a message. Not settings, or the project's own records.
- handler: it calls the function that it is handed, or that it decorates, with what an outsider chose. "operands" are the positions of those parameters; for a decorator, [] means all.
- sink: untrusted data in one of "operands" causes one of "weaknesses". Name the narrowest operand. A value that the call binds or escapes is no sink.
- sanitizer: whatever it is given, its result cannot cause "weaknesses". Name at most 4.
- validator: when it returns true, "operands" cannot cause "weaknesses". Set "throws" if it throws in place of returning false.
- guard: only for a call that leaves access unknown. Add "grants": "authenticated" if it turns away every caller who is not signed in, "role" if it also demands a role or a permission, or "nothing" if it never turns anyone away for who they are. Leave it out if that differs from use to use: a wrong guard hides an open endpoint.
Use only the operands that are listed for the call. "0.url" is the field url of the first argument. A name that starts with ? is a variable's, whose object is of unknown origin; it can be no sanitizer or validator. Leave out each call that needs no rule. "summary" and "findings" stay empty.`,
);

export async function planLessons(
  context: AnalysisContext,
  round: Round,
  candidates: readonly Candidate[],
  weaknesses: readonly string[],
): Promise<Planned> {
  const { masker, layouts, index } = round;
  // A rule must not depend on the cursor.
  const builder = new TaskBuilder({ ...context, editor: undefined }, round, SYSTEM);
  const instruction = masked`Say which of the calls in the facts have one of the roles. The weaknesses are: ${masker.text(weaknesses.join(', '))}.`;
  const room = builder.room(TASK_TOKENS) - estimateTokens(instruction);
  const units = candidates.map((candidate) => {
    const [facts, source] = [describe(candidate, masker), sourceOf(candidate, masker)];
    const tokens = estimateTokens(facts) + tokensOf(source);
    const { call, uses, score } = candidate;
    return { key: keyOf(candidate), path: uses[0]?.file ?? '', tokens, facts, source, call, score };
  });
  const fitting = units.filter(({ tokens }) => tokens <= room);
  const terms = { maxTokens: room, layouts, name: `teach ${index}`, imports: importsOf(context) };
  const tasks = await builder.buildAll(
    (await splitStably(fitting, terms)).map((batch) => {
      const sorted = batch.toSorted((a, b) => compareText(a.key, b.key));
      return {
        label: firstFew(
          sorted.map(({ call }) => call),
          1,
        ),
        tier: 'review',
        priority: Math.max(...batch.map(({ score }) => score)),
        instruction,
        toolAdvice: masked`The libraries’ own code is not there. Read a function of the project to its end before you call it a sanitizer or a validator.`,
        facts: joinMasked(
          sorted.map(({ facts }) => facts),
          '\n',
        ),
        source: joined(
          batch.flatMap(({ source }) => source),
          masker,
        ),
        quotedLists: ['rules'],
      };
    }),
  );
  const unfit = units.filter((unit) => !fitting.includes(unit)).map(({ path }) => path);
  return { ...builder.leaveOut([...new Set(unfit)]), tasks };
}

/** In different files, if there are any. */
function shownUses({ uses }: Candidate): Candidate['uses'] {
  const firsts = [...groupBy(uses, ({ file }) => file).values()].map(([first]) => first);
  return [...new Set([...firsts, ...uses])].slice(0, USES_SHOWN);
}

function describe(candidate: Candidate, masker: Masker): MaskedText {
  const { call, library, definition, signs, uses, operands, given, parameters } = candidate;
  const placeOf = ({ file, line }: { file: string; line: number }): string => `${quotePath(file)}:${line}`;
  const more = uses.length > USES_SHOWN ? ` and ${uses.length - USES_SHOWN} more` : '';
  // A pattern that is taken apart has a made-up name.
  const named = parameters.map((name, position) => `${position}${name.startsWith('%') ? '' : ` (${name})`}`);
  const others = operands.filter((operand) => !given.includes(operand));
  const parts = [
    `- ${call}${library === undefined || call.startsWith(library) ? '' : ` (of ${library})`} ${describeSigns(signs)}`,
    given.length > 0 && `Untrusted operands: ${firstFew(given, MAX_NAMED)}`,
    others.length > 0 && `${given.length > 0 ? 'Others' : 'Operands'}: ${firstFew(others, MAX_NAMED)}`,
    named.length > 0 && `The function’s parameters: ${firstFew(named, MAX_NAMED)}`,
  ];
  const places = `${definition ? `Defined at ${placeOf(definition)}. ` : ''}Used at ${shownUses(candidate).map(placeOf).join(', ')}${more}`;
  return masked`${masker.text(parts.filter(Boolean).join('. '))}. ${assumeMasked(places)}`;
}

function sourceOf(candidate: Candidate, masker: Masker): Piece[] {
  const { definition } = candidate;
  const around = (file: string, tokens: number, span: Parameters<typeof pieceAround>[3]): Piece[] =>
    pieceAround(file, masker.file(file) ?? masked``, tokens, span);
  return [
    ...shownUses(candidate).flatMap(({ file, line, endLine }) =>
      around(file, USE.tokens, {
        firstLine: line,
        lastLine: Math.min(endLine, line + USE.lines),
        margin: USE.margin,
      }),
    ),
    ...(definition
      ? around(definition.file, DEFINITION_TOKENS, {
          firstLine: definition.line,
          lastLine: definition.endLine,
          margin: 1,
        })
      : []),
  ];
}

/** No line is sent twice, and a gap of a line or two costs less than another tag. */
function joined(pieces: readonly Piece[], masker: Masker): Piece[] {
  const spans: Piece[] = [];
  for (const piece of pieces.toSorted((a, b) => compareText(a.path, b.path) || a.firstLine - b.firstLine)) {
    const last = spans.at(-1);
    if (last?.path === piece.path && piece.firstLine <= last.lastLine + 3) {
      last.lastLine = Math.max(last.lastLine, piece.lastLine);
    } else {
      spans.push({ ...piece });
    }
  }
  return spans.flatMap((span) =>
    piecesOf(span.path, masker.file(span.path) ?? masked``, Number.POSITIVE_INFINITY, span),
  );
}

const line = optionalText.transform((text) => shorten(collapseSpaces(text), MAX_TEXT));
/** A lone word or number is a list of one. */
const words = z
  .preprocess(
    (value) => [value ?? []].flat(),
    lenientList(z.union([z.string(), z.number()]).transform((word) => line.parse(String(word)))),
  )
  .catch([]);
const proposalSchema = z.object({
  call: line,
  role: line.transform((role) => role.toLowerCase()),
  weaknesses: words,
  weakness: words,
  operands: words,
  operand: words,
  throws: z.boolean().catch(false),
  grants: z.enum(GRANTS).optional().catch(undefined),
  reason: line,
});

export function proposalsIn({ details, quotes }: CheckedAnswer): Proposal[] {
  const { rules } = z.object({ rules: z.unknown().optional() }).catch({}).parse(details);
  return [rules ?? []].flat().flatMap((said) => {
    const { weakness, operand, ...proposal } =
      proposalSchema.safeParse(said).data ?? proposalSchema.parse({});
    const place = quotes.rules?.find((quote) => quote.said === said);
    const weaknesses = [...proposal.weaknesses, ...weakness];
    const operands = [...proposal.operands, ...operand].flatMap((some) => some.split('|'));
    // To say that a call needs no rule proposes nothing.
    return proposal.role === 'none' ? [] : { ...proposal, weaknesses, operands, place };
  });
}
