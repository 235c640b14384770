import { member, name } from '../../../code/ir/build';
import type { Expression, Span } from '../../../code/ir/ir';
import type { SyntaxNode } from '../../../code/ir/syntax-node';
import { lowerAll } from './expressions';
import type { Namespace } from './namespace';
import { firstPart, partsOf } from './nodes';

const WRAPS_FIRST = /(^|\.)(Optional|Annotated|Final|ClassVar|Required|NotRequired|Mapped)$/;
const DOTTED = /^[A-Za-z_]\w*(\.[A-Za-z_]\w*)*$/;

export interface LoweredType {
  type?: Expression;
  /** What `Annotated` adds to it. */
  marks?: Expression[];
}

/** The one class that an annotation names, without its type arguments and without `None`. */
export function lowerType(node: SyntaxNode | undefined, names: Namespace): LoweredType {
  if (!node) {
    return {};
  }
  switch (node.type) {
    case 'type':
    case 'parenthesized_expression':
      return lowerType(firstPart(node), names);
    case 'binary_operator':
    case 'union_type':
      return soleType(partsOf(node), names);
    case 'generic_type':
      return genericType(firstPart(node), partsOf(node.child('type_parameter')), names);
    case 'subscript':
      return genericType(node.field('value'), node.fields('subscript'), names);
    default: {
      const written = node.child('string_content')?.text ?? node.text;
      return DOTTED.test(written) && written !== 'None' ? { type: dottedExpression(node, written) } : {};
    }
  }
}

export function dottedExpression(at: Span, written: string): Expression {
  const [first = '', ...others] = written.split('.');
  return others.reduce((object, field) => member(at, object, field), name(at, first));
}

function soleType(choices: readonly SyntaxNode[], names: Namespace): LoweredType {
  const real = choices.filter(({ text }) => text !== 'None');
  return real.length === 1 ? lowerType(real[0], names) : {};
}

function genericType(base: SyntaxNode | undefined, args: SyntaxNode[], names: Namespace): LoweredType {
  const written = base?.text ?? '';
  if (written.endsWith('Union')) {
    return soleType(args, names);
  }
  if (!WRAPS_FIRST.test(written)) {
    return lowerType(base, names);
  }
  const [first, ...others] = args;
  const marks = others.map((mark) => (mark.type === 'type' && firstPart(mark)) || mark);
  return { marks: lowerAll(marks, names), ...lowerType(first, names) };
}
