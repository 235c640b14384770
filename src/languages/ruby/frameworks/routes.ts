// Reads Rails' language for routes. Each route becomes one call with its whole path, its controller and its guards.

import { call, constant, evaluate, list, name, opaque } from '../../../code/ir/build';
import type { Expression, Span, Statement } from '../../../code/ir/ir';
import type { SyntaxNode } from '../../../code/ir/syntax-node';
import { drawing } from '../generated-names';
import { constantOfPath, plural, singular } from '../inflections';
import type { Context } from '../lower/context';
import { lowerExpression } from '../lower/expressions';
import { functionOf, parametersOf } from '../lower/functions';
import { bodyOf, type CallNode, callAt, isWrittenBlock, optionsIn, textOf, textsOf } from '../lower/nodes';
import { framework } from './frameworks';

const VERB = /^(?:get|post|put|patch|delete|options|match)$/;
/** Concerns and loops that use each other multiply. */
const MAX_STEPS = 20_000;
const MAX_DEPTH = 40;
const ROUTER = '%router';

const ACTIONS = [
  ['index', 'GET', 'collection', ''],
  ['create', 'POST', 'collection', ''],
  ['new', 'GET', 'collection', 'new'],
  ['edit', 'GET', 'member', 'edit'],
  ['show', 'GET', 'member', ''],
  ['update', 'PATCH,PUT', 'member', ''],
  ['destroy', 'DELETE', 'member', ''],
] as const;

/** What holds for the routes in a block. */
interface Place {
  path: string;
  /** The path without the resources around it, where shallow routes start. */
  outerPath: string;
  module: string;
  controller?: string | undefined;
  /** The paths of the resource that the block is in. */
  resource?: Record<'collection' | 'member' | 'new', string>;
  isShallow?: boolean;
  /** The options of `scope` and `with_options`. */
  defaults: ReadonlyMap<string, SyntaxNode>;
  /** The variables of loops. */
  variables: ReadonlyMap<string, string>;
  guards: readonly (() => Expression)[];
  depth: number;
}

const TOP: Place = {
  path: '',
  outerPath: '',
  module: '',
  defaults: new Map(),
  variables: new Map(),
  guards: [],
  depth: 0,
};

export function lowerRoutes(context: Context, { node, receiver, block }: CallNode): Expression | undefined {
  if (!isWrittenBlock(block) || !receiver?.text.endsWith('routes')) {
    return undefined;
  }
  // An engine's controllers are usually in its namespace.
  const [, engine] = /^(?:::)?([\w:]+)::Engine\b/.exec(receiver.text) ?? [];
  if (engine !== undefined) {
    context.namespaces.add(engine);
    hoistRoutes(context, node, `${engine}::Engine`, bodyOf(block));
  } else {
    context.hoisted.push(...new RouteReader(context).read(bodyOf(block), TOP));
  }
  return opaque(node);
}

export function isDrawnFile(path: string, text: string): boolean {
  return (
    /(?:^|\/)config\/routes\/.+\.rb$/.test(path) && !/\broutes\.draw\b|^\s*(?:class|module) /m.test(text)
  );
}

/** `draw` runs them at its own place, which is often in a namespace of the file's name. */
export function drawnRoutes(context: Context, root: SyntaxNode): Statement[] {
  const title = context.path.replace(/^.*?config\/routes\/|\.rb$/g, '');
  context.namespaces.add(constantOfPath(title));
  hoistRoutes(context, { start: 0, end: 0 }, title, root.children);
  return [];
}

/** As a function, which is run where they are drawn or mounted. */
function hoistRoutes(
  context: Context,
  { start, end }: Span,
  title: string,
  nodes: readonly SyntaxNode[],
): void {
  const at = { start, end };
  const body = new RouteReader(context, true).read(nodes, TOP);
  context.hoist(at, drawing(title), {
    kind: 'function',
    ...at,
    definition: { ...at, name: 'draw', parameters: [{ ...at, name: ROUTER }], body },
  });
}

function joined(...parts: (string | undefined)[]): string {
  return parts.flatMap((part) => part?.replace(/^\/+|\/+$/g, '') || []).join('/');
}

class RouteReader {
  private readonly routes: Statement[] = [];
  private readonly concerns = new Map<string, SyntaxNode>();
  private steps = 0;

  constructor(
    private readonly context: Context,
    private readonly isDrawn = false,
  ) {}

  /** A drawn file hands its router to each call, which is how they are known to declare routes. */
  private declare(at: Span, how: string, parts: readonly Expression[]): void {
    this.routes.push(evaluate(framework(at, how, this.isDrawn ? [...parts, name(at, ROUTER)] : parts)));
  }

