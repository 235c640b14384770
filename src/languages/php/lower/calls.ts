import { block, call, evaluate, member, name, opaque } from '../../../code/ir/build';
import type { Argument, Expression, ExpressionOf } from '../../../code/ir/ir';
import type { SyntaxNode } from '../../../code/ir/syntax-node';
import { actionOf, callableOf, callbackPosition } from './callables';
import { lowerClass } from './declarations';
import { codeIn, lowerExpression, memberNamed } from './expressions';
import { withValidation, withVariables } from './laravel';
import { routingCall } from './laravel-routes';
import type { Scope } from './scope';
import { standardCall } from './standard-calls';
import { patternOf } from './texts';
import { withEndpoints } from './wordpress-routes';

const NAME = /^(name|qualified_name|relative_name)$/;
/** A container gives an instance of the class that it is asked for. */
const GIVES_INSTANCE = /^(app|resolve|make|makeWith|get|create)$/;

export function lowerCall(scope: Scope, node: SyntaxNode): Expression {
  const { start, end } = node;
  const target = node.field('function');
  const written = target && NAME.test(target.type) ? target.text.replace(/^\\(?=\w+$)/, '') : undefined;
  const given = node.field('arguments');
  const title = written ?? node.field('name')?.text ?? '';
  scope.output.noteCall(title, valuesOf(given)[0]?.text);
  const standard =
    written === undefined ? undefined : standardCall(scope, node, written.toLowerCase(), valuesOf(given));
  if (standard) {
    return standard;
  }
  const callee = target
    ? written === undefined
      ? lowerExpression(scope, target)
      : scope.file.reference('function', target, target.text)
    : lowerMethod(scope, node);
  // `f(...)` is the function itself.
  if (given?.child('variadic_placeholder')) {
    return callee;
  }
  const args = scope.rows.inBinding(title, lowerArguments(scope, given, title));
  const made: ExpressionOf<'call'> = { kind: 'call', start, end, callee, args };
  if (target && written === undefined) {
    return withCalleeChecked(scope, target, made);
  }
  const special =
    title === 'validate'
      ? withValidation(made)
      : title === 'with'
        ? withVariables(made)
        : (routingCall(scope, node, title, made) ?? withEndpoints(scope, title, made));
  if (special) {
    return special;
  }
  const [asked] = GIVES_INSTANCE.test(title) ? valuesOf(given) : [];
  return asked?.type === 'class_constant_access_expression' && asked.text.endsWith('::class')
    ? { kind: 'cast', start, end, type: lowerExpression(scope, asked), value: made }
    : scope.rows.fetched(title, made);
}

/** A text that is called names any function or class. */
function withCalleeChecked(scope: Scope, callee: SyntaxNode | undefined, made: Expression): Expression {
  return callee && /^\$[\w$'"[\]]+$/.test(callee.text)
    ? block(made, [evaluate(call(made, name(made, '%called'), [lowerExpression(scope, callee)]))], made)
    : made;
}

function lowerMethod(scope: Scope, node: SyntaxNode): Expression {
  const [owner, title] = [node.field('scope'), node.field('name')];
  if (!owner) {
    return memberNamed(scope, node, lowerExpression(scope, node.field('object')), title);
  }
  const { start, end } = owner;
  const word = owner.text.toLowerCase();
  if (word === 'parent') {
    const base: Expression = { kind: 'super', start, end };
    return title?.text === '__construct' ? base : member(node, base, title?.text ?? '');
  }
  const isOwn = /^(self|static)$/.test(word) && scope.owner?.instanceMethods.has(title?.text ?? '');
  return memberNamed(scope, node, isOwn ? { kind: 'self', start, end } : lowerClassName(scope, owner), title);
}

function valuesOf(list: SyntaxNode | undefined): SyntaxNode[] {
  return (list ? codeIn(list) : []).flatMap((argument) => codeIn(argument).at(-1) ?? []);
}

export function lowerArguments(scope: Scope, list: SyntaxNode | undefined, callee = ''): Argument[] {
  const callback = callbackPosition(callee);
  return (list ? codeIn(list) : []).flatMap((argument, position): Argument[] => {
    const node = codeIn(argument).at(-1);
    if (!node) {
      return [];
    }
    if (node.type === 'variadic_unpacking') {
      return [{ value: lowerExpression(scope, codeIn(node)[0]), spread: true }];
    }
    const special =
      (position === callback ? callableOf(scope, node) : undefined) ??
      (position === 0 && /^preg_(?!quote)/.test(callee) ? patternOf(node) : undefined) ??
      (position > 0 ? actionOf(scope, node) : undefined);
    return [{ value: special ?? lowerExpression(scope, node), name: argument.field('name')?.text }];
  });
}

export function lowerNew(scope: Scope, node: SyntaxNode): Expression {
  const { start, end } = node;
  const [made] = codeIn(node);
  const isAnonymous = made?.type === 'anonymous_class';
  const callee = isAnonymous ? lowerClass(scope.file, made) : lowerClassName(scope, made);
  const args = lowerArguments(scope, (isAnonymous ? made : node).child('arguments'));
  return withCalleeChecked(scope, made, { kind: 'call', start, end, callee, args, construct: true });
}

/** Before `::`, after `new`, or as a type. */
export function lowerClassName(scope: Scope, node: SyntaxNode | undefined): Expression {
  if (!node || !(NAME.test(node.type) || node.type === 'relative_scope')) {
    return lowerExpression(scope, node);
  }
  const { text, start, end } = node;
  const { owner, file } = scope;
  if (/^(self|static|__CLASS__)$/i.test(text)) {
    return owner?.name === undefined ? { kind: 'self', start, end } : name(node, owner.name);
  }
  const written = /^parent$/i.test(text) ? owner?.parent : text;
  return written === undefined ? opaque(node) : file.reference('class', node, written);
}
