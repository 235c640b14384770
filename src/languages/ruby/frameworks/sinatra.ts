// Sinatra and Grape run a route's block on an instance of the application, so each is a method of its class.

import { constant, declare, evaluate, index, name, opaque } from '../../../code/ir/build';
import type { Expression, FunctionDefinition } from '../../../code/ir/ir';
import type { SyntaxNode } from '../../../code/ir/syntax-node';
import type { Context, Owner } from '../lower/context';
import { lowerPart, openClass } from '../lower/declarations';
import { lowerFunction } from '../lower/functions';
import { type CallNode, isWrittenBlock, textOf } from '../lower/nodes';
import { annotate, bareCall } from './controllers';
import { framework } from './frameworks';

const VERB = /^(?:get|post|put|patch|delete|head|options)$/;

export function sinatraMacro(
  context: Context,
  { node, method, positional: [first], block }: CallNode,
): Expression | undefined {
  if (!isWrittenBlock(block)) {
    return undefined;
  }
  const written = first?.type === 'regex' ? first.children.map(({ text }) => text).join('') : textOf(first);
  const isGrape = context.owner?.definition.bases.some(
    (base) => base.kind === 'name' && /API$|^Grape/.test(base.name),
  );
  const prefix = (context.owner ?? context.application)?.prefix ?? '';
  if (method === 'helpers') {
    return lowerPart(context, block);
  }
  if (
    (method === 'namespace' && written?.startsWith('/')) ||
    (isGrape && /^(?:resources?|namespace|group|segment|route_param)$/.test(method))
  ) {
    const owner = applicationOf(context, node);
    owner.prefix = prefix + written;
    const part = lowerPart(context, block);
    owner.prefix = prefix;
    return part;
  }
  const isRoute =
    VERB.test(method) && (isGrape || prefix !== '' || first?.type === 'regex' || /^[/*]/.test(written ?? ''));
  const isFilter =
    /^(?:before|after|not_found|error)$/.test(method) &&
    !/(?:^|\/)(?:spec|test|features|config)\//.test(context.path);
  if (isRoute || isFilter) {
    const owner = applicationOf(context, node);
    const path = prefix + (written ?? '');
    const title = isRoute
      ? `${method.toUpperCase()} ${path.replace(/[/|@~]/g, ' ').trim()}`.trim()
      : `${method} ${owner.definition.name} ${owner.definition.methods.length + 1}`;
    const definition = withCaptures(
      lowerFunction(context, block, {
        title: isGrape ? `API ${title}` : title,
        at: node.field('method'),
        isMethod: true,
      }),
      isRoute,
    );
    owner.definition.methods.push(definition);
    if (isRoute) {
      const filters = owner.filters.filter(
        ({ only }) => only?.every((pattern) => covers(pattern, path)) ?? true,
      );
      definition.body?.unshift(...filters.map(({ method: filter }) => bareCall(definition, filter)));
    }
    if (isRoute && !isGrape) {
      const at = first ?? node;
      const parts = [
        constant(at, method.toUpperCase()),
        constant(at, path),
        name(at, `::${owner.name}`),
        constant(at, title),
      ];
      context.hoisted.push(evaluate(framework(node, 'handle', parts)));
    } else if (method === 'before') {
      const pattern = first ? path : prefix && `${prefix}*`;
      const limits =
        first?.type === 'regex'
          ? [{ name: 'if', value: constant(node, true) }]
          : pattern
            ? [{ name: 'path', value: constant(node, pattern) }]
            : [];
      annotate(owner, node, 'before_action', [definition.name], limits);
      owner.filters.push({
        method: definition.name,
        only: pattern ? [pattern] : undefined,
        except: [],
        isConditional: false,
      });
    }
    return opaque(node);
  }
  if (method === 'use' && first?.text.startsWith('Rack::Auth::')) {
    annotate(applicationOf(context, node), node, 'before_action', ['Rack.Auth'], []);
  }
  return undefined;
}

function covers(pattern: string, path: string): boolean {
  return pattern.endsWith('*') ? path.startsWith(pattern.slice(0, -1)) : path === pattern;
}

/** What a file declares outside any class belongs to Sinatra's own application. */
function applicationOf(context: Context, at: SyntaxNode): Owner {
  if (context.owner) {
    return context.owner;
  }
  if (!context.application) {
    context.application = openClass(context, { start: at.start, end: at.start }, 'Routes');
    context.application.definition.bases.push(
      name({ start: at.start, end: at.start }, 'Sinatra::Application'),
    );
  }
  return context.application;
}

/** A route's block is given the variables of its path. */
function withCaptures(definition: FunctionDefinition, isRoute: boolean): FunctionDefinition {
  const captures = (isRoute ? definition.parameters : []).map((at) => {
    const params: Expression = {
      kind: 'call',
      start: at.start,
      end: at.end,
      callee: name(at, 'params'),
      args: [],
      mayRead: true,
    };
    return declare(at, at.name, index(at, params, constant(at, at.name)));
  });
  return isRoute
    ? { ...definition, parameters: [], body: [...captures, ...(definition.body ?? [])] }
    : definition;
}
