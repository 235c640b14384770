// YAML and JSON as values that know their places.
import { EVENT_ID, type Event, getScalarValue, parseEvents, SCALAR_STYLE, YAMLException } from 'js-yaml';
import { type Node, type ParseError, parseTree } from 'jsonc-parser';
import {
  borrowed,
  entriesOf,
  itemsOf,
  listAt,
  mapAt,
  SyntaxFault,
  textAt,
  unknownAt,
  type Value,
} from '../values';

const MAX_REPAIRS = 200;
const MAX_MERGED_FIELDS = 1_000_000;

/** Every document of a YAML file, or the one of a JSON file. A tag such as `!Ref x` is read as `{ '!Ref': x }`. */
export function readDocuments(path: string, text: string): Value[] {
  const isJson = /\.json$/i.test(path) || (!/\.ya?ml$/i.test(path) && /^\s*\{/.test(text));
  if (!isJson) {
    return readYaml(text);
  }
  const errors: ParseError[] = [];
  const tree = parseTree(text, errors, { allowTrailingComma: true, allowEmptyContent: true });
  if (errors[0]) {
    throw new SyntaxFault(errors[0].offset);
  }
  return tree ? [fromJson(tree)] : [];
}

/** Policies are often JSON inside a text. Any other value stays as it is. */
export function withJsonRead(value: Value): Value {
  if (value.kind !== 'text' || !/^\s*(?:\[\s*)?\{/.test(value.text)) {
    return value;
  }
  const errors: ParseError[] = [];
  const tree = parseTree(value.text, errors, { allowTrailingComma: true });
  return borrowed(tree && errors.length === 0 ? fromJson(tree) : unknownAt(value), value);
}

function fromJson(node: Node, start = node.offset): Value {
  const span = { start, end: node.offset + node.length };
  const { children = [] } = node;
  if (node.type === 'object') {
    return mapAt(
      span,
      children.map(({ offset, children: [key, value] = [] }) => [
        String(key?.value),
        value && fromJson(value, offset),
      ]),
    );
  }
  return node.type === 'array'
    ? listAt(
        span,
        children.map((child) => fromJson(child)),
      )
    : textAt(span, String(node.value ?? ''));
}

/** The platforms accept a bracket or a quotation that goes on too far left, which YAML forbids. So such lines are joined. */
function eventsOf(original: string): { events: Event[]; text: string } {
  let text = original;
  for (let repairs = 0; ; repairs++) {
    try {
      return { events: parseEvents(text, {}), text };
    } catch (error) {
      if (!(error instanceof YAMLException)) {
        throw error;
      }
      const offset = error.mark?.position ?? 0;
      const lineBreak = text.lastIndexOf('\n', offset - 1);
      if (!error.reason.includes('deficient indentation') || lineBreak < 0 || repairs === MAX_REPAIRS) {
        throw new SyntaxFault(offset);
      }
      const lineStart = text.lastIndexOf('\n', lineBreak - 1) + 1;
      const above = text
        .slice(lineStart, lineBreak)
        .replace(/(?:^|\s)#[^"']*$/, (comment) => ' '.repeat(comment.length));
      text = `${text.slice(0, lineStart)}${above} ${text.slice(lineBreak + 1)}`;
    }
  }
}

function readYaml(original: string): Value[] {
  const { events, text } = eventsOf(original);
  const anchors = new Map<string, Value>();
  let next = 0;
  let mergedFields = 0;

  function untilPop<Item>(read: () => Item): Item[] {
    const items: Item[] = [];
    while (next < events.length && events[next]?.type !== EVENT_ID.POP) {
      items.push(read());
    }
    next += 1;
    return items;
  }

  function readFields(): [string, Value][] {
    const pairs = untilPop((): [string, Value] => {
      const key = readNode();
      return [key.kind === 'text' ? key.text : '', readNode(key)];
    });
    const merged = pairs.flatMap(([name, value]) =>
      name === '<<' ? itemsOf(value).toReversed().flatMap(entriesOf) : [],
    );
    mergedFields += merged.length;
    if (mergedFields > MAX_MERGED_FIELDS) {
      throw new RangeError('The file merges too many fields.');
    }
    return [...merged, ...pairs.filter(([name]) => name !== '<<')];
  }

  /** A field's place starts at its key. An alias has the place of its anchor, which is where it is mended. */
  function readNode(key?: Value): Value {
    const event = events[next++];
    if (!event || event.type === EVENT_ID.POP || event.type === EVENT_ID.DOCUMENT) {
      throw new SyntaxFault(key?.start ?? 0);
    }
    const anchor = text.slice(event.anchorStart, event.anchorEnd);
    if (event.type === EVENT_ID.ALIAS) {
      const target = anchors.get(anchor);
      if (!target) {
        throw new SyntaxFault(event.anchorStart);
      }
      return target;
    }
    let value: Value;
    if (event.type === EVENT_ID.SCALAR) {
      const quote = Number(
        event.style === SCALAR_STYLE.SINGLE_QUOTED || event.style === SCALAR_STYLE.DOUBLE_QUOTED,
      );
      const start = key?.start ?? Math.max(0, event.valueStart - quote);
      value = textAt(
        { start, end: Math.max(key?.end ?? 0, event.valueEnd + quote) },
        getScalarValue(text, event),
      );
    } else {
      const span = { start: key?.start ?? event.start, end: text.length };
      value = event.type === EVENT_ID.MAPPING ? mapAt(span, readFields()) : listAt(span, untilPop(readNode));
    }
    const tag = text.slice(event.tagStart, event.tagEnd);
    value = /^![A-Z]/.test(tag) ? mapAt(value, [[tag, value]]) : value;
    if (anchor) {
      anchors.set(anchor, value);
    }
    return value;
  }

  const documents: Value[][] = [];
  while (next < events.length) {
    next += 1;
    documents.push(untilPop(readNode));
  }
  return documents.flat();
}
