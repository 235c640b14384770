/** A line that starts like a list item. */
interface Marked {
  /** Items of one list share it. */
  style: string;
  /** It can hardly be anything else, so it needs no sibling. */
  isSure: boolean;
  text: string;
}

interface Level {
  indent: number;
  style: string;
}

const LINE_BREAK = /\r\n|[\r\n\v\f\u0085\u2028\u2029]/;
const INVISIBLE = /[\u200b\u200e\u200f\u2060\ufeff]/g;
const QUOTE_MARKS = /^(?: {0,3}> ?)+/;
const FENCE = /^(?:`{3,}(?!.*`)|~{3,})/;
const RULE = /^([-*])(?:\s*\1){2,}$/;
const TAB_WIDTH = 4;

/** Word's symbol fonts arrive as private-use characters. */
const GLYPH = String.raw`[•‣⁃∙·・･\u25a0-\u25ff☐-☒★☆♦✓-✘✦❖➔-➾→⇒⦁\uf020-\uf0ff]\ufe0f?`;
/** Some programs put a bullet or its number on a line of its own. */
const LONE_MARKER = new RegExp(String.raw`^([ \t]*(?:${GLYPH}|\d{1,3}[.)]))[ \t]*\n\s*(?=\p{L})`, 'gmu');
const NUMBER = '[0-9０-９]{1,3}';

/** The first that fits counts. A style that is left empty is the marker itself. */
const MARKERS: readonly { pattern: RegExp; style: string; isSure?: true }[] = [
  { pattern: /^[-*+]\s+/, style: 'bullet', isSure: true },
  { pattern: /^[•·・●\uf0b7]\s*/, style: 'bullet', isSure: true },
  { pattern: new RegExp(String.raw`^${GLYPH}\s*`, 'u'), style: '', isSure: true },
  // What those fonts' bullets become as plain text.
  { pattern: /^[o§Øüvq](?:\t| {2})\s*/, style: '', isSure: true },
  { pattern: /^[‐-―−－]\s+|^[-–](?=\p{Lu}|\p{L}{2})/u, style: 'bullet' },
  { pattern: /^\d{1,3}(?:\.\d{1,3})+[.)]?\s+/, style: 'outline' },
  { pattern: /^(?:1[.)]\s|[①-⑳]|\d\ufe0f?\u20e3)\s*/u, style: 'number', isSure: true },
  { pattern: new RegExp(String.raw`^[(（]?${NUMBER}[.)．）、](?:\s+|(?=\p{L}))`, 'u'), style: 'number' },
  { pattern: /^\(?(?:[a-z]|[ivx]{2,5})[.)]\s+/, style: 'letter' },
  { pattern: /^\(?(?:[A-Z]|[IVX]{2,5})[.)]\s+/, style: 'capital' },
  { pattern: /^\[[ xX]?\]\s+/, style: 'bullet' },
  { pattern: /^(?!\d)\p{Extended_Pictographic}\ufe0f?\s+/u, style: 'emoji' },
];
/** At one indentation these stand side by side, as in Markdown. Any other style starts a level of its own. */
const MARKDOWN_STYLES: ReadonlySet<string> = new Set(['bullet', 'number']);

/** Rewrites lists as word processors, web pages and chat tools paste them into Markdown's own. */
export function withMarkdownLists(pasted: string): string {
  const lines = pasted
    .replace(INVISIBLE, '')
    .replace(/\p{Zs}/gu, ' ')
    .split(LINE_BREAK)
    .map((line) => line.replace(QUOTE_MARKS, '').trimEnd())
    .join('\n')
    .replace(LONE_MARKER, '$1 ')
    .split('\n');
  const marks = marksOf(lines);

  let levels: Level[] = [];
  return lines
    .map((line, index) => {
      const marked = marks[index];
      const indent = indentOf(line);
      if (marked) {
        levels = [...parentsOf(levels, { indent, style: marked.style }), { indent, style: marked.style }];
        return `${'  '.repeat(levels.length - 1)}- ${marked.text}`;
      }
      const holders = levels.filter((level) => level.indent < indent);
      if (line !== '' && (lines[index - 1] === '' || line.startsWith('#'))) {
        levels = holders;
      }
      return line === '' ? '' : '  '.repeat(holders.length) + line.trimStart();
    })
    .join('\n');
}

/** A doubtful marker, such as "1.5" or "a)", counts only if another line has one of its style. */
function marksOf(lines: readonly string[]): (Marked | undefined)[] {
  let fence: string | undefined;
  const marks = lines.map((line) => {
    const text = line.trimStart();
    const found = FENCE.exec(text)?.[0];
    if (found !== undefined && (fence === undefined || found.startsWith(fence))) {
      fence = fence === undefined ? found : undefined;
    }
    return fence === undefined && !RULE.test(text) ? markOf(text) : undefined;
  });
  const counts = new Map<string | undefined, number>();
  for (const marked of marks) {
    counts.set(marked?.style, (counts.get(marked?.style) ?? 0) + 1);
  }
  return marks.map((marked) => (marked?.isSure || counts.get(marked?.style) !== 1 ? marked : undefined));
}

function markOf(text: string): Marked | undefined {
  for (const { pattern, style, isSure = false } of MARKERS) {
    const marker = pattern.exec(text)?.[0];
    if (marker !== undefined) {
      return {
        style: style || marker.trim(),
        isSure: isSure || marker.includes('\t'),
        text: text.slice(marker.length),
      };
    }
  }
  return undefined;
}

/** Word tells a level by its marker alone. One space more is no level, since numbers are often set flush right. */
function parentsOf(levels: readonly Level[], { indent, style }: Level): Level[] {
  const sibling = levels.findIndex(
    (level) =>
      level.indent > indent + 1 ||
      (level.indent >= indent - 1 &&
        (level.style === style || (MARKDOWN_STYLES.has(level.style) && MARKDOWN_STYLES.has(style)))),
  );
  return levels.slice(0, sibling < 0 ? undefined : sibling);
}

function indentOf(line: string): number {
  return line.slice(0, line.length - line.trimStart().length).replaceAll('\t', ' '.repeat(TAB_WIDTH)).length;
}
