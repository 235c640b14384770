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
    case 'address':
      visit(expression.of);
      break;
    case 'slice':
      [expression.of, expression.from, expression.to, expression.step]
        .filter((part) => part !== undefined)
        .forEach(visit);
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
    case 'is':
    case 'copy':
      visit(expression.value);
      break;
    case 'derived':
    case 'opaque':
      expression.from.forEach(visit);
      break;
    default:
  }
}

/** Visits each statement at any depth, and the expressions directly in it. It enters no function or class. */
export function forEachStatement(
  statements: readonly Statement[],
  visitExpression: (expression: Expression) => void,
  visit?: (statement: Statement) => void,
): void {
  for (const statement of statements) {
    visit?.(statement);
    const { expressions, bodies } = partsOf(statement);
    for (const expression of expressions.filter((part) => part !== undefined)) {
      visitExpression(expression);
    }
    for (const body of bodies) {
      forEachStatement(body, visitExpression, visit);
    }
  }
}

export function partsOf(statement: Statement): {
  expressions: (Expression | undefined)[];
  bodies: Statement[][];
} {
  switch (statement.kind) {
    case 'expression':
      return { expressions: [statement.expression], bodies: [] };
    case 'if':
      return { expressions: [statement.test], bodies: [statement.ifTrue, statement.ifFalse] };
    case 'loop':
      return { expressions: [statement.test], bodies: [statement.body, statement.update ?? []] };
    case 'switch':
      return {
        expressions: [statement.subject, ...statement.cases.flatMap(({ tests }) => tests)],
        bodies: statement.cases.map(({ body }) => body),
      };
    case 'try':
      return {
        expressions: [],
        bodies: [statement.body, ...statement.handlers.map(({ body }) => body), statement.cleanup],
      };
    case 'block':
      return { expressions: [], bodies: [statement.body] };
    default:
      return { expressions: ['value' in statement ? statement.value : undefined], bodies: [] };
  }
}

const SAME_TEXT = /^(encode|getBytes|strip|trim|to_s)$/;

/** The last names of the variables and members that a value is, or is put together from. */
export function namesIn(expression: Expression): string[] {
  if (expression.kind === 'name' || expression.kind === 'member') {
    return [expression.name];
  }
  const { callee, args = [] } = expression.kind === 'call' ? expression : {};
  const method = callee?.kind === 'member' ? callee : undefined;
  if (method && SAME_TEXT.test(method.name)) {
    return namesIn(method.object);
  }
  if (expression.kind === 'call' && expression.mayRead) {
    return namesIn(expression.callee);
  }
  const key = expression.kind === 'index' ? expression.index : method?.name === 'get' && args[0]?.value;
  if (key && key.kind === 'constant') {
    return [String(key.value)];
  }
  const formats = [callee?.kind === 'member' ? callee.object : undefined, args[0]?.value].some(
    (part) => part?.kind === 'constant' && /%[sv]|\{/.test(String(part.value)),
  );
  const isJoined = expression.kind === 'binary' && /^[+%]$/.test(expression.operator);
  const names: string[] = [];
  if (formats || isJoined || /^(text|list|record|cast)$/.test(expression.kind)) {
    forEachPart(expression, (part) => names.push(...(part === callee ? [] : namesIn(part))));
  }
  return names;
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
  const { name, role, returnType, body, keepsSelf, decorators } = definition;
  const parameters = definition.parameters.map(
    ({ name: parameter, rest, alias, type, isReference, fallback, variable = '' }) => ({
      name: parameter,
      rest,
      alias,
      isReference,
      isOptional: fallback !== undefined,
      isUsed: !unused.includes(variable),
      type,
    }),
  );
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
    decorators,
    parameters,
    takesSelf,
    words,
    mayRunInputs: callsValues,
    body: body ? extentOf(body) : 'none',
  };
}
