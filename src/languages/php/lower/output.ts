// What a page prints. Each part that is not constant is a call of the sink for its place in the markup.

import { block, call, constant, declare, evaluate, name, temporary } from '../../../code/ir/build';
import type { Expression, ExpressionOf, Span, Statement } from '../../../code/ir/ir';
import { Markup, type Place } from '../../template-engines/markup';
import { runtime } from '../../template-engines/page';
import type { FileScope } from './file-scope';

/** The name under which the code that stands for a Blade template is lowered. */
export const BLADE_CODE = 'blade-template.php';

const HTML =
  /<\/?(?:a|b|i|u|p|br|hr|em|h[1-6]|t[dhr]|[uod]l|li|div|span|pre|img|html|body|form|input|table|title|label|option|select|button|script|strong|small|font|center|code|iframe|textarea|meta|link)[\s/>]/i;

const SETS_HEADER = /header$|(?:set|send)_?(?:content|mime)_?type$/i;
const OTHER_THAN_HTML =
  /^content-(?:type:\s*(?!text\/html|image\/svg|application\/xhtml)\w+\/|disposition:\s*attachment)/i;

export class Output {
  /** False once the code has said that it sends something other than HTML. */
  isHtml = true;
  private readonly markup = new Markup();
  private readonly engine: string;
  /** The next of the file's inline texts. */
  private next: number;

  constructor(
    private readonly file: FileScope,
    start: number,
  ) {
    this.engine = file.source.path === BLADE_CODE ? 'blade' : 'php';
    const next = file.inlineTexts.findIndex((text) => text.start >= start);
    this.next = next === -1 ? file.inlineTexts.length : next;
  }

  /** Notes a call that sets a header or the answer's type, be it PHP's own or a helper. */
  noteCall(callee: string, first = ''): void {
    const given = first.slice(1);
    const line = /content_?type|mime_?type/i.test(callee) ? `content-type: ${given}` : given;
    this.isHtml &&= !(SETS_HEADER.test(callee) && OTHER_THAN_HTML.test(line));
  }

  print(at: Span, values: readonly Expression[]): Expression {
    const { inlineTexts } = this.file;
    for (let text = inlineTexts[this.next]; text && text.start < at.start; text = inlineTexts[++this.next]) {
      this.markup.add(text.text);
    }
    const parts = values.flatMap((value) => (value.kind === 'text' ? value.parts : value));
    return block(
      at,
      parts.flatMap((part) => this.printPart(parts.length === 1 ? at : part, part)),
      constant(at, 1),
    );
  }

  private printPart(at: Span, value: Expression): Statement[] {
    const { place, quote } = this.markup;
    this.markup.add(value.kind === 'constant' ? String(value.value ?? '') : 'x');
    if (value.kind === 'constant') {
      return [];
    }
    if (!this.isHtml) {
      return [evaluate(value)];
    }
    const alone = { kind: 'text', start: at.start, end: at.end } as const;
    const inCode = (part: Expression): Expression => ({ ...alone, parts: [part], inCode: [0] });
    const inText = (part: Expression): Expression =>
      quote === '' ? part : { ...alone, parts: [part], quotes: [quote] };
    const printed = isCode(place) ? inCode(value) : inText(value);
    const sink = (title: string, given: Expression): Statement =>
      evaluate(call(at, runtime(at, this.engine, title), [given]));
    if (place !== 'url' || isOwnAddress(value)) {
      return [sink(isCode(place) ? place : 'raw', printed)];
    }
    // The start of an address is unsafe unescaped, and in another way when it is escaped.
    const held = temporary(at, 'address');
    return [
      declare(at, held, value),
      sink('raw', inText(name(at, held))),
      sink(place, inCode(name(at, held))),
    ];
  }
}

/** `$post->url()`, escaped or not: an object that is asked for its address builds it, scheme and all. */
function isOwnAddress(value: Expression): boolean {
  if (value.kind !== 'call') {
    return false;
  }
  const [first] = value.args;
  return value.callee.kind === 'member' ? !first : first !== undefined && isOwnAddress(first.value);
}

/** Escaping for HTML does not stop an attack there. */
function isCode(place: Place): boolean {
  return place !== 'text' && place !== 'url';
}

/** Notes on a text that is put together whether it is markup, and which of its parts stand in code. */
export function withPlaces(text: ExpressionOf<'text'>): Expression {
  const known = text.parts.map((part) => (part.kind === 'constant' ? String(part.value ?? '') : undefined));
  if (!known.some((part) => part !== undefined && HTML.test(part))) {
    return text;
  }
  const markup = new Markup();
  const places = known.map((part) => {
    const { place, quote } = markup;
    markup.add(part ?? 'x');
    return { isInCode: part === undefined && isCode(place), quote };
  });
  const inCode = places.flatMap(({ isInCode }, position) => (isInCode ? position : []));
  return { ...text, isMarkup: true, inCode, quotes: places.map(({ quote }) => quote) };
}