  read(nodes: readonly SyntaxNode[], outer: Place): Statement[] {
    const place = { ...outer, depth: outer.depth + 1 };
    for (const node of nodes.filter(() => place.depth < MAX_DEPTH && ++this.steps < MAX_STEPS)) {
      if (node.type === 'call') {
        const written = callAt(node);
        this.readCall({ ...written, options: new Map([...place.defaults, ...written.options]) }, place);
      } else if (!/^(?:method|class|module|assignment)$/.test(node.type)) {
        // Whatever a condition says, the routes on each side may be served.
        this.read(
          node.children.filter(({ role }) => role !== 'condition'),
          place,
        );
      }
    }
    return this.routes;
  }

  private readCall(written: CallNode, place: Place): void {
    const { node, receiver, method, positional, options, block } = written;
    const inside = (changes: Partial<Place>): unknown => this.read(bodyOf(block), { ...place, ...changes });
    const guarded = (guard: string): unknown =>
      inside({ guards: [...place.guards, () => framework(node, guard, [])] });
    const [first, second] = positional;
    const text = (key: string): string | undefined => this.text(options.get(key), place);
    if (method === 'each' && receiver?.type.endsWith('array')) {
      for (const item of textsOf([receiver])) {
        inside({ variables: new Map([...place.variables, [parametersOf(block)[0]?.text ?? '', item]]) });
      }
    } else if (VERB.test(method) || method === 'root') {
      this.readRoute(written, place);
    } else if (method === 'resources' || method === 'resource') {
      for (const title of positional.flatMap((one) => this.text(one, place) ?? [])) {
        this.readResource(written, title, place);
      }
    } else if (method === 'namespace' || method === 'scope') {
      const title = joined(...positional.map((one) => this.text(one, place)));
      const path = text('path') ?? (options.get('path')?.type === 'nil' ? '' : title);
      inside({
        path: joined(place.path, path),
        outerPath: joined(place.outerPath, text('shallow_path') ?? path),
        module: joined(place.module, text('module') ?? (method === 'namespace' ? title : '')),
        controller: text('controller') ?? place.controller,
        isShallow: options.get('shallow')?.type === 'true' || place.isShallow,
        defaults: new Map([...options].filter(([key]) => /^(?:only|except|to|via|action)$/.test(key))),
      });
    } else if (method === 'member' || method === 'collection' || method === 'new') {
      inside({ path: place.resource?.[method] ?? place.path });
    } else if (method === 'controller') {
      inside({ controller: this.text(first, place) });
    } else if (method === 'shallow' || method === 'with_options') {
      inside(method === 'shallow' ? { isShallow: true } : { defaults: options });
    } else if (method === 'concern' && block) {
      this.concerns.set(textOf(first) ?? '', block);
    } else if (method === 'concerns') {
      this.readConcerns(positional, place);
    } else if (method === 'authenticate' || method === 'authenticated') {
      guarded(second ? 'authorize' : 'authenticate');
    } else if (method === 'constraints' && first && first.type !== 'hash') {
      guarded('constrain');
    } else {
      this.readOther(written, place);
    }
  }

  private readOther(written: CallNode, place: Place): void {
    const { node, method, args, positional, options, block } = written;
    const [first] = positional;
    const guards = (): Expression =>
      list(
        node,
        place.guards.map((guard) => guard()),
      );
    if (method === 'draw' && textOf(first) !== undefined) {
      const routes = functionOf(node, (router) =>
        call(node, name(node, drawing(textOf(first) ?? '')), [router]),
      );
      this.declare(node, 'group', [constant(node, `/${place.path}`), guards(), routes]);
    } else if (method === 'mount') {
      const path = this.text(options.get('at') ?? args[0]?.field('value'), place);
      const application = first ?? args[0]?.field('key');
      const title = application?.text.replace(/^::/, '') ?? '';
      // The routes of an engine of the project's take the place of the one for all its paths.
      const engine = /^[\w:]+::Engine$/.test(title)
        ? [name(node, drawing(title)), constant(node, `/${joined(place.path, path)}`)]
        : [];
      this.add(
        node,
        'serve',
        'ANY',
        joined(place.path, path, '*'),
        [lowerExpression(this.context, application, node)],
        place,
        ...engine,
      );
    } else if (method === 'devise_for') {
      // Its other routes depend on the modules of the model.
      const names = optionsIn(options.get('path_names')?.children ?? []);
      const hasSessions =
        !/sessions|all/.test(options.get('skip')?.text ?? '') &&
        /^$|sessions/.test(options.get('only')?.text ?? '');
      const path = joined(
        place.path,
        this.text(options.get('path') ?? first, place),
        textOf(names.get('sign_in')) ?? 'sign_in',
      );
      if (hasSessions) {
        this.serve(node, 'GET,POST', path, framework(node, 'signIn', []), place);
      }
    } else {
      this.read(bodyOf(block), place);
    }
  }

  private readConcerns(names: readonly (SyntaxNode | undefined)[], place: Place): void {
    for (const title of textsOf(names)) {
      this.read(bodyOf(this.concerns.get(title)), place);
    }
  }

