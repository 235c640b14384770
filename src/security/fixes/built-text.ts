// Reads text that is built by concatenation, a template or a format, as one string with marks where the values go.
import type { Span } from '../../code/findings/make-finding';
import type { CodeText } from './code-text';

export interface Hole {
  /** The expression that fills it. */
  value: string;
  /** How it is written if it stays in the text. A format's cannot stay. */
  kept?: string;
  /** Its format is for a number. */
  isNumber?: boolean;
}

export interface BuiltText {
  /** What the literals hold, as written, with a `HOLE` for each value and a `JOINT` between two literals. */
  content: string;
  holes: Hole[];
  /** The source of each joint: a closing quote, and then what joins with the next opening one. */
  joints: { close: string; rest: string }[];
  open: string;
  close: string;
  /** The function that formatted it, such as `fmt.Sprintf`. */
  formatter?: string;
}

export const HOLE = '\uE001';
export const JOINT = '\uE002';
const OPENING = /^([rRfF]{0,2})("""|'''|["'`])/;
/** Kotlin's `$name` and `${expression}`. One with quotes or braces inside is not read. */
const TEMPLATE = /^\$(?:([\p{L}_][\p{L}\p{N}_]*)|\{([^{}"']+)\}|[{`])/u;
const FORMATTER = /^(?:fmt\.Sprintf|String\.format|util\.format)(?=\($)/;
const BRACE_FIELD = /\{([^{}]*)\}/g;

interface Literal extends Span {
  open: string;
  close: string;
  content: string;
  holes: Hole[];
}

export function readBuiltText(code: CodeText, whole: Span): BuiltText | undefined {
  const span = withoutParentheses(code, whole);
  if (code.hasComment(whole)) {
    return undefined;
  }
  const [format, values, ...others] = code.split(span, '%');
  if (format && values) {
    const tuple = code.lastGroup(values);
    const items = tuple?.open === values.start ? tuple.items : [values];
    const isFormat = others.length === 0 && isOperand(code, values) && code.split(format, '+').length === 1;
    return isFormat ? withPercents(code, format, items) : undefined;
  }
  const call = code.split(span, '+').length === 1 ? code.lastGroup(span) : undefined;
  const callee = code.bare.slice(span.start, (call?.open ?? -1) + 1);
  const formatter = FORMATTER.exec(callee)?.[0];
  const [first, ...rest] = call?.items ?? [];
  if (formatter && first) {
    const built = withPercents(code, first, rest);
    return built && { ...built, formatter };
  }
  const method = /\.(format|formatted)\($/.exec(callee);
  if (call && method) {
    const receiver = code.trimmed({ start: span.start, end: span.start + method.index });
    return (method[1] === 'format' ? withBraces : withPercents)(code, receiver, call.items);
  }
  return concatenation(code, whole);
}

function withoutParentheses(code: CodeText, span: Span): Span {
  const isWrapped = code.bare[span.start] === '(' && code.after(span.start) === span.end;
  return isWrapped
    ? withoutParentheses(code, code.trimmed({ start: span.start + 1, end: span.end - 1 }))
    : span;
}

/** A name with its members, calls and elements, or anything in brackets: no operator binds it to a neighbour. */
function isOperand(code: CodeText, { start, end }: Span): boolean {
  let outline = '';
  for (let at = start; at < end; at = code.after(at)) {
    outline += code.bare[at];
  }
  return /^(?:[\w$.([]|\?\.)+!?$/.test(outline);
}

function concatenation(code: CodeText, whole: Span): BuiltText | undefined {
  const span = withoutParentheses(code, whole);
  let built: BuiltText | undefined;
  let last = { open: '', end: span.start };
  for (const part of code.split(span, '+')) {
    const literals = literalsIn(code, part);
    if (!literals) {
      if (!built || !isOperand(code, part)) {
        return undefined;
      }
      const value = code.of(part);
      built.content += HOLE;
      built.holes.push({ value, kept: `${built.close} + ${value} + ${last.open}` });
      last = { ...last, end: part.end };
    }
    for (const literal of literals ?? []) {
      const { open, close } = literal;
      const glue = code.text.slice(last.end, literal.start);
      if (built && (glue.includes('\n') || open !== last.open)) {
        built.content += JOINT;
        built.joints.push({ close: built.close, rest: glue + open });
      }
      built ??= { content: '', holes: [], joints: [], open, close };
      built.content += literal.content;
      built.holes.push(...literal.holes);
      built.close = close;
      last = literal;
    }
  }
  // The lines of a text in parentheses stay in them.
  const [before, after] = [code.text.slice(whole.start, span.start), code.text.slice(span.end, whole.end)];
  return built && { ...built, open: before + built.open, close: built.close + after };
}

/** One literal, or several side by side. Undefined for anything else. */
function literalsIn(code: CodeText, span: Span): Literal[] | undefined {
  const literals: Literal[] = [];
  for (let at = span.start; at < span.end; ) {
    const literal = literalAt(code, at, span.end);
    if (!literal) {
      return undefined;
    }
    literals.push(literal);
    at = literal.end + (/^[\s\\]*/.exec(code.text.slice(literal.end, span.end))?.[0].length ?? 0);
  }
  return literals;
}

function literalAt(code: CodeText, start: number, limit: number): Literal | undefined {
  const [open, prefix = '', close = ''] = OPENING.exec(code.text.slice(start, limit)) ?? [];
  if (open === undefined) {
    return undefined;
  }
  const holes: Hole[] = [];
  let content = '';
  let at = start + open.length;
  while (at < limit && !code.text.startsWith(close, at)) {
    const isHole = code.bare.startsWith('${', at);
    const [variable = '', name, expression] =
      (code.language === 'kotlin' && TEMPLATE.exec(code.text.slice(at, limit))) || [];
    const value = isHole ? code.text.slice(at + 2, code.after(at + 1) - 1) : (name ?? expression);
    if (variable && value === undefined) {
      return undefined;
    }
    const next = isHole ? code.after(at + 1) : at + (variable.length || (code.text[at] === '\\' ? 2 : 1));
    const written = code.text.slice(at, next);
    if (value !== undefined) {
      holes.push({ value: value.trim(), kept: written });
    }
    content += value === undefined ? written : HOLE;
    at = next;
  }
  const literal = { start, end: at + close.length, open, close, content, holes };
  if (at >= limit) {
    return undefined;
  }
  return /f/i.test(prefix) ? withFields(literal) : literal;
}

function withFields(literal: Literal): Literal | undefined {
  const fields = [...literal.content.matchAll(BRACE_FIELD)].map(([, field = '']) => field.trim());
  const content = literal.content.replace(BRACE_FIELD, HOLE);
  const isPlain = !/[{}]/.test(content) && fields.every((field) => /^[^!:=\\]+$/.test(field));
  const holes = fields.map((value) => ({ value, kept: `{${value}}` }));
  return isPlain ? { ...literal, content, holes } : undefined;
}

function withPercents(code: CodeText, format: Span, values: readonly Span[]): BuiltText | undefined {
  const built = concatenation(code, format);
  const verbs = built?.content.match(/%.?/g)?.filter((verb) => verb !== '%%') ?? [];
  const isPlain = verbs.length === values.length && verbs.every((verb) => /%[sdv]/.test(verb));
  if (
    !built ||
    built.holes.length > 0 ||
    !isPlain ||
    values.some((value) => /^\*|\.\.\./.test(code.of(value)))
  ) {
    return undefined;
  }
  return {
    ...built,
    content: built.content.replace(/%./g, (verb) => (verb === '%%' ? '%' : HOLE)),
    holes: values.map((value, index) => ({ value: code.of(value), isNumber: verbs[index] === '%d' })),
  };
}

function withBraces(code: CodeText, format: Span, values: readonly Span[]): BuiltText | undefined {
  const built = concatenation(code, format);
  const byField = new Map(
    values.map((span, index) => {
      const [, name = String(index), value = ''] =
        /^(?:(\w+)\s*=(?!=))?\s*([^*].*)$/s.exec(code.of(span)) ?? [];
      return [name, value];
    }),
  );
  const holes = [...(built?.content.matchAll(BRACE_FIELD) ?? [])].map(([, field], index) => ({
    value: byField.get(field || String(index)) ?? '',
  }));
  const content = built?.content.replace(BRACE_FIELD, HOLE) ?? '';
  const isPlain =
    built?.holes.length === 0 && !/[{}]/.test(content) && holes.every(({ value }) => value !== '');
  return isPlain ? { ...built, content, holes } : undefined;
}

/** The source of a text whose holes are all filled in. */
export function sourceOf({ open, close, joints }: BuiltText, content: string): string {
  const opening = (source: string): string =>
    content.includes('{') ? source : source.replace(/f(?=r?["']+$)/i, '');
  // A last literal that held only a closing quote is gone.
  const isLastEmpty = content.endsWith(JOINT);
  const end = isLastEmpty ? close.replace(/^["'`]+/, joints.at(-1)?.close ?? '') : close;
  const sources = joints.map((joint) => joint.close + opening(joint.rest));
  const inner = (isLastEmpty ? content.slice(0, -1) : content).replaceAll(JOINT, () => sources.shift() ?? '');
  return opening(open) + inner + end;
}
