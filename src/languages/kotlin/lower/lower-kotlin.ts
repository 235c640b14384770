import type { Expression, ModuleDefinition, Span, Statement } from '../../../code/ir/ir';
import { SyntaxNode } from '../../../code/ir/syntax-node';
import type { SourceText } from '../../../code/model/file-model';
import { FACADE } from '../../java/kotlin-files';
import { facadeName } from '../imports';
import { plain } from '../tokens';
import { isClass, lowerClass, lowerMembers, withProperties } from './classes';
import { partsOf, Scope } from './scope';
import { lowerStatement } from './statements';
import { isType, lowerType } from './types';

const FUNCTION_NAME = /\bfun\s+(?:<[^=(\n]{1,200}?>\s*)?(?:[\w.]+(?:<[^=(\n]{1,200}?>)?\??\.)?(\w+)\s*\(/g;
const HAS_NO_CODE = /^(shebang|file_annotation|package_header|import)$/;

/** As on the JVM, the functions and properties of the top level are the static members of a class. */
export function lowerKotlin(root: SyntaxNode, { path, text }: SourceText): ModuleDefinition {
  const nodes = withAnnotations(partsOf(root), text);
  const imports = nodes.filter(({ type }) => type === 'import').map(importOf);
  const functions = new Set([...text.matchAll(FUNCTION_NAME)].map(([, word = '']) => word));
  const imported = new Set(
    imports.flatMap(({ specifier, name }) => (/^kotlinx?\./.test(specifier) ? [] : name)),
  );
  // A script's variables are set in order, among its statements.
  const isMember = ({ type }: SyntaxNode): boolean =>
    type === 'function_declaration' || (type === 'property_declaration' && !/\.kts$/i.test(path));
  const members = nodes.filter(isMember);
  const scope = withProperties(members, new Scope(text, functions, imported), false);

  const body = imports.flatMap(({ at, specifier, name, isBound }) =>
    isBound ? lazily(at, name, { kind: 'import', ...at, specifier }) : [],
  );
  const statements = scope.inner();
  for (const node of nodes.filter((other) => !isMember(other) && !HAS_NO_CODE.test(other.type))) {
    if (isClass(node)) {
      const value = lowerClass(node, scope);
      body.push(lazily(node.span, value.definition.name, value));
    } else if (node.type === 'type_alias') {
      const type = lowerType(node.children.findLast(isType));
      body.push(...(type ? [lazily(node.span, node.field('type')?.text ?? '', type)] : []));
    } else {
      body.push(...lowerStatement(node, statements));
    }
  }
  if (members.length > 0) {
    const name = facadeName(path, text);
    const facade: Expression = {
      kind: 'class',
      ...root.span,
      definition: { name, bases: [], ...lowerMembers(members, scope, true) },
    };
    body.push(lazily(root.span, name, facade), lazily(root.span, FACADE, facade));
  }
  const header = nodes.find(({ type }) => type === 'package_header');
  return {
    body,
    wildcards: [...new Set(imports.flatMap(({ opens }) => opens ?? []))],
    packageName: header && stepsOf(header).join('.'),
  };
}

/** The parser was given those of the top level as statements. This puts them among their declarations' modifiers. */
function withAnnotations(nodes: readonly SyntaxNode[], text: string): SyntaxNode[] {
  const marks: SyntaxNode[] = [];
  return nodes.filter((node) => {
    if (text[node.start] === '@' && /^(identifier|(call|navigation)_expression)$/.test(node.type)) {
      marks.push(node);
      return false;
    }
    if (marks.length > 0) {
      const own = node.child('modifiers');
      const modifiers = new SyntaxNode('modifiers', node.start, own?.end ?? node.start, undefined, text);
      modifiers.children = [...marks.splice(0), ...(own?.children ?? [])];
      node.children = [modifiers, ...node.children.filter((child) => child !== own)];
    }
    return true;
  });
}

function lazily(at: Span, name: string, value: Expression): Statement {
  return { kind: 'declare', at, name, value, lazy: true };
}

function stepsOf(node: SyntaxNode): string[] {
  return (node.child('qualified_identifier')?.children ?? []).map(({ text }) => plain(text));
}

interface Import {
  at: Span;
  specifier: string;
  name: string;
  isBound: boolean;
  /** The package in which names are sought because of it. */
  opens: string | undefined;
}

/** One name can be that of many functions, in several packages. So an import of such a name opens its package. */
function importOf(node: SyntaxNode): Import {
  const steps = stepsOf(node);
  const [specifier, last = '', alias] = [steps.join('.'), steps.at(-1), node.child('identifier')?.text];
  const isWildcard = node.tokens.includes('*');
  const isBound = !isWildcard && (alias !== undefined || !/^[a-z]/.test(last));
  const opens = isWildcard ? specifier : isBound ? undefined : steps.slice(0, -1).join('.');
  return { at: node.span, specifier, name: isWildcard ? '' : plain(alias ?? last), isBound, opens };
}
