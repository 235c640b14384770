export interface Span {
  start: number;
  value: string;
}

/**
 * How sure a value's place makes it a secret. A `certain` one is taken at its word, a `probable` one is masked
 * unless it reads as code, and a `possible` one must itself look like a credential.
 */
export type Certainty = 'certain' | 'probable' | 'possible';

export interface Candidate extends Span {
  certainty: Certainty;
}

export const GAP = '[ \\t]{0,80}';

export function sticky(source: string, flags = ''): RegExp {
  return new RegExp(source, `yd${flags}`);
}

export function matchAt(pattern: RegExp, text: string, position: number): RegExpExecArray | null {
  pattern.lastIndex = position;
  return pattern.exec(text);
}

export function endOf(pattern: RegExp, text: string, position: number): number | undefined {
  pattern.lastIndex = position;
  return pattern.test(text) ? pattern.lastIndex : undefined;
}

/** The first group that took part in a match made with the `d` flag, or else the whole match. */
export function capturedBy(match: RegExpMatchArray): Span {
  const group = Math.max(
    0,
    match.findIndex((text, index) => index > 0 && text !== undefined),
  );
  return { start: match.indices?.[group]?.[0] ?? match.index ?? 0, value: match[group] ?? '' };
}

export function spanAt(pattern: RegExp, text: string, position: number | undefined): Span | undefined {
  const match = position === undefined ? null : matchAt(pattern, text, position);
  return match ? capturedBy(match) : undefined;
}

export function candidates(span: Span | undefined, certainty: Certainty): Candidate[] {
  return span ? [{ start: span.start, value: span.value, certainty }] : [];
}

/** The line up to a position, or the last part of a long one. */
export function lineBefore(text: string, position: number, reach = 160): string {
  const nearby = text.slice(Math.max(0, position - reach), position);
  return nearby.slice(nearby.lastIndexOf('\n') + 1);
}

export function lineEnd(text: string, position: number): number {
  const end = text.indexOf('\n', position);
  return end < 0 ? text.length : end;
}

const STRING_FORMS = [
  '"""([^]{1,4096}?)"""',
  "'''([^]{1,4096}?)'''",
  String.raw`(?<=R)"\(([^\n]{1,512}?)\)"`,
  String.raw`(?<=r)#"([^\n]{1,512}?)"#`,
  String.raw`"([^"\\\n]*(?:\\.[^"\\\n]*){0,1000})"`,
  String.raw`'([^'\\\n]*(?:(?:\\.|'')[^'\\\n]*){0,1000})'`,
  String.raw`\x60([^\x60\n]{0,4096})\x60`,
  String.raw`\\"([^"\\\n]{0,4096})\\"`,
  // Erlang, Lua, Perl and Ruby, and here-documents of one word.
  '<<"([^"\\n]{1,512})">>',
  String.raw`\[\[([^\s[\]"',]{1,256})\]\]`,
  String.raw`(?:qq?|%[qQ])[{(]([^\s(){}]{1,256})[})]`,
  String.raw`<<<?[-~]?["']?[A-Z_]{2,20}["']?\n${GAP}(\S{1,4096})\n${GAP}[A-Z_]{2,20}\b`,
];

/** A string in any common language. Its group is the text between the quotes. */
export const QUOTED = sticky(`(?:[bruBRULN@]{1,2}|f(?=["']))?(?:${STRING_FORMS.join('|')})`);
