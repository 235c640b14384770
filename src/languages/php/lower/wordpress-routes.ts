// The endpoints that WordPress makes of hooks, REST routes and menu pages, each as a call with its whole path.
// rules/php/wordpress-routing.yml says what those mean.

import { block, call, constant, evaluate, name } from '../../../code/ir/build';
import type { Expression, ExpressionOf, Span } from '../../../code/ir/ir';
import { written } from '../../../code/model/walk';
import type { Scope } from './scope';

const HOOK = /^(wp_ajax|admin_post)_(nopriv_)?(.*)$/;
const METHODS: Partial<Record<string, string>> = {
  READABLE: 'GET',
  CREATABLE: 'POST',
  EDITABLE: 'POST,PUT,PATCH',
  DELETABLE: 'DELETE',
  ALLMETHODS: 'GET,POST,PUT,PATCH,DELETE',
};

/** Undefined if the call declares no endpoint. */
export function withEndpoints(
  scope: Scope,
  title: string,
  made: ExpressionOf<'call'>,
): Expression | undefined {
  const args = made.args.map(({ value }) => value);
  const added =
    title === 'add_action'
      ? actionOf(scope, made, args)
      : title === 'register_rest_route'
        ? restRoutesOf(made, args)
        : /^add_(menu|submenu|options|management|theme|users|dashboard|plugins)_page$/.test(title)
          ? adminPageOf(made, args.slice(Number(title === 'add_submenu_page')))
          : [];
  return added.length > 0 ? block(made, added.map(evaluate), made) : undefined;
}

/** A closure is one function, wherever its node stands. */
function again(value: Expression): Expression {
  return value.kind === 'function' ? value : structuredClone(value);
}

function path({ start, end }: Span, parts: (string | Expression)[]): Expression {
  return {
    kind: 'text',
    start,
    end,
    parts: parts.map((part) => (typeof part === 'string' ? constant({ start, end }, part) : again(part))),
  };
}

function actionOf({ file }: Scope, at: Span, [hook, handler]: Expression[]): Expression[] {
  const [first, ...others] = hook?.kind === 'text' ? hook.parts : hook ? [hook] : [];
  const [, kind, isPublic, action = ''] =
    (first?.kind === 'constant' && HOOK.exec(String(first.value))) || [];
  // With both hooks, anyone may call it.
  const isAlsoPublic =
    !isPublic &&
    ["'", '"'].some(
      (quote) => action !== '' && file.source.text.includes(`${kind}_nopriv_${action}${quote}`),
    );
  if (!hook || !handler || kind === undefined || isAlsoPublic) {
    return [];
  }
  const address = path(hook, [
    `/wp-admin/admin-${kind === 'wp_ajax' ? 'ajax' : 'post'}.php?action=${action}`,
    ...others,
  ]);
  return [call(at, name(at, isPublic ? '%publicAction' : '%action'), [address, again(handler)])];
}

function adminPageOf(at: Span, [, , capability, slug, handler]: Expression[]): Expression[] {
  return capability && slug && handler && handler.kind !== 'constant'
    ? [
        call(at, name(at, '%adminPage'), [
          path(at, ['/wp-admin/admin.php?page=', slug]),
          again(handler),
          again(capability),
        ]),
      ]
    : [];
}

function restRoutesOf(whole: Span, [space, route, options]: Expression[]): Expression[] {
  if (!space || !route || !options) {
    return [];
  }
  const inner = options.kind === 'list' ? options.items : options.kind === 'record' ? options.entries : [];
  const own = (route.kind === 'text' ? route.parts : [route]).map((part) =>
    part.kind === 'constant'
      ? String(part.value).replace(/\(\?P?<(\w+)>(?:[^()]|\([^()]*\))*\)/g, '{$1}')
      : part,
  );
  const slash = typeof own[0] === 'string' && own[0].startsWith('/') ? '' : '/';
  return [options, ...inner.map(({ value }) => value)].flatMap((record) => {
    const entries = record.kind === 'record' ? record.entries : [];
    const [handler, methods, permission] = ['callback', 'methods', 'permission_callback'].map(
      (field) => entries.find(({ key }) => key?.kind === 'constant' && key.value === field)?.value,
    );
    if (!handler) {
      return [];
    }
    const at = record === options ? whole : record;
    const known = methods ? METHODS[written(methods).replace(/.*\./, '')] : 'GET';
    const guard =
      permission && written(permission) === 'is_user_logged_in' ? name(at, '%signedIn') : permission;
    const given = [
      again(handler),
      methods && known === undefined ? again(methods) : constant(at, known ?? ''),
      ...(guard ? [again(guard)] : []),
    ];
    return call(at, name(at, '%restRoute'), [path(at, ['/wp-json/', space, slash, ...own]), ...given]);
  });
}
