import type { Expression, Statement } from '../ir/ir';
import type { FunctionModel, Signature } from './file-model';

/** Visits the expressions directly inside one, but not a function's, a class's or a block's. */
export function forEachPart(expression: Expression, visit: (part: Expression) => void): void {
  switch (expression.kind) {
    case 'member':
      visit(expression.object);
      break;
    case 'index':
      visit(expression.object);
      visit(expression.index);
      break;
    case 'element':
    case 'result':
    case 'slice':
      visit(expression.of);
      break;
    case 'call':
      visit(expression.callee);
      for (const { value } of expression.args) {
        visit(value);
      }
      break;
    case 'text':
      expression.parts.forEach(visit);
      break;
    case 'not':
    case 'typeof':
      visit(expression.operand);
      break;
    case 'binary':
      visit(expression.left);
      visit(expression.right);
      break;
    case 'conditional':
      [expression.test, expression.ifTrue, expression.ifFalse].forEach(visit);
      break;
    case 'assign':
      visit(expression.value);
      visit(expression.target);
      break;
    case 'list':
      for (const { value } of expression.items) {
        visit(value);
      }
      break;
    case 'record':
      for (const { key, value } of expression.entries) {
        if (key) {
          visit(key);
        }
        visit(value);
      }
      break;
    case 'cast':
      visit(expression.value);
      break;
    case 'derived':
    case 'opaque':
      expression.from.forEach(visit);
      break;
    default:
  }
}

/** `a` in `a.b[c].d()`. */
export function rootOf(expression: Expression): Expression {
  switch (expression.kind) {
    case 'member':
    case 'index':
      return rootOf(expression.object);
    case 'element':
      return rootOf(expression.of);
    case 'call':
      return rootOf(expression.callee);
    default:
      return expression;
  }
}

/** A name, a call or an annotation as it is written, without spaces. Anything else is left out. */
export function written(expression: Expression): string {
  switch (expression.kind) {
    case 'name':
      return expression.name;
    case 'self':
      return 'this';
    case 'import':
      return [expression.specifier, expression.member].filter(Boolean).join('.');
    case 'member':
      return `${written(expression.object)}.${expression.name}`;
    case 'call':
      return `${written(expression.callee)}()`;
    default:
      return '';
  }
}

function extentOf(body: readonly Statement[]): Signature['body'] {
  const [first, second] = body.filter((part) => part.kind !== 'declare' || part.value?.kind !== 'self');
  if (first && (second || first.kind !== 'return')) {
    return 'longer';
  }
  const result = first?.value;
  return !result || (result.kind === 'constant' && result.value === true) ? 'trivial' : 'one-return';
}

export function signatureOf({
  id,
  form,
  owner,
  within,
  captures,
  self,
  unused,
  words,
  callsValues,
  definition,
}: FunctionModel): Signature {
  const { name, role, returnType, body, keepsSelf } = definition;
  const parameters = definition.parameters.map(({ name: parameter, rest, type, variable = '' }) => ({
    name: parameter,
    rest,
    isUsed: !unused.includes(variable),
    type,
  }));
  const takesSelf = self !== undefined && !keepsSelf;
  return {
    id,
    form,
    owner,
    within,
    captures,
    name,
    role,
    returnType,
    parameters,
    takesSelf,
    words,
    mayRunInputs: callsValues,
    body: body ? extentOf(body) : 'none',
  };
}
