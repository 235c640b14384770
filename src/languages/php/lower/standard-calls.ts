// Functions that rules cannot describe: they read or assign variables, print, or are constructs of the language.

import {
  binary,
  block,
  call,
  constant,
  declare,
  derived,
  evaluate,
  index,
  name,
  not,
  opaque,
  temporary,
} from '../../../code/ir/build';
import type { Expression, Span } from '../../../code/ir/ir';
import type { SyntaxNode } from '../../../code/ir/syntax-node';
import { assignTo } from './assignments';
import { callableOf } from './callables';
import { codeIn, lowerExpression } from './expressions';
import type { Scope } from './scope';
import { literalOf, patternOf } from './texts';

/** What lets a pattern's groups hold the characters of an attack. */
const OPEN_PATTERN = /(?<!\\)\.|\[\^|\\[SWDp]|\[:|\[[^\]]*['"<;|&/]/;
const MAX_REPLACEMENTS = 24;

interface Use {
  scope: Scope;
  at: SyntaxNode;
  title: string;
  nodes: readonly SyntaxNode[];
  /** Lowers the argument at a position, anew each time. */
  arg: (position: number) => Expression;
  /** The call as it is written, or with other arguments or another name. */
  plain: (args?: Expression[], title?: string) => Expression;
}

const CALLS: [callee: RegExp, lower: (use: Use) => Expression | undefined][] = [
  [/^isset$/, isSet],
  [/^empty$/, ({ at, arg }) => not(at, arg(0))],
  [/^is_null$/, ({ at, arg }) => binary(at, '==', arg(0), constant(at, null))],
  [
    /^is_string$/,
    ({ at, arg }) =>
      binary(
        at,
        '==',
        { kind: 'typeof', start: at.start, end: at.end, operand: arg(0) },
        constant(at, 'string'),
      ),
  ],
  [/^(array_)?key_exists$/, ({ at, arg }) => binary(at, '!=', index(at, arg(1), arg(0)), constant(at, null))],
  [/^(in_array|array_search)$/, ({ at, arg }) => binary(at, 'in', arg(0), arg(1))],
  [/^(exit|die)$/, ({ scope, at, nodes, arg }) => exit(scope, at, nodes.length > 0 ? [arg(0)] : [])],
  [
    /^v?printf$/,
    ({ scope, at, title, plain }) => scope.output.print(at, [plain(undefined, title.replace('p', 'sp'))]),
  ],
  [/^(print_r|var_export|var_dump)$/, dump],
  [/^header$/, header],
  [/^define$/, define],
  [/^compact$/, compact],
  [/^extract$/, extract],
  [
    /^get_defined_vars$/,
    ({ scope, at }) => (scope.holder === undefined ? undefined : name(at, scope.holder)),
  ],
  [/^func_get_args$/, ({ at }) => name(at, ALL_ARGUMENTS)],
  [/^func_get_arg$/, ({ at, arg }) => index(at, name(at, ALL_ARGUMENTS), arg(0))],
  [/^(call_user_func|forward_static_call)(_array)?$/, callThrough],
  [/^preg_match(_all)?$/, match],
  [/^(mb_)?parse_str$/, (use) => filling(use, 1, use.plain([use.arg(0)], 'urldecode'))],
  [
    /^settype$/,
    (use) =>
      /^(int|float|double|bool)/.test(literalOf(use.nodes[1]) ?? '')
        ? filling(use, 0, use.plain([use.arg(0)], 'intval'))
        : undefined,
  ],
  [/^str_i?replace$/, replaceEach],
  [/^array_(merge|replace)(_recursive)?$|^wp_parse_args$/, merge],
];

/** The variable that a function has if it asks for all its arguments. */
export const ALL_ARGUMENTS = '%arguments';

/** Undefined for any other function. */
export function standardCall(
  scope: Scope,
  at: SyntaxNode,
  title: string,
  nodes: readonly SyntaxNode[],
): Expression | undefined {
  const lower = CALLS.find(([callee]) => callee.test(title))?.[1];
  const given = at.field('arguments');
  const isPlain =
    given &&
    codeIn(given).every(
      (one) => one.type === 'argument' && !one.field('name') && !one.child('variadic_unpacking'),
    );
  if (!lower || !isPlain) {
    return undefined;
  }
  const arg = (position: number): Expression =>
    nodes[position] ? lowerExpression(scope, nodes[position]) : opaque(at);
  const plain: Use['plain'] = (args = nodes.map((_, position) => arg(position)), callee = title) =>
    call(at, name(at, callee), args);
  return lower({ scope, at, title, nodes, arg, plain });
}

export function exit(scope: Scope, at: Span, given: readonly Expression[]): Expression {
  const printing = given.length > 0 ? [evaluate(scope.output.print(at, given))] : [];
  const said = given.filter(({ kind }) => kind === 'constant').map((text) => ({ ...text }));
  return block(at, printing, call(at, name(at, 'exit'), said));
}

function isSet({ at, nodes, arg }: Use): Expression {
  const [first = opaque(at), ...others] = nodes.map((node, position) =>
    binary(node, '!=', arg(position), constant(node, null)),
  );
  return others.reduce((all, next) => binary(at, 'and', all, next), first);
}

function dump({ scope, at, title, nodes, arg, plain }: Use): Expression {
  return nodes.length > 1 && title !== 'var_dump'
    ? plain()
    : scope.output.print(at, [
        derived(
          at,
          nodes.map((_, position) => arg(position)),
        ),
      ]);
}

function header({ nodes, plain, arg }: Use): Expression {
  const given = arg(0);
  const [first, ...others] = given.kind === 'text' ? given.parts : [given];
  const [, address] =
    (first?.kind === 'constant' &&
      /^\s*(?:location:|refresh:[^=]*=)\s*([\s\S]*)/i.exec(String(first.value))) ||
    [];
  if (!first || address === undefined) {
    return plain([given, ...nodes.slice(1).map((_, position) => arg(position + 1))]);
  }
  // The address is looked at by itself, since how it starts says whether the host is settled.
  const { start, end } = given;
  return plain([{ kind: 'text', start, end, parts: [constant(first, address), ...others] }], '%redirect');
}

function define({ scope, at, nodes, arg, plain }: Use): Expression | undefined {
  const title = literalOf(nodes[0]);
  // Its value is computed where no variable is in sight.
  if (title === undefined || !/^\w+$/.test(title) || /\$(?!_[A-Z])/.test(nodes[1]?.text ?? '$')) {
    return undefined;
  }
  scope.file.declare(at, title, arg(1));
  return plain();
}

function compact({ scope, at, nodes }: Use): Expression {
  const entries = nodes
    .flatMap((node) => (node.type === 'array_creation_expression' ? codeIn(node).flatMap(codeIn) : node))
    .flatMap((node) => {
      const key = literalOf(node);
      return key === undefined ? [] : { key: constant(node, key), value: scope.read(node, `$${key}`) };
    });
  return { kind: 'record', start: at.start, end: at.end, entries };
}

function extract({ scope, at, nodes, arg, plain }: Use): Expression | undefined {
  if (scope.holder === undefined) {
    return undefined;
  }
  const given = temporary(at, 'given');
  const checking = plain([name(at, given), ...(nodes.length > 1 ? [arg(1)] : [])]);
  return block(
    at,
    [declare(at, given, arg(0)), evaluate(checking)],
    plain([name(at, scope.holder), name(at, given)], '%merge'),
  );
}

function callThrough({
  scope,
  at,
  title,
  nodes: [target, ...others],
  arg,
  plain,
}: Use): Expression | undefined {
  const known = target && callableOf(scope, target);
  const args = others.map((_, position) => ({
    value: arg(position + 1),
    spread: title.endsWith('_array') || undefined,
  }));
  const made: Expression = { kind: 'call', start: at.start, end: at.end, callee: known ?? arg(0), args };
  return known ? made : block(at, [evaluate(plain([arg(0)], '%called'))], made);
}

function match(use: Use): Expression | undefined {
  const {
    at,
    nodes: [written, , groups],
    arg,
    plain,
  } = use;
  if (!written || !groups) {
    return undefined;
  }
  const pattern = patternOf(written) ?? arg(0);
  const text = temporary(at, 'text');
  const isStrict = pattern.kind === 'constant' && !OPEN_PATTERN.test(String(pattern.value));
  const found = filling(use, 2, isStrict ? opaque(at) : derived(at, [name(at, text)])) ?? opaque(at);
  return block(at, [declare(at, text, arg(1)), evaluate(found)], plain([pattern, name(at, text)]));
}

function filling({ scope, at, nodes }: Use, position: number, value: Expression): Expression | undefined {
  const target = nodes[position];
  return target && assignTo(scope, target, value, at);
}

/** A list of texts to replace is one replacement after the other. */
function replaceEach({ scope, nodes: [sought, put, subject], arg, plain }: Use): Expression | undefined {
  const itemsOf = (node: SyntaxNode): SyntaxNode[] | undefined =>
    node.type === 'array_creation_expression' ? codeIn(node).flatMap(codeIn) : undefined;
  const items = sought && itemsOf(sought);
  if (
    !items ||
    !put ||
    !subject ||
    items.length > MAX_REPLACEMENTS ||
    (!itemsOf(put) && literalOf(put) === undefined)
  ) {
    return undefined;
  }
  return items.reduce((text, item, position) => {
    const other = (itemsOf(put) ?? items.map(() => put))[position];
    return plain([
      lowerExpression(scope, item),
      other ? lowerExpression(scope, other) : constant(put, ''),
      text,
    ]);
  }, arg(2));
}

/** Lists follow each other, and records keep their keys. What is not written out may be either. */
function merge({ at, title, nodes, arg }: Use): Expression {
  const { start, end } = at;
  const parts = nodes.map((_, position) => arg(position));
  if (
    title.startsWith('array_merge') &&
    parts.some((part) => part.kind === 'list' && part.items.length > 0)
  ) {
    return { kind: 'list', start, end, items: parts.map((value) => ({ value, spread: true })) };
  }
  if (title.startsWith('array_merge') && !parts.some(({ kind }) => kind === 'record')) {
    return call(at, name(at, title), parts);
  }
  const entries = (title === 'wp_parse_args' ? parts.toReversed() : parts).map((value) => ({ value }));
  return { kind: 'record', start, end, entries };
}
