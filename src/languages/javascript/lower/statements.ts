import { constant, declare, element, evaluate, member, name, temporary } from '../../../code/ir/build';
import type { Statement } from '../../../code/ir/ir';
import type { SyntaxNode } from '../../../code/ir/syntax-node';
import type { Context } from './context';
import { hoistedBy, lowerDeclaration } from './declarations';
import { lowerExpression } from './expressions';
import { type Binding, bindPattern, isPattern } from './patterns';

/** The statements of one scope, with what the language hoists in front. */
export function lowerStatements(nodes: readonly SyntaxNode[], context: Context): Statement[] {
  return [...hoistedBy(nodes, context), ...nodes.flatMap((node) => lowerStatement(node, context))];
}

function lowerBody(node: SyntaxNode | undefined, context: Context): Statement[] {
  return node ? lowerStatements(node.type === 'statement_block' ? node.children : [node], context) : [];
}

function lowerStatement(node: SyntaxNode, context: Context, label?: string): Statement[] {
  const declared = lowerDeclaration(node, context);
  if (declared) {
    return declared;
  }
  const [first] = node.children;
  const body = (role: string): Statement[] => lowerBody(node.field(role), context);
  switch (node.type) {
    case 'expression_statement':
      return [evaluate(lowerExpression(first, context))];
    case 'statement_block':
      return [{ kind: 'block', body: lowerBody(node, context) }];
    case 'if_statement': {
      const test = lowerExpression(node.field('condition'), context);
      const ifFalse = lowerBody(node.field('alternative')?.children[0], context);
      return [{ kind: 'if', test, ifTrue: body('consequence'), ifFalse }];
    }
    case 'while_statement':
    case 'do_statement': {
      const test = lowerExpression(node.field('condition'), context);
      return [{ kind: 'loop', test, body: body('body'), atLeastOnce: node.type === 'do_statement', label }];
    }
    case 'for_statement':
      return [lowerFor(node, context, label)];
    case 'for_in_statement':
      return [lowerForEach(node, context, label)];
    case 'switch_statement':
      return [lowerSwitch(node, context)];
    case 'try_statement':
      return [lowerTry(node, context)];
    case 'labeled_statement':
      return [lowerLabelled(node, context)];
    case 'return_statement':
    case 'throw_statement': {
      const value = first && lowerExpression(first, context);
      return [{ kind: node.type === 'return_statement' ? 'return' : 'throw', value }];
    }
    case 'break_statement':
    case 'continue_statement':
      return [{ kind: node.type === 'break_statement' ? 'break' : 'continue', label: first?.text }];
    case 'empty_statement':
      return [];
    case 'ERROR':
      return lowerStatements(node.children, context);
    default:
      return [evaluate(lowerExpression(node, context))];
  }
}

function lowerLabelled(node: SyntaxNode, context: Context): Statement {
  const label = node.field('label')?.text;
  const inner = node.field('body');
  return { kind: 'block', label, body: inner ? lowerStatement(inner, context, label) : [] };
}

function lowerFor(node: SyntaxNode, context: Context, label: string | undefined): Statement {
  const written = node.field('condition');
  const condition = written?.type === 'expression_statement' ? written.children[0] : written;
  const isEndless = !condition || condition.type === 'empty_statement';
  const opening = lowerBody(node.field('initializer'), context);
  const loop: Statement = {
    kind: 'loop',
    test: isEndless ? constant(node, true) : lowerExpression(condition, context),
    body: lowerBody(node.field('body'), context),
    update: lowerBody(node.field('increment'), context),
    label,
  };
  return { kind: 'block', body: [...opening, loop] };
}

function lowerForEach(node: SyntaxNode, context: Context, label: string | undefined): Statement {
  const { tokens } = node;
  const source = lowerExpression(node.field('right'), context);
  const holder = temporary(node, 'items');
  const items = name(source, holder);
  // A key is untrusted if the whole object is, but not for what is stored under it.
  const item = tokens.includes('in') ? member(source, items, temporary(node, 'key')) : element(source, items);
  const isDeclared = ['let', 'const', 'using'].some((keyword) => tokens.includes(keyword));
  const undeclared: Binding = tokens.includes('var') ? 'var' : 'assign';
  const body = [
    ...bindPattern(node.field('left'), item, isDeclared ? 'let' : undeclared, context),
    ...lowerBody(node.field('body'), context),
  ];
  return { kind: 'block', body: [declare(source, holder, source), { kind: 'loop', body, label }] };
}

function lowerSwitch(node: SyntaxNode, context: Context): Statement {
  const cases = (node.field('body')?.children ?? []).map((branch) => ({
    tests: branch.fields('value').map((test) => lowerExpression(test, context)),
    body: lowerStatements(branch.fields('body'), context),
  }));
  return { kind: 'switch', subject: lowerExpression(node.field('value'), context), cases };
}

function lowerTry(node: SyntaxNode, context: Context): Statement {
  const handlers = node.fields('handler').map((handler) => {
    const caught = handler.field('parameter');
    const body = lowerBody(handler.field('body'), context);
    if (!caught || !isPattern(caught)) {
      return { name: caught?.text, body };
    }
    const holder = temporary(caught, 'error');
    return { name: holder, body: [...bindPattern(caught, name(caught, holder), 'let', context), ...body] };
  });
  const cleanup = lowerBody(node.field('finalizer')?.field('body'), context);
  return { kind: 'try', body: lowerBody(node.field('body'), context), handlers, cleanup };
}
