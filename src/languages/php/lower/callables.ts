// PHP names a function by a string, and a method by a pair. Where one is meant to be called, it becomes the function.

import { member } from '../../../code/ir/build';
import type { Expression } from '../../../code/ir/ir';
import type { SyntaxNode } from '../../../code/ir/syntax-node';
import { CONTROLLER_ACTION } from '../names';
import { lowerClassName } from './calls';
import { codeIn, lowerExpression } from './expressions';
import type { Scope } from './scope';
import { literalOf } from './texts';

/** The position of the callback, in PHP's own functions and in those of WordPress. */
const CALLBACK_AT: [callee: RegExp, position: number][] = [
  [
    /^(array_map|call_user_func(_array)?|forward_static_call(_array)?|fromCallable|(register_shutdown|spl_autoload)_\w+|set_\w+_handler)$/,
    0,
  ],
  [/^(array_(filter|reduce|walk(_recursive)?|find|any|all)|u[ak]?sort|preg_replace_callback|map_deep)$/, 1],
  [/^(add_(action|filter|shortcode)|register_(de)?activation_hook)$/, 1],
  [/^add_meta_box$/, 2],
  [/^add_submenu_page$/, 5],
  [/^add_\w+_page$/, 4],
];

export function callbackPosition(callee: string): number | undefined {
  return CALLBACK_AT.find(([pattern]) => pattern.test(callee))?.[1];
}

export function callableOf(scope: Scope, node: SyntaxNode): Expression | undefined {
  const [, owner, title] = /^(?:([\w\\]+)::)?([\w\\]+)$/.exec(literalOf(node) ?? '') ?? [];
  if (title === undefined) {
    return methodPair(scope, node, true);
  }
  return owner === undefined
    ? scope.file.reference('function', node, absolute(title))
    : member(node, scope.file.reference('class', node, absolute(owner)), title);
}

/** `[$this, 'name']` and `[Some::class, 'name']` are hardly ever anything else. */
export function methodPair(scope: Scope, node: SyntaxNode, isCalled: boolean): Expression | undefined {
  const entries =
    node.type === 'array_creation_expression' && node.children.length === 2 ? codeIn(node).map(codeIn) : [];
  const [owner, method, other] = entries.flat();
  const title = literalOf(method);
  if (!owner || other || title === undefined || !/^[a-z_]\w*$/i.test(title)) {
    return undefined;
  }
  const named = literalOf(owner);
  if (named !== undefined) {
    return isCalled ? member(node, scope.file.reference('class', owner, absolute(named)), title) : undefined;
  }
  if (owner.text === '__CLASS__') {
    return member(node, lowerClassName(scope, owner), title);
  }
  return isCalled || /^&?\$this$|::class$/.test(owner.text)
    ? member(node, lowerExpression(scope, owner), title)
    : undefined;
}

/** `UserController@index`. */
export function actionOf(scope: Scope, node: SyntaxNode): Expression | undefined {
  const [, owner, method] = CONTROLLER_ACTION.exec(literalOf(node) ?? '') ?? [];
  return owner === undefined || method === undefined
    ? undefined
    : member(node, scope.file.controllerNamed(node, owner), method);
}

/** A name in a string is never relative to the namespace. */
function absolute(name: string): string {
  return name.startsWith('\\') ? name : `\\${name}`;
}
