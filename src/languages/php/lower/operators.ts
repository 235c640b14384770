import { binary, call, constant, name, not, opaque } from '../../../code/ir/build';
import type { BinaryOperator, Expression, Span } from '../../../code/ir/ir';
import { written } from '../../../code/model/walk';

const OPERATORS: Partial<Record<string, BinaryOperator>> = {
  '-': '-',
  '*': '*',
  '/': '/',
  '%': '%',
  '&': '&',
  '|': '|',
  '^': '^',
  '<<': '<<',
  '>>': '>>',
  '<': '<',
  '<=': '<=',
  '>=': '>=',
  '&&': 'and',
  and: 'and',
  '||': 'or',
  or: 'or',
  '??': '??',
};

const FINDS = /^(?:mb_)?stri?pos$/;
const COMPARES = /^str(?:case)?cmp$/;

export function operate(at: Span, token: string, left: Expression, right: Expression): Expression {
  const { start, end } = at;
  switch (token) {
    case '+':
      // It never joins text. Of two arrays, the first keeps its keys.
      return [left, right].some(({ kind }) => kind === 'record' || kind === 'list')
        ? { kind: 'record', start, end, entries: [{ value: right }, { value: left }] }
        : binary(at, '-', left, binary(at, '-', constant(at, 0), right));
    case '==':
    case '===':
      return equals(at, left, right, token === '==');
    case '!=':
    case '<>':
    case '!==':
      return not(at, equals(at, left, right, token !== '!=='));
    case '>':
      return calleeOf(left) === 'preg_match' ? left : binary(at, '>', left, right);
    case '|>':
      return call(at, right, [left]);
    default: {
      const operator = OPERATORS[token];
      return operator ? binary(at, operator, left, right) : opaque(at, [left, right]);
    }
  }
}

/** PHP's functions answer with numbers where other languages' say yes or no. */
function equals(at: Span, a: Expression, b: Expression, isLoose: boolean): Expression {
  const [subject, other] = a.kind === 'constant' ? [b, a] : [a, b];
  const value = other.kind === 'constant' ? other.value : undefined;
  const callee = calleeOf(subject);
  const [first = subject, second = other, third] =
    subject.kind === 'call' ? subject.args.map((one) => one.value) : [];
  if (callee === 'preg_match' && (value === 0 || value === 1)) {
    return value === 1 ? subject : not(at, subject);
  }
  if (value === 0 && ((FINDS.test(callee) && !isLoose) || callee === 'strncmp')) {
    return startsWith(at, first, second);
  }
  if (value === 0 && COMPARES.test(callee)) {
    return binary(at, '==', first, second);
  }
  if (/^(mb_)?substr$/.test(callee) && second.kind === 'constant' && second.value === 0 && third) {
    return startsWith(at, first, other);
  }
  if (isLoose && (value === null || value === false || value === true)) {
    return value ? not(at, not(at, subject)) : not(at, subject);
  }
  return binary(at, '==', a, b);
}

function startsWith(at: Span, text: Expression, prefix: Expression): Expression {
  return call(at, name(at, 'str_starts_with'), [text, prefix]);
}

function calleeOf(expression: Expression): string {
  return expression.kind === 'call' ? written(expression.callee) : '';
}
