// Two of Laravel's calls whose arguments must be taken apart. rules/php/laravel.yml says what the added calls mean.

import { block, call, constant, declare, evaluate, member, name, temporary } from '../../../code/ir/build';
import type { Expression, ExpressionOf } from '../../../code/ir/ir';
import { written } from '../../../code/model/walk';

/** Rules of validation that let no attack through. */
const STRICT =
  /(?:^|\|)(?:integer|int|numeric|boolean|bool|uuid|ulid|ip|ipv[46]|date|alpha(?:_num|_dash)?|(?:in|digits|digits_between|date_format|exists|decimal):[^|]*|Rule\.(?:in|enum)\(\))(?:\||$)/;
const READERS = ['input', 'get', 'query', 'post'];

/** `$request->validate([…])` and `$this->validate($request, […])` return only if each field passes its rules. */
export function withValidation(made: ExpressionOf<'call'>): Expression | undefined {
  const { callee, args } = made;
  const position = args.findIndex(({ value }) => value.kind === 'record');
  const rules = args[position]?.value;
  const request = position === 0 && callee.kind === 'member' ? callee.object : args[0]?.value;
  if (rules?.kind !== 'record' || !request || !/^(\$\w+|request\(\))$/.test(written(request))) {
    return undefined;
  }
  const result = temporary(made, 'validated');
  const checked = rules.entries.flatMap(({ key, value }) => {
    if (key?.kind !== 'constant' || !STRICT.test(rulesIn(value))) {
      return [];
    }
    const field = String(key.value);
    const given = (): Expression => structuredClone(request);
    return [
      member(made, name(made, result), field),
      member(made, given(), field),
      ...READERS.map((reader) => call(made, member(made, given(), reader), [constant(made, field)])),
    ];
  });
  return checked.length === 0
    ? undefined
    : block(
        made,
        [declare(made, result, made), evaluate(call(made, name(made, '%validated'), checked))],
        name(made, result),
      );
}

function rulesIn(value: Expression): string {
  return value.kind === 'list'
    ? value.items.map((item) => rulesIn(item.value)).join('|')
    : value.kind === 'constant'
      ? String(value.value)
      : written(value);
}

/** `view('a')->with('b', $c)` is `view('a', ['b' => $c])`, after the view with what it already had. */
export function withVariables({
  callee,
  args: [first, second],
  start,
  end,
}: ExpressionOf<'call'>): Expression | undefined {
  const view = callee.kind === 'member' ? viewIn(callee.object) : undefined;
  const title = view?.args[0]?.value;
  if (callee.kind !== 'member' || !view || title?.kind !== 'constant' || !first) {
    return undefined;
  }
  const at = { start, end };
  const variables: Expression = second
    ? { kind: 'record', start, end, entries: [{ key: first.value, value: second.value }] }
    : first.value;
  return block(
    at,
    [evaluate(callee.object)],
    call(at, structuredClone(view.callee), [{ ...title }, variables]),
  );
}

function viewIn(expression: Expression): ExpressionOf<'call'> | undefined {
  const last = expression.kind === 'block' ? expression.result : expression;
  return last.kind === 'call' && /^(view|View\.make)$/.test(written(last.callee)) ? last : undefined;
}