  private readResource({ node, method, options, block }: CallNode, title: string, place: Place): void {
    const text = (key: string): string | undefined => this.text(options.get(key), place);
    const isMany = method === 'resources';
    const isShallow = options.has('shallow') ? options.get('shallow')?.type === 'true' : place.isShallow;
    const step = text('path') ?? title;
    const key = text('param') ?? 'id';
    const collection = joined(place.path, step);
    const start = isShallow && isMany ? joined(place.outerPath, step) : collection;
    const resource = {
      collection,
      member: isMany ? joined(start, `:${key}`) : collection,
      new: joined(collection, 'new'),
    };
    const own: Place = {
      ...place,
      path: isMany ? joined(start, `:${singular(text('as') ?? title)}_${key}`) : collection,
      module: joined(place.module, text('module')),
      controller: text('controller') ?? (isMany ? title : plural(title)),
      resource,
      isShallow,
    };
    this.read(bodyOf(block), own);
    this.readConcerns([options.get('concerns')], own);
    const only = options.has('only') ? textsOf([options.get('only')]) : undefined;
    const except = textsOf([options.get('except')]);
    for (const [action, verbs, on, ending] of ACTIONS) {
      if ((isMany || action !== 'index') && (only?.includes(action) ?? true) && !except.includes(action)) {
        this.route(node, verbs, joined(resource[on], ending), `${own.controller}#${action}`, own);
      }
    }
  }

  private readRoute({ node, method, args, positional, options }: CallNode, place: Place): void {
    const text = (key: string): string | undefined => this.text(options.get(key), place);
    const arrow =
      positional.length === 0 && method !== 'root'
        ? args.find((pair) => pair.field('key')?.type === 'string')
        : undefined;
    const target =
      options.get('to') ?? arrow?.field('value') ?? (method === 'root' ? positional[0] : undefined);
    const titles =
      method === 'root'
        ? ['']
        : (arrow ? [arrow.field('key')] : positional).flatMap((one) => this.text(one, place) ?? []);
    const via = textsOf([options.get('via')])
      .join(',')
      .toUpperCase();
    const verbs = method === 'root' ? 'GET' : method === 'match' ? via : method.toUpperCase();
    const on = text('on');
    const base =
      (on === 'member' || on === 'collection' || on === 'new' ? place.resource?.[on] : undefined) ??
      place.path;
    for (const title of titles) {
      const path = joined(base, text('path') ?? title)
        .replace('(.:format)', '')
        .replace(/\/\(\//g, '(/');
      const to = this.text(target, place);
      const [, folder, last = ''] =
        /^\/?(?:([\w/-]+)\/)?([\w-]+)$/.exec(title.replace('(.:format)', '')) ?? [];
      const controller =
        text('controller') ?? (text('action') === undefined ? folder : undefined) ?? place.controller;
      if (target && to === undefined) {
        this.serve(node, verbs, path, lowerExpression(this.context, target), place);
      } else {
        const action = to ?? text('action') ?? last.replaceAll('-', '_');
        this.route(node, verbs, path, action.includes('#') ? action : `${controller ?? ''}#${action}`, place);
      }
    }
  }

  private route(node: SyntaxNode, verbs: string, path: string, target: string, place: Place): void {
    const [written = '', action = ''] = target.split('#');
    const own = written || (place.controller ?? '');
    const folder = (own.startsWith('/') ? joined(own) : joined(place.module, own)).replaceAll('-', '_');
    const controller = name(node, `${constantOfPath(folder)}Controller`);
    this.add(
      node,
      'route',
      verbs,
      path,
      [controller, constant(node, action)],
      place,
      constant(node, `${folder}/${action}`),
    );
  }

  /** By a Rack application, which may be a redirect or a lambda. */
  private serve(node: SyntaxNode, verbs: string, path: string, application: Expression, place: Place): void {
    this.add(node, 'serve', verbs, path, [application], place);
  }

  private add(
    node: SyntaxNode,
    how: string,
    verbs: string,
    path: string,
    target: Expression[],
    { guards }: Place,
    ...more: Expression[]
  ): void {
    const at = { start: node.start, end: node.field('method')?.end ?? node.end };
    const parts = [
      constant(at, verbs),
      constant(at, `/${path}`),
      ...target,
      list(
        at,
        guards.map((guard) => guard()),
      ),
      ...more,
    ];
    this.declare(at, how, parts);
  }

  /** What cannot be read of a string is shown as `${code}`. */
  private text(node: SyntaxNode | undefined, place: Place): string | undefined {
    if (node?.type === 'identifier') {
      return place.variables.get(node.text);
    }
    const shown = (part: SyntaxNode): string =>
      part.type === 'interpolation'
        ? (this.text(part.children[0], place) ?? `\${${/\w*(?=\W*$)/.exec(part.text.slice(-60))?.[0]}}`)
        : part.text;
    return textOf(node) ?? (node?.type === 'string' ? node.children.map(shown).join('') : undefined);
  }
}
