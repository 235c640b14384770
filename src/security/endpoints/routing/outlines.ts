// Which of a file's functions may declare routes, by the names of what they call.
import type { Expression, Statement } from '../../../code/ir/ir';
import type { FileModel, FunctionModel } from '../../../code/model/file-model';
import { forEachPart, forEachStatement } from '../../../code/model/walk';
import { lastStepsOf } from '../../rules/patterns';
import type { EndpointBook } from '../book';
import { lastName } from '../evaluator/expressions';
import { type Named, namedIn } from './named-routes';

export interface Outline {
  /** With the functions around them, outermost first. `makes` is true where a router may be made. */
  functions: { id: string; name: string; makes: boolean }[];
  topLevelMakes: boolean;
  classes: string[];
  named: Named[];
}

export function outlineOf(file: FileModel, book: EndpointBook): Outline {
  const { functions, classes } = file;
  const makers = book.steps.get('routers');
  const makes = ({ callees }: FunctionModel): boolean => [...callees].some((name) => makers?.has(name));
  const serves = ({ callees }: FunctionModel): boolean =>
    book.services.some(({ rule }) => [...callees].some((name) => rule.name?.test(name)));
  const all = [...functions.values()];
  const routing = all.filter(
    (code) =>
      code.form === 'function' &&
      !isHandler(code, book) &&
      (makes(code) || declares(code, book) || serves(code)),
  );
  const isAround = (outer: FunctionModel, inner: FunctionModel): boolean =>
    inner === outer || inner.id.startsWith(`${outer.id}/`);
  const wanted = new Set(
    routing.flatMap(({ id }) =>
      [...id.matchAll(/\/|$/g)].flatMap(({ index }) => functions.get(id.slice(0, index)) ?? []),
    ),
  );
  const making = routing.filter(makes);
  return {
    functions: [...wanted]
      .filter(({ form }) => form === 'function')
      .map((code) => ({
        id: code.id,
        name: code.definition.name,
        makes: making.some((inner) => isAround(code, inner)),
      })),
    topLevelMakes: all.some((code) => code.form === 'top-level' && makes(code)),
    classes: [...classes.keys()],
    named: namedIn(file, book),
  };
}

/** A controller's method serves a route, and so declares none. */
function isHandler(
  { owner, definition: { annotations = [], name } }: FunctionModel,
  { frameworks }: EndpointBook,
): boolean {
  const marks = annotations.map((mark) => lastName(mark.kind === 'call' ? mark.callee : mark));
  return (owner === undefined ? [] : frameworks)
    .flatMap(({ controllers }) => controllers.flatMap(({ annotation, routes }) => (annotation ? routes : [])))
    .some((route) =>
      route.annotation
        ? marks.length > 0 && lastStepsOf(route.annotation).some((step) => marks.includes(step))
        : route.name?.test(name),
    );
}

/** A call such as `get` is common, so it must have a route's arguments. */
function declares({ callees, definition }: FunctionModel, { routing, steps }: EndpointBook): boolean {
  const own = new Set(definition.annotations);
  let isFound = false;
  const visit = (expression: Expression): void => {
    if (expression.kind === 'block') {
      visitAll(expression.body);
      visit(expression.result);
    } else if (expression.kind === 'call' && !own.has(expression)) {
      const name = lastName(expression.callee) ?? '';
      const [first, second] = expression.args.map(({ value }) => value);
      const isRouteLike =
        second !== undefined ||
        (first?.kind === 'constant' ? /^\/|^$/.test(String(first.value)) : first?.kind !== 'name');
      isFound ||=
        routing.has(name) &&
        !steps.get('dependencies')?.has(name) &&
        (!steps.get('wrappers')?.has(name) || steps.get('routes')?.has(name) === true) &&
        (!steps.get('routes')?.has(name) || isRouteLike);
    }
    forEachPart(expression, visit);
  };
  const visitAll = (statements: readonly Statement[]): void => forEachStatement(statements, visit);
  visitAll([...callees].some((name) => routing.has(name)) ? (definition.body ?? []) : []);
  return isFound;
}

/** The functions of a file that call one of this name. */
export function callersIn({ functions }: FileModel, name: string): string[] {
  return [...functions.values()]
    .filter(({ form, callees }) => /^(function|top-level)$/.test(form) && callees.has(name))
    .map(({ id }) => id);
}
