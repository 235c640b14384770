import {
  assign,
  binary,
  block,
  call,
  conditional,
  constant,
  declare,
  derived,
  evaluate,
  increment,
  index,
  isOfType,
  member,
  name,
  not,
  opaque,
  temporary,
  yielding,
} from '../../../code/ir/build';
import type { Expression, ExpressionOf, Statement } from '../../../code/ir/ir';
import type { SyntaxNode } from '../../../code/ir/syntax-node';
import { includedPath } from '../include-paths';
import { lowerAssignment, lowerPlace } from './assignments';
import { actionOf, callableOf, methodPair } from './callables';
import { lowerCall, lowerClassName, lowerNew } from './calls';
import { lowerClosure } from './declarations';
import { operate } from './operators';
import type { Scope } from './scope';
import { exit } from './standard-calls';
import { joined, literalOf, lowerString, partsOf } from './texts';

const NOWHERE = { start: 0, end: 0 };
const NOT_CODE = new Set(['text', 'text_interpolation', 'php_tag', 'php_end_tag']);
const CONSTANTS: Partial<Record<string, string>> = { PHP_EOL: '\n', DIRECTORY_SEPARATOR: '/' };

/** Without the text between PHP's tags. */
export function codeIn({ children }: SyntaxNode): SyntaxNode[] {
  return children.filter(({ type }) => !NOT_CODE.has(type));
}

export function lowerExpression(scope: Scope, node: SyntaxNode | undefined): Expression {
  if (!node) {
    return opaque(NOWHERE);
  }
  const lower = (part: SyntaxNode | undefined): Expression =>
    part ? lowerExpression(scope, part) : opaque(node);
  const [first, second] = node.children.length > 0 ? codeIn(node) : [];
  const { start, end } = node;
  switch (node.type) {
    case 'variable_name':
      return scope.read(node, node.text);
    case 'dynamic_variable_name':
      return scope.holder === undefined
        ? opaque(node, [lower(first)])
        : index(node, name(node, scope.holder), lower(first));
    case 'name':
    case 'qualified_name':
    case 'relative_name':
      return lowerConstant(scope, node);
    case 'integer':
    case 'float':
      return lowerNumber(node);
    case 'boolean':
      return constant(node, node.text.toLowerCase() === 'true');
    case 'null':
      return constant(node, null);
    case 'string':
    case 'encapsed_string':
    case 'heredoc':
    case 'nowdoc':
      return lowerString(scope, node);
    case 'shell_command_expression':
      return call(node, name(node, 'shell_exec'), [joined(scope, node, partsOf(scope, node))]);
    case 'parenthesized_expression':
    case 'error_suppression_expression':
    case 'by_ref':
      return lower(first);
    case 'array_creation_expression':
      return methodPair(scope, node, false) ?? lowerArray(scope, node);
    case 'subscript_expression':
      return second
        ? index(node, lower(first), lower(second))
        : { kind: 'element', start, end, of: lower(first), isNext: true };
    case 'member_access_expression':
    case 'nullsafe_member_access_expression':
      return memberNamed(scope, node, lower(first), node.field('name'));
    case 'scoped_property_access_expression':
      return member(node, lowerClassName(scope, first), (second?.text ?? '').slice(1));
    case 'class_constant_access_expression':
      return /^class$/i.test(second?.text ?? '')
        ? lowerClassName(scope, first)
        : memberNamed(scope, node, lowerClassName(scope, first), second);
    case 'function_call_expression':
    case 'member_call_expression':
    case 'nullsafe_member_call_expression':
    case 'scoped_call_expression':
      return lowerCall(scope, node);
    case 'object_creation_expression':
      return lowerNew(scope, node);
    case 'assignment_expression':
    case 'augmented_assignment_expression':
    case 'reference_assignment_expression':
      return lowerAssignment(scope, node);
    case 'update_expression':
      return first
        ? increment(
            node,
            lowerPlace(scope, first),
            node.tokens.includes('++') ? 1 : -1,
            first.start === start,
          )
        : opaque(node);
    case 'binary_expression':
      return lowerBinary(scope, node);
    case 'unary_op_expression':
      return lowerUnary(node, lower(first));
    case 'cast_expression':
      return lowerCast(node, lower(node.field('value')));
    case 'conditional_expression':
      return node.field('body')
        ? conditional(node, lower(first), lower(second), lower(node.field('alternative')))
        : binary(node, 'or', lower(first), lower(second));
    case 'match_expression':
      return lowerMatch(scope, node);
    case 'anonymous_function':
    case 'arrow_function':
      return lowerClosure(scope, node);
    case 'clone_expression':
      return call(node, name(node, 'clone'), [lower(first)]);
    case 'print_intrinsic':
      return scope.output.print(node, [lower(first)]);
    case 'throw_expression':
      return block(node, [{ kind: 'throw', value: lower(first) }], opaque(node));
    case 'yield_expression':
      scope.yields = true;
      return first?.type === 'array_element_initializer'
        ? yielding(node, lower(codeIn(first).at(-1)), false)
        : yielding(node, lower(first), first !== undefined);
    case 'include_expression':
    case 'include_once_expression':
    case 'require_expression':
    case 'require_once_expression':
      return lowerInclude(scope, node, first);
    default:
      return derived(node, codeIn(node).map(lower));
  }
}

