import type { Result, Section } from '../../analyses/agent-tool';

/** About 3,000 tokens, which no client cuts or moves to a file. */
export const PAGE_LENGTH = 12_000;
const ENTRY_LENGTH = 4000;
const STANDING_LENGTH = 3000;
const LINE_LENGTH = 600;
const FOOTER_ROOM = 200;

/** Each page opens with the result's standing and ends with how to go on. There is at least one. */
export function paginate(tool: string, { standing, sections }: Result): string[] {
  const head = clipped(standing.join('\n'), STANDING_LENGTH);
  const bodies = fill(sections, PAGE_LENGTH - head.length - FOOTER_ROOM);
  return bodies.map((body, index) => {
    const page = index + 1;
    const next =
      page < bodies.length
        ? `For more, call ${tool} again with the same arguments and "page": ${page + 1}.`
        : 'End of results.';
    return `${head}${body}\n\nPage ${page} of ${bodies.length}. ${next}`;
  });
}

function fill(sections: readonly Section[], room: number): string[] {
  const bodies: string[] = [];
  let body = '';
  for (const { title, entries } of sections) {
    const heading = (suffix: string): string => (title ? `\n\n## ${cut(title, LINE_LENGTH)}${suffix}` : '\n');
    for (const [index, entry] of entries.entries()) {
      const text = `\n${clipped(entry, ENTRY_LENGTH)}`;
      const addition = index === 0 ? heading('') + text : text;
      if (body.length + addition.length <= room) {
        body += addition;
      } else {
        bodies.push(body);
        body = index === 0 ? addition : heading(' (continued)') + text;
      }
    }
  }
  return [...bodies, body];
}

function clipped(text: string, length: number): string {
  const lines = text.split('\n').map((line) => cut(line, LINE_LENGTH));
  return cut(lines.join('\n'), length);
}

function cut(text: string, length: number): string {
  // Half of a surrogate pair is not valid in a model's request.
  return text.length > length ? `${text.slice(0, length).replace(/[\ud800-\udbff]$/, '')}… (cut)` : text;
}
