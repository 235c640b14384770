// What Laravel declares in short, written out as the plain routes and middleware that it stands for.
// rules/php/laravel-routing.yml says what those mean.

import {
  block,
  call,
  conditional,
  constant,
  evaluate,
  member,
  name,
  not,
  opaque,
} from '../../../code/ir/build';
import type { Expression, ExpressionOf, Span } from '../../../code/ir/ir';
import type { SyntaxNode } from '../../../code/ir/syntax-node';
import { written } from '../../../code/model/walk';
import { forEachNode } from '../../template-engines/page';
import { includedPath, namesRouteFile } from '../include-paths';
import { codeIn, lowerExpression } from './expressions';
import type { Scope } from './scope';

const FACADE = 'Illuminate\\Support\\Facades\\Route';
const VERB = /^(get|post|put|patch|delete|options|any|match)$/;
/** With its methods, and whether it is about one record. Those with an ending show a form, which an API has not. */
const ACTIONS: [action: string, methods: string[], isOne: boolean, ending?: string][] = [
  ['index', ['get'], false],
  ['create', ['get'], false, '/create'],
  ['store', ['post'], false],
  ['show', ['get'], true],
  ['edit', ['get'], true, '/edit'],
  ['update', ['put', 'patch'], true],
  ['destroy', ['delete'], true],
];
const LIMIT = /(?:->|['"]|\b)(only|except)(?:\(|['"]\s*=>|:)\s*(\[[^\]]*\]|[^)]*)/;

type Call = ExpressionOf<'call'>;

/** Undefined if the call stays as it is, though its arguments may have changed. */
export function routingCall(
  scope: Scope,
  node: SyntaxNode,
  title: string,
  made: Call,
): Expression | undefined {
  const nodes = node
    .fields('arguments')
    .flatMap(codeIn)
    .map((argument) => codeIn(argument).at(-1));
  for (const [position, given] of nodes.entries()) {
    const argument = made.args[position];
    if (argument && given && namesRouteFile(title, given.text)) {
      argument.value = {
        kind: 'import',
        start: given.start,
        end: given.end,
        specifier: includedPath(given.text),
      };
    }
  }
  if (title === 'loadRoutesFrom' && made.args[0]?.value.kind === 'import') {
    return route(scope, made, 'group', [made.args[0].value]);
  }
  if (title === 'withRouting') {
    return withRouting(scope, made);
  }
  if (/^abort_(if|unless)$/.test(title) && made.args[0]) {
    const [test, ...others] = made.args.map(({ value }) => value);
    const aborting = call(made, name(made, 'abort'), others);
    return test && conditional(made, title === 'abort_if' ? test : not(made, test), aborting, opaque(made));
  }
  const owner = made.callee.kind === 'member' ? made.callee.object : undefined;
  if (owner && title === 'denies') {
    return not(made, { ...made, callee: member(made.callee, owner, 'allows') });
  }
  // The user's class may answer this itself, from tables that are not read.
  if (owner && /^(can|canAny|cannot|cant)$/.test(title) && /user(\(\))?$/i.test(written(owner))) {
    const asking = block(made, [evaluate(owner)], { ...made, callee: name(made.callee, '%can') });
    return title.endsWith('t') ? not(made, asking) : asking;
  }
  if (/^\\?Route::/.test(scope.file.source.text.slice(node.start, node.start + 8))) {
    writeOut(scope, node, title, made, nodes.at(-1));
  }
  return undefined;
}

function writeOut(
  scope: Scope,
  node: SyntaxNode,
  title: string,
  made: Call,
  last: SyntaxNode | undefined,
): void {
  const { file } = scope;
  const handler = made.args.at(-1);
  if (title === 'controller') {
    file.controller = last;
  } else if (/^(apiR|r)esource$/.test(title)) {
    made.args.push({ value: closure(made, resourceRoutes(scope, node, title, made)) });
  } else if (title === 'view') {
    const given = made.args.splice(1).map(({ value }) => value);
    made.args.push({ value: closure(made, [call(made, name(made, 'view'), given)]) });
  } else if (handler && VERB.test(title)) {
    const { value } = handler;
    const path = made.args.at(-2)?.value;
    if (path?.kind === 'constant') {
      path.value = String(path.value).replace(/(?<=.)\/$/, '');
    }
    if (value.kind === 'function') {
      // It has no other name that rules could know it by.
      value.definition.name = `Route::${title}`;
    } else if (last?.text.endsWith('::class')) {
      handler.value = member(value, value, '__invoke');
    } else if (value.kind === 'constant' && file.controller) {
      handler.value = member(value, lowerExpression(scope, file.controller), String(value.value));
    }
  }
}

function closure({ start, end }: Span, calls: readonly Expression[]): Expression {
  return {
    kind: 'function',
    start,
    end,
    definition: { start, end: start, name: '', parameters: [], body: calls.map(evaluate), keepsSelf: true },
  };
}

function route(scope: Scope, at: Span, method: string, args: Expression[]): Expression {
  return call(at, member(at, scope.file.imported(at, FACADE), method), args);
}

function resourceRoutes(scope: Scope, node: SyntaxNode, title: string, made: Call): Expression[] {
  const [named, controller] = made.args.map(({ value }) => value);
  if (named?.kind !== 'constant' || !controller) {
    return [];
  }
  const owner = (): Expression =>
    controller.kind === 'constant'
      ? scope.file.controllerNamed(controller, String(controller.value))
      : structuredClone(controller);
  const steps = String(named.value).split('.');
  const whole = steps
    .map((step) => `${step}/{${singular(step.replace(/.*\//, '')).replaceAll('-', '_')}}`)
    .join('/');
  // The calls that limit it come later in the chain.
  const [statement = ''] = scope.file.source.text.slice(controller.end, node.end + 600).split(';');
  const isWanted = limitIn(statement);
  return ACTIONS.filter(
    ([action, , , ending]) => isWanted(action) && !(ending && title === 'apiResource'),
  ).flatMap(([action, methods, isOne, ending = '']) =>
    methods.map((method) => {
      const path = (isOne ? whole : whole.slice(0, whole.lastIndexOf('/'))) + ending;
      return route(scope, named, method, [constant(named, path), member(named, owner(), action)]);
    }),
  );
}

function singular(word: string): string {
  return word
    .replace(/ies$/, 'y')
    .replace(/(ss|x|ch|sh|tus)es$/, '$1')
    .replace(/(?<![su])s$/, '');
}

/** Which methods an `only` or an `except` in this code leaves. */
function limitIn(code: string): (method: string) => boolean {
  const [, word, listed = ''] = LIMIT.exec(code) ?? [];
  const methods: string[] = listed.match(/\w+/g) ?? [];
  return (method) => word === undefined || methods.includes(method) === (word === 'only');
}

function withRouting(scope: Scope, made: Call): Expression {
  const given = (keyword: string): Expression | undefined =>
    made.args.find((one) => one.name === keyword)?.value;
  const groups = ['web', 'api'].flatMap((kind) => {
    const file = given(kind);
    const prefix = kind === 'api' ? (given('apiPrefix') ?? constant(made, 'api')) : constant(made, '');
    const grouped = call(
      made,
      member(made, route(scope, made, 'middleware', [constant(made, kind)]), 'prefix'),
      [prefix],
    );
    return file ? evaluate(call(file, member(file, grouped, 'group'), [file])) : [];
  });
  return block(made, groups, {
    ...made,
    args: made.args.filter((one) => !/^(web|api|apiPrefix)$/.test(one.name ?? '')),
  });
}

/** What a controller attaches to its methods in its constructor, or lists in its static `middleware`. */
export interface OwnMiddleware {
  value: SyntaxNode;
  holdsFor: (method: string) => boolean;
}

export function middlewareOf(methods: readonly SyntaxNode[]): OwnMiddleware[] {
  const statementsOf = (title: string): SyntaxNode[] =>
    methods
      .filter((method) => method.field('name')?.text === title)
      .flatMap((method) => method.fields('body').flatMap(codeIn));
  const attached = statementsOf('__construct')
    .filter(({ text }) => text.startsWith('$this->middleware('))
    .flatMap(codeIn);
  const listed = statementsOf('middleware')
    .filter(({ type }) => type === 'return_statement')
    .flatMap(codeIn)
    .flatMap(codeIn)
    .flatMap(codeIn);
  return [...attached, ...listed].map((whole) => {
    let inner = whole;
    for (
      let before = inner.field('object');
      before && before.text !== '$this';
      before = inner.field('object')
    ) {
      inner = before;
    }
    const [value = inner] = (inner.child('arguments')?.children.slice(0, 1) ?? []).flatMap(codeIn);
    return { value, holdsFor: limitIn(whole.text.slice(value.end - whole.start)) };
  });
}

/** It stands at the method's name, so that the method's lines stay its own. */
export function middlewareMark({ start, end }: Span, value: Expression): Expression {
  forEachNode(value, (node) => Object.assign(node, { start, end }));
  return call({ start, end }, name({ start, end }, '%middleware'), [value]);
}
