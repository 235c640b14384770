import { CORE_SCHEMA, EVENT_ID, getScalarValue, loadAll, parseEvents, YAMLException } from 'js-yaml';
import { LineMap } from '../../base/line-map';

const FENCE = /^---\s*$/;

export interface LineFault {
  line: number;
  message: string;
}

export interface FrontMatter {
  fields: unknown;
  /** The text after the closing fence, with `\n` line endings. */
  body: string;
  closingLine: number;
  /** The line of a key, or of an item in its list. For a missing key, the first line. */
  lineOf(key: PropertyKey | undefined, item?: PropertyKey): number;
}

/** Splits a Markdown file into the YAML between its first two `---` lines, and the rest. */
export function readFrontMatter(text: string): FrontMatter | LineFault {
  const lines = text.split(/\r\n?|\n/);
  if (!FENCE.test(lines[0] ?? '')) {
    return { line: 1, message: 'The file must start with front matter between two "---" lines.' };
  }
  const closing = lines.findIndex((line, index) => index > 0 && FENCE.test(line));
  if (closing === -1) {
    return { line: 1, message: 'The front matter has no closing "---" line.' };
  }
  // An empty line stands for the opening fence, so that the YAML's lines are the file's.
  const yaml = ['', ...lines.slice(1, closing)].join('\n');
  try {
    const [fields] = loadAll(yaml, { schema: CORE_SCHEMA, maxAliases: 0 });
    const places = linesOfKeys(yaml);
    return {
      fields: fields ?? {},
      body: lines.slice(closing + 1).join('\n'),
      closingLine: closing + 1,
      lineOf: (key, item) => places.get(`${String(key)}[${String(item)}]`) ?? places.get(String(key)) ?? 1,
    };
  } catch (error) {
    if (!(error instanceof YAMLException)) {
      throw error;
    }
    const index = Math.min(error.mark?.line ?? 0, closing - 1);
    const hasBareGlob = /(?:^\s*-|:|[[,])\s*[*!]/.test(lines[index] ?? '');
    const message = hasBareGlob
      ? 'Bad YAML: a glob that starts with * or ! needs quotes.'
      : `Bad YAML: ${error.reason}.`;
    return { line: index + 1, message };
  }
}

/** By `key` and `key[index]`. */
function linesOfKeys(yaml: string): Map<string, number> {
  const lineMap = new LineMap(yaml);
  const lines = new Map<string, number>();
  // Depth 1 is the document, 2 the fields, and 3 a field's list.
  let depth = 0;
  let nodesInFields = 0;
  let key = '';
  let item = 0;
  for (const event of parseEvents(yaml, {})) {
    if (event.type === EVENT_ID.POP) {
      depth -= 1;
      continue;
    }
    const isScalar = event.type === EVENT_ID.SCALAR;
    if (depth === 2) {
      if (isScalar && nodesInFields % 2 === 0) {
        key = getScalarValue(yaml, event);
        item = 0;
        lines.set(key, lineMap.lineAt(event.valueStart));
      }
      nodesInFields += 1;
    } else if (depth === 3) {
      if (isScalar && event.valueStart >= 0) {
        lines.set(`${key}[${item}]`, lineMap.lineAt(event.valueStart));
      }
      item += 1;
    }
    depth += isScalar ? 0 : 1;
  }
  return lines;
}
