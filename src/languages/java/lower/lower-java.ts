import type { ModuleDefinition, Statement } from '../../../code/ir/ir';
import type { SyntaxNode } from '../../../code/ir/syntax-node';
import { isTypeDeclaration, lowerClass, lowerLooseMembers } from './declarations';

export function lowerJava(root: SyntaxNode): ModuleDefinition {
  const body: Statement[] = [];
  const wildcards: string[] = [];
  const loose: SyntaxNode[] = [];
  let packageName: string | undefined;
  for (const node of root.children.flatMap(withoutErrors)) {
    if (node.type === 'package_declaration') {
      packageName = namesIn(node).join('.');
    } else if (node.type === 'import_declaration' && node.child('asterisk')) {
      wildcards.push(namesIn(node).join('.'));
    } else if (node.type === 'import_declaration') {
      body.push(lowerImport(node));
    } else if (isTypeDeclaration(node)) {
      const value = lowerClass(node);
      body.push({ kind: 'declare', at: node.span, name: value.definition.name, value, lazy: true });
    } else if (node.type !== 'module_declaration') {
      loose.push(node);
    }
  }
  if (loose.length > 0) {
    const value = lowerLooseMembers(root, loose);
    body.push({ kind: 'declare', at: root.span, name: '%file', value, lazy: true });
  }
  return { body, wildcards, packageName };
}

function withoutErrors(node: SyntaxNode): SyntaxNode[] {
  return node.type === 'ERROR' ? node.children.flatMap(withoutErrors) : [node];
}

function namesIn(node: SyntaxNode): string[] {
  if (node.type === 'identifier') {
    return [node.text];
  }
  return node.children.filter(({ type }) => type.endsWith('identifier')).flatMap(namesIn);
}

function lowerImport(node: SyntaxNode): Statement {
  const names = namesIn(node);
  const name = names.at(-1) ?? '';
  const target = node.tokens.includes('static')
    ? { specifier: names.slice(0, -1).join('.'), member: name }
    : { specifier: names.join('.') };
  return {
    kind: 'declare',
    at: node.span,
    name,
    value: { kind: 'import', ...node.span, ...target },
    lazy: true,
  };
}
