// A model's validations, as the checks that the columns of its stored rows have passed.

import { groupBy } from '../../../base/collections';
import { binary, call, checkName, evaluate, member, name, not } from '../../../code/ir/build';
import type { Expression, Statement } from '../../../code/ir/ir';
import type { SyntaxNode } from '../../../code/ir/syntax-node';
import type { Context } from '../lower/context';
import { addMethod } from '../lower/declarations';
import { lowerExpression } from '../lower/expressions';
import { methodOf } from '../lower/functions';
import { bodyOf, type CallNode, callAt, optionsIn, textOf, textsOf } from '../lower/nodes';

/** Options that say nothing of which characters a value holds. */
const SAYS_NOTHING =
  /^(?:presence|absence|length|size|uniqueness|confirmation|acceptance|exclusion|comparison|associated|allow_\w+|if|unless|on|except_on|strict|message)$/;
const CONDITIONS = ['if', 'unless', 'on', 'except_on'];
/** No code or rule has this name, and it reads as a check, so data that is given to it is in doubt. */
const UNREAD = 'validate %unread';

interface Check {
  column: string;
  at: SyntaxNode;
  /** What holds for a valid value, which is in a variable of the column's name. Absent if that cannot be read. */
  holds?: (() => Expression) | undefined;
}

export function addValidations(context: Context, nodes: readonly SyntaxNode[]): void {
  const checks = checksIn(context, nodes);
  for (const [column, own] of groupBy(checks, (check) => check.column)) {
    const at = own[0]?.at.span ?? { start: 0, end: 0 };
    const definition = methodOf(at, checkName(column), name(at, column), [{ name: column }]);
    context.within('method', ({ declared, locals }) => {
      declared.add(column);
      definition.body = [...own.map(enforced), ...(definition.body ?? [])];
      definition.locals = [...locals];
    });
    addMethod(context, definition);
  }
}

function enforced({ column, at, holds }: Check): Statement {
  return holds
    ? { kind: 'if', test: holds(), ifTrue: [], ifFalse: [{ kind: 'throw' }] }
    : evaluate(call(at, name(at, UNREAD), [name(at, column)]));
}

function checksIn(context: Context, nodes: readonly SyntaxNode[]): Check[] {
  return nodes
    .filter((node) => node.type === 'call' && /^(?:validate|included\b)/.test(node.text))
    .map(callAt)
    .flatMap((macro) => {
      const { method, positional, options, block } = macro;
      if (method === 'included') {
        return checksIn(context, bodyOf(block));
      }
      if (method !== 'validate') {
        return declaredChecks(context, macro);
      }
      const named = textsOf(positional);
      const methods = nodes.filter(
        (node) => node.type === 'method' && named.includes(node.field('name')?.text ?? ''),
      );
      return isConditional(options)
        ? []
        : [block, ...methods].flatMap((code) => writtenChecks(context, bodyOf(code)));
    });
}

function isConditional(options: CallNode['options']): boolean {
  return CONDITIONS.some((key) => options.has(key));
}

/** `validates :a, format: { with: … }`, or `validates_format_of :a, with: …`. */
function declaredChecks(context: Context, { node, method, positional, options }: CallNode): Check[] {
  const [, only] = /^validates_(\w+)_of$/.exec(method) ?? [];
  const kinds = only ? [only] : /^validates!?$/.test(method) ? [...options.keys()] : [];
  return kinds
    .filter((kind) => !SAYS_NOTHING.test(kind) && options.get(kind)?.type !== 'false')
    .flatMap((kind) => {
      const given = options.get(kind);
      const own = only ? options : optionsIn(given?.type === 'hash' ? given.children : []);
      const operand = own.get('with') ?? own.get('without') ?? own.get('in') ?? own.get('within') ?? given;
      const isRead =
        /^(?:format|inclusion|numericality)$/.test(kind) && !isConditional(options) && !isConditional(own);
      return textsOf(positional).map((column): Check => {
        const holds = (): Expression => {
          const value = name(node, column);
          if (kind === 'numericality') {
            return call(node, name(node, 'Float'), [value]);
          }
          const other = lowerExpression(context, operand, node);
          if (kind === 'inclusion') {
            return binary(node, 'in', value, other);
          }
          const matches = call(node, member(node, other, 'match?'), [value]);
          return own.has('without') ? not(node, matches) : matches;
        };
        return { column, at: node, holds: isRead ? holds : undefined };
      });
    });
}

/** `errors.add(:a, …) unless …`, where that condition and all on the way to it are about this column alone. */
function writtenChecks(context: Context, nodes: readonly SyntaxNode[], about?: string): Check[] {
  const checks: Check[] = [];
  let subject = about;
  for (const node of nodes.filter(({ type }) => /^(?:if|unless)(?:_modifier)?$/.test(type))) {
    const condition = node.field('condition') ?? node;
    const body = node.field('consequence')?.children ?? node.fields('body');
    const [word, other] = new Set(wordsIn(condition));
    const column = other === undefined && word === (subject ?? word) ? word : undefined;
    const isPresence = /^\w+(?:\.(?:present|blank|nil|empty)\?)?$/.test(condition.text);
    if (body.some(({ type }) => type === 'return' || type === 'next')) {
      if (column === undefined || !isPresence) {
        break;
      }
      subject = column;
    } else if (column !== undefined && isPresence) {
      checks.push(...writtenChecks(context, body, column));
    } else if (column !== undefined && body.some((part) => refuses(part, column))) {
      const test = (): Expression => lowerExpression(context, condition);
      checks.push({ column, at: node, holds: node.type.startsWith('if') ? () => not(node, test()) : test });
    }
  }
  return checks;
}

function refuses(node: SyntaxNode, column: string): boolean {
  const { receiver, method, positional } = callAt(node);
  return receiver?.text === 'errors' && method === 'add' && textOf(positional[0]) === column;
}

/** The variables and the object's own methods that it uses. */
function wordsIn(node: SyntaxNode): string[] {
  if (/^(?:identifier|instance_variable|self)$/.test(node.type)) {
    return [node.text];
  }
  const method = node.field('receiver') && node.field('method');
  return node.children.filter((child) => child !== method).flatMap(wordsIn);
}
