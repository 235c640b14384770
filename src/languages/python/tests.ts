import type { Node } from 'web-tree-sitter';
import { ancestorsOf } from '../../code/syntax/nodes';
import { type Parsed, rangeOf } from '../../code/syntax/parse';
import { ASSERTS, readBody } from '../../code/tests/test-body';
import type { TestFile } from '../../code/tests/test-file';

const SKIP_DECORATOR = /^@(\w+\.)*skip\b/i;
const SKIP_CALL = /^(pytest\.skip|self\.skipTest)\(/;
const FIXTURE = /^@(\w+\.)*fixture\b/;
/** These tests are judged by whether they raise or warn. */
const JUDGED_BY_DECORATOR = /^@(\w+\.)*(xfail|expectedFailure|raises|filterwarnings\(\s*['"]error)/i;

export function pythonTests(parsed: Parsed): TestFile {
  const file: TestFile = { cases: [], helpers: [] };
  for (const { node } of parsed.captures('(function_definition) @function')) {
    parsed.checkDeadline();
    const name = node.childForFieldName('name');
    const around = ancestorsOf(node);
    if (!name || around.some(({ type }) => type === 'function_definition')) {
      continue;
    }
    const decorators = around.flatMap(decoratorsOf);
    const has = (pattern: RegExp): boolean => decorators.some((decorator) => pattern.test(decorator));
    // With its parameters, since a fixture can assert.
    const body = has(JUDGED_BY_DECORATOR) ? ASSERTS : readBody(node, name);
    if (name.text.startsWith('test') && !has(FIXTURE) && isCollected(around)) {
      const statements = node.childForFieldName('body')?.namedChildren ?? [];
      const skipped = has(SKIP_DECORATOR) || statements.some(({ text }) => SKIP_CALL.test(text));
      file.cases.push({ range: rangeOf(name), skipped, ...body });
    } else {
      file.helpers.push({ name: name.text, ...body });
    }
  }
  return file;
}

function decoratorsOf(node: Node): string[] {
  const children = node.type === 'decorated_definition' ? node.namedChildren : [];
  return children.filter(({ type }) => type === 'decorator').map(({ text }) => text);
}

/** A method counts if its class is named like a test, or inherits from something that may be one. */
function isCollected(around: readonly Node[]): boolean {
  const owner = around.findLast(({ type }) => type === 'class_definition');
  return (
    !owner ||
    owner.childForFieldName('superclasses') !== null ||
    /Test/.test(owner.childForFieldName('name')?.text ?? '')
  );
}