/** After `->` or `::`, a name or code that gives one. */
export function memberNamed(
  scope: Scope,
  at: SyntaxNode,
  owner: Expression,
  key: SyntaxNode | undefined,
): Expression {
  const known = key?.type === 'name' ? key.text : literalOf(key);
  return known === undefined ? index(at, owner, lowerExpression(scope, key)) : member(at, owner, known);
}

function lowerConstant(scope: Scope, node: SyntaxNode): Expression {
  const { text } = node;
  if (/^(exit|die)$/i.test(text)) {
    return exit(scope, node, []);
  }
  if (text === '__CLASS__') {
    return lowerClassName(scope, node);
  }
  const known = Object.hasOwn(CONSTANTS, text) ? CONSTANTS[text] : undefined;
  return known === undefined ? scope.file.reference('const', node, text) : constant(node, known);
}

function lowerNumber(node: SyntaxNode): Expression {
  const value = Number(node.text.replaceAll('_', '').replace(/^0(?=\d+$)/, '0o'));
  return Number.isFinite(value) ? constant(node, value) : opaque(node);
}

function lowerArray(scope: Scope, node: SyntaxNode): Expression {
  const { start, end } = node;
  const entries = codeIn(node).map((entry) => {
    const [first, second] = codeIn(entry);
    const given = second ?? first;
    const isSpread = given?.type === 'variadic_unpacking';
    // The options of cURL are known by their names.
    const key =
      second &&
      (first?.text.startsWith('CURLOPT_') ? constant(first, first.text) : lowerExpression(scope, first));
    const callback =
      second && literalOf(first)?.endsWith('callback')
        ? callableOf(scope, second)
        : second && literalOf(first) === 'uses'
          ? actionOf(scope, second)
          : undefined;
    return { key, isSpread, value: callback ?? lowerExpression(scope, isSpread ? codeIn(given)[0] : given) };
  });
  if (entries.every(({ key }) => !key)) {
    return {
      kind: 'list',
      start,
      end,
      items: entries.map(({ value, isSpread }) => ({ value, spread: isSpread || undefined })),
    };
  }
  let position = 0;
  return {
    kind: 'record',
    start,
    end,
    entries: entries.map(({ key, value, isSpread }) => ({
      key: key ?? (isSpread ? undefined : constant(value, position++)),
      value,
    })),
  };
}

function lowerBinary(scope: Scope, node: SyntaxNode): Expression {
  const token = (node.tokens[0] ?? '').toLowerCase();
  if (token === '.') {
    return joined(scope, node, partsOf(scope, node));
  }
  const left = lowerExpression(scope, node.field('left'));
  if (token === 'instanceof') {
    return isOfType(node, left, lowerClassName(scope, node.field('right')));
  }
  const right = lowerExpression(scope, node.field('right'));
  return scope.rows.counted(left, token, right, operate(node, token, left, right));
}

function lowerUnary(node: SyntaxNode, operand: Expression): Expression {
  switch (node.tokens[0]) {
    case '!':
      return not(node, operand);
    case '-':
      return binary(node, '-', constant(node, 0), operand);
    case '+':
      return binary(node, '-', operand, constant(node, 0));
    default:
      return derived(node, [operand]);
  }
}

function lowerCast(node: SyntaxNode, value: Expression): Expression {
  const { start, end } = node;
  const type = node.field('type')?.text.toLowerCase() ?? '';
  if (/^(array|object)$/.test(type)) {
    return value;
  }
  if (/^(string|binary)$/.test(type)) {
    return { kind: 'text', start, end, parts: [value] };
  }
  return type.startsWith('bool') ? not(node, not(node, value)) : call(node, name(node, 'intval'), [value]);
}

function lowerMatch(scope: Scope, node: SyntaxNode): Expression {
  const result = temporary(node, 'result');
  const subject = lowerExpression(scope, node.field('condition'));
  const cases = node
    .fields('body')
    .flatMap(codeIn)
    .map((arm): { tests: Expression[]; body: Statement[] } => ({
      tests: arm
        .fields('conditional_expressions')
        .flatMap(codeIn)
        .map((test) => lowerExpression(scope, test)),
      body: [
        evaluate(assign(arm, name(arm, result), lowerExpression(scope, arm.field('return_expression')))),
        { kind: 'break' },
      ],
    }));
  if (cases.every(({ tests }) => tests.length > 0)) {
    cases.push({ tests: [], body: [{ kind: 'throw' }] });
  }
  return block(
    node,
    [declare(node, result, constant(node, null)), { kind: 'switch', subject, cases }],
    name(node, result),
  );
}

/** Its path is given to a sink, and then the pages that it may mean are run on these variables. */
function lowerInclude(scope: Scope, node: SyntaxNode, path: SyntaxNode | undefined): Expression {
  const { start, end } = node;
  const given = lowerExpression(scope, path);
  const run: ExpressionOf<'call'> = {
    kind: 'call',
    start,
    end,
    callee: { kind: 'import', start, end, specifier: includedPath(path?.text ?? '') },
    args: [
      {
        value:
          scope.holder === undefined ? { kind: 'record', start, end, entries: [] } : name(node, scope.holder),
      },
    ],
    isInclude: true,
  };
  return given.kind === 'constant'
    ? run
    : block(node, [evaluate(call(node, name(node, 'include'), [given]))], run);
}
