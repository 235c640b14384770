// Functions, closures and classes.

import { assign, declare, evaluate, generatorBody, member, name, temporary } from '../../../code/ir/build';
import type {
  ClassDefinition,
  Expression,
  FieldDefinition,
  FunctionDefinition,
  Parameter,
  Statement,
} from '../../../code/ir/ir';
import type { SyntaxNode } from '../../../code/ir/syntax-node';
import { byValue } from './assignments';
import { lowerArguments, lowerClassName } from './calls';
import { docAnnotations } from './doc-annotations';
import { codeIn, lowerExpression } from './expressions';
import type { FileScope } from './file-scope';
import { middlewareMark, middlewareOf } from './laravel-routes';
import { type Owner, Scope } from './scope';
import { ALL_ARGUMENTS } from './standard-calls';
import { lowerStatements } from './statements';

/** What reaches a function's variables other than by their names. */
const OPENS_VARIABLES =
  /(?<![\w$>:'"@-])(?:(?:include|require)(?:_once)?\b\s*[('"$A-Z_a-z\\]|(?:extract|get_defined_vars)\s*\()|\$\$\w|\$\{\s*['"$]/;
const SAYS_NOTHING = /^(mixed|array|iterable|callable|object|null|false|true|void|never)$/i;

export function declareFunction(file: FileScope, node: SyntaxNode): void {
  const { start, end } = node;
  const title = node.field('name');
  if (title) {
    file.declareOwn('function', title, {
      kind: 'function',
      start,
      end,
      definition: lowerFunction(file, node, {}),
    });
  }
}

export function declareClass(file: FileScope, node: SyntaxNode): void {
  const title = node.field('name');
  if (title) {
    file.declareOwn('class', title, lowerClass(file, node));
  }
}

export function lowerClosure(outer: Scope, node: SyntaxNode): Expression {
  const own = new Set(parametersOf(node).map(variableOf));
  const used = new Set(node.child('anonymous_function_use_clause')?.text.match(/\$\w+/g));
  const shares = (variable: string): boolean =>
    node.type === 'arrow_function' ? !own.has(variable) : used.has(variable);
  const definition = lowerFunction(outer.file, node, { owner: outer.owner, outer: { scope: outer, shares } });
  return {
    kind: 'function',
    start: node.start,
    end: node.end,
    definition: { ...definition, keepsSelf: true },
  };
}

function parametersOf(node: SyntaxNode): SyntaxNode[] {
  return node.fields('parameters').flatMap(codeIn);
}

function variableOf(parameter: SyntaxNode): string {
  return (parameter.field('name')?.text ?? '').replace(/^&\s*/, '');
}

function lowerFunction(
  file: FileScope,
  node: SyntaxNode,
  around: Pick<ConstructorParameters<typeof Scope>[1], 'owner' | 'outer'>,
): FunctionDefinition {
  const title = node.field('name');
  const inside = node.field('body');
  const code = inside?.text ?? '';
  const isBlock = inside?.type === 'compound_statement';
  const holder =
    isBlock && OPENS_VARIABLES.test(code) && opensVariables(inside)
      ? temporary(node, 'variables')
      : undefined;
  const scope = new Scope(file, { ...around, holder, start: node.start });
  const written = parametersOf(node);
  const parameters = written.map((parameter) => lowerParameter(scope, parameter));
  const { start, end } = title ?? { start: node.start, end: node.start };
  const opening = [
    ...(holder === undefined ? [] : [declare(node, holder, { kind: 'record', start, end, entries: [] })]),
    ...written.flatMap((parameter) => takeIn(scope, parameter, code)),
  ];
  if (code.includes('func_get_arg')) {
    parameters.push(
      ...(parameters.at(-1)?.rest ? [] : [{ start, end, name: '%more', rest: 'positional' } as const]),
    );
    const items = parameters.map((one) => ({ value: name(one, one.name), spread: one.rest && true }));
    opening.push(declare(node, ALL_ARGUMENTS, { kind: 'list', start, end, items }));
  }
  const own: Statement[] | undefined =
    inside &&
    (isBlock
      ? lowerStatements(scope, [inside])
      : [{ kind: 'return', value: lowerExpression(scope, inside) }]);
  const body = own && [...opening, ...own];
  return {
    start,
    end,
    name: title?.text ?? '',
    parameters,
    body: body && scope.yields ? generatorBody(node, body, false) : body,
    locals: [...scope.locals].filter((local) => !parameters.some((parameter) => parameter.name === local)),
    annotations: lowerAttributes(scope, node),
    returnType: scope.yields ? undefined : lowerType(scope, node.field('return_type')),
  };
}

function opensVariables(node: SyntaxNode): boolean {
  const callee = node.type === 'function_call_expression' ? node.field('function')?.text : undefined;
  return (
    /^(include|require|dynamic_variable)/.test(node.type) ||
    /^\\?(extract|get_defined_vars)$/.test(callee ?? '') ||
    (node.type !== 'anonymous_function' && node.children.some(opensVariables))
  );
}

function lowerParameter(scope: Scope, node: SyntaxNode): Parameter {
  const variable = variableOf(node);
  const { start, end } = node.field('name') ?? node;
  const isRest = node.type === 'variadic_parameter';
  const fallback = node.field('default_value');
  return {
    start,
    end,
    name: variable,
    alias: variable.slice(1),
    type: isRest ? undefined : lowerType(scope, node.field('type')),
    fallback: fallback && lowerExpression(scope, fallback),
    rest: isRest ? 'positional' : undefined,
    isReference: isReference(node) || undefined,
    annotations: lowerAttributes(scope, node),
  };
}

/** What a function does with a parameter before its own code runs. */
function takeIn(scope: Scope, node: SyntaxNode, code: string): Statement[] {
  const variable = variableOf(node);
  const { start, end } = node;
  const steps: Expression[] = [];
  if (node.type === 'property_promotion_parameter') {
    steps.push(
      assign(node, member(node, { kind: 'self', start, end }, variable.slice(1)), name(node, variable)),
    );
  }
  if (isReference(node)) {
    scope.refer(variable, (at) => name(at, variable));
  } else if (new RegExp(`\\${variable}\\[[^;=]{0,80}\\]\\s*\\.?=[^=>]`).test(code)) {
    steps.push(
      scope.write(node, variable, byValue({ type: 'variable_name', start, end }, name(node, variable))),
    );
  } else if (scope.holder !== undefined) {
    steps.push(scope.write(node, variable, name(node, variable)));
  }
  return /^\$\w+$/.test(variable) ? steps.map(evaluate) : [];
}

function isReference(parameter: SyntaxNode): boolean {
  return parameter.child('reference_modifier') !== undefined || parameter.field('name')?.type === 'by_ref';
}

/** Of several types, the one that says most about what it may hold. */
export function lowerType(scope: Scope, node: SyntaxNode | undefined): Expression | undefined {
  const leaves = (type: SyntaxNode): SyntaxNode[] =>
    type.type === 'named_type'
      ? codeIn(type)
      : type.type === 'primitive_type'
        ? [type]
        : codeIn(type).flatMap(leaves);
  const all = (node ? leaves(node) : []).filter(({ text }) => !/^(null|false|true)$/i.test(text));
  const own = all.find(({ type, text }) => type !== 'primitive_type' && !SAYS_NOTHING.test(text));
  if (own) {
    return all.every(({ type }) => type !== 'primitive_type') ? lowerClassName(scope, own) : undefined;
  }
  const plain = all.find(({ text }) => text === 'string') ?? all[0];
  return plain && !all.some(({ text }) => SAYS_NOTHING.test(text))
    ? name(plain, plain.text.toLowerCase())
    : undefined;
}

function lowerAttributes(scope: Scope, node: SyntaxNode): Expression[] | undefined {
  const attributes = node.fields('attributes').flatMap(codeIn).flatMap(codeIn);
  const lowered = attributes.map((attribute): Expression => {
    const { start, end } = attribute;
    const callee = lowerClassName(scope, codeIn(attribute)[0]);
    return { kind: 'call', start, end, callee, args: lowerArguments(scope, attribute.field('parameters')) };
  });
  const all = [...docAnnotations(scope.file, node), ...lowered];
  return all.length > 0 ? all : undefined;
}

export function lowerClass(file: FileScope, node: SyntaxNode): Expression {
  const members = node.fields('body').flatMap(codeIn);
  const ofType = (type: string): SyntaxNode[] => members.filter((one) => one.type === type);
  const namesIn = (clauses: readonly (SyntaxNode | undefined)[]): SyntaxNode[] =>
    clauses.flatMap((clause) => (clause ? codeIn(clause) : [])).filter(({ type }) => type.endsWith('name'));
  const parents = namesIn([node.child('base_clause')]);
  const title = node.field('name')?.text;
  const owner: Owner = {
    name: title,
    parent: parents[0]?.text,
    instanceMethods: new Set(
      ofType('method_declaration')
        .filter((one) => !one.child('static_modifier'))
        .map((one) => one.field('name')?.text ?? ''),
    ),
  };
  const scope = new Scope(file, { owner });
  // A trait's methods come before the parent's.
  const bases = [
    ...namesIn(ofType('use_declaration')),
    ...parents,
    ...namesIn([node.child('class_interface_clause')]),
  ];
  const methods = ofType('method_declaration').map((method) => lowerMethod(file, method, owner));
  for (const [position, { value, holdsFor }] of middlewareOf(ofType('method_declaration')).entries()) {
    // A closure becomes a method, so that it has the controller as its `$this`.
    const own = value.type.endsWith('_function') ? `middleware ${position + 1}` : undefined;
    for (const method of methods.filter((one) => one.isPublic && !one.role && holdsFor(one.name))) {
      const attached =
        own === undefined ? lowerExpression(scope, value) : member(value, name(value, title ?? ''), own);
      method.annotations = [...(method.annotations ?? []), middlewareMark(method, attached)];
    }
    methods.push(...(own === undefined ? [] : [{ ...lowerFunction(file, value, { owner }), name: own }]));
  }
  const definition: ClassDefinition = {
    name: title ?? '',
    bases: bases.map((base) => lowerClassName(scope, base)),
    methods: [
      ...methods,
      ...ofType('property_declaration').flatMap((property) => lowerHooks(file, property, owner)),
    ],
    fields: members.flatMap((one) => lowerFields(scope, one)),
    isEnum: node.type === 'enum_declaration' || undefined,
    annotations: lowerAttributes(scope, node),
  };
  return { kind: 'class', start: node.start, end: node.end, definition };
}

function lowerMethod(file: FileScope, node: SyntaxNode, owner: Owner): FunctionDefinition {
  const definition = lowerFunction(file, node, { owner });
  const isConstructor = definition.name.toLowerCase() === '__construct';
  definition.role = isConstructor ? 'constructor' : node.child('static_modifier') ? 'static' : undefined;
  definition.isPublic = !/^pr/i.test(node.child('visibility_modifier')?.text ?? '');
  return definition;
}

/** A hook that uses its own property would call itself here, so such a property is left as a plain one. */
function lowerHooks(file: FileScope, node: SyntaxNode, owner: Owner): FunctionDefinition[] {
  const title = node.child('property_element')?.field('name')?.text.slice(1) ?? '';
  const hooks = node.child('property_hook_list');
  return (hooks && !hooks.text.includes(`$this->${title}`) ? codeIn(hooks) : []).flatMap((hook) => {
    const role = hook.child('name')?.text === 'get' ? 'getter' : 'setter';
    const isWhole = hook.field('body') && (role === 'getter' || hook.field('parameters'));
    return isWhole ? { ...lowerFunction(file, hook, { owner }), name: title, role } : [];
  });
}

function lowerFields(scope: Scope, node: SyntaxNode): FieldDefinition[] {
  const field = (
    title: SyntaxNode,
    value: SyntaxNode | undefined,
    parts: Partial<FieldDefinition>,
  ): FieldDefinition => ({
    start: title.start,
    end: title.end,
    name: title.text.replace(/^[&\s$]+/, ''),
    value: value && lowerExpression(scope, value),
    ...parts,
  });
  switch (node.type) {
    case 'property_declaration':
      return codeIn(node).flatMap((element) =>
        element.type === 'property_element'
          ? element.fields('name').map((title) =>
              field(title, element.field('default_value'), {
                type: lowerType(scope, node.field('type')),
                isStatic: node.child('static_modifier') !== undefined,
                annotations: lowerAttributes(scope, node),
              }),
            )
          : [],
      );
    case 'const_declaration':
      return node.children
        .filter(({ type }) => type === 'const_element')
        .map(codeIn)
        .flatMap(([title, value]) => (title ? field(title, value, { isStatic: true }) : []));
    case 'enum_case':
      return node.fields('name').map((title) => field(title, undefined, { isStatic: true }));
    case 'method_declaration':
      return parametersOf(node)
        .filter(({ type }) => type === 'property_promotion_parameter')
        .flatMap((one) =>
          one
            .fields('name')
            .map((title) => field(title, undefined, { type: lowerType(scope, one.field('type')) })),
        );
    default:
      return [];
  }
}
