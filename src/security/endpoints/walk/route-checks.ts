// What a filter asks about the route itself: the annotations of its handler, and whether its path matches a pattern.
import type { ContextRule } from '../../rules/endpoint-schema';
import { callValue } from '../evaluator/calls';
import { perhaps } from '../evaluator/conditions';
import { valuesAt } from '../evaluator/operands';
import { type Call, callWith, type Held, NOTHING, nameOf, textOf, unknown } from '../evaluator/values';
import { matchesAnt } from '../routing/ant-paths';
import { marksOfHandler } from '../routing/marks';
import { pathsIn } from '../routing/paths';
import type { Walk } from './walk';

export function markAskedFor(
  { machine, request, trail }: Walk,
  rule: Extract<ContextRule, { marked: unknown }>,
  call: Call,
): Held | undefined {
  const [literal] = valuesAt(call, rule.marked);
  const type = literal?.kind === 'object' ? literal.parent : undefined;
  if (!type || !request.route || request.handler) {
    return undefined;
  }
  trail.readsPath = true;
  const mark = marksOfHandler(machine, request.route.handler)[rule.of].find(
    ({ call: { name } }) => name === nameOf(type),
  );
  return mark ? unknown({ truth: true }) : NOTHING;
}

/** The result is true if the path has passed this test and those of the calls before it in a row. */
export function testPath(
  { request, trail }: Walk,
  rule: Extract<ContextRule, { tests: unknown }>,
  call: Call,
): Held | undefined {
  const { frame, at, receiver, names } = call;
  const { paths, except, subject, runs, passes } = rule.tests;
  const path = subject === undefined ? request.route?.localPath : textOf(valuesAt(call, subject)[0]);
  if (path === undefined) {
    return undefined;
  }
  trail.readsPath = true;
  const matches = (operand: string): boolean | undefined =>
    matchesAnt(pathsIn(valuesAt(call, operand).filter(({ kind }) => kind !== 'function')), path);
  const isExcepted = except !== undefined && matches(except);
  const truths = [
    subject === undefined && receiver?.kind === 'object' && receiver.made && !receiver.made.construct
      ? receiver.truth
      : true,
    paths === undefined || matches(paths),
    isExcepted === undefined ? undefined : !isExcepted,
  ];
  const truth = truths.includes(false) ? false : truths.every(Boolean) || undefined;
  trail.passes ||= Boolean(passes) && truth !== false;
  for (const callback of truth === false
    ? []
    : valuesAt(call, runs).filter(({ kind }) => kind === 'function')) {
    const run = (): Held => callValue(callback, callWith(frame, at, [], { isOpen: true }));
    if (truth) {
      run();
    } else {
      perhaps(frame, run);
    }
  }
  return unknown({ truth, made: call, names: names.map((name) => `${name}()`) });
}
