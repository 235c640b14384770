import type { Node } from 'web-tree-sitter';
import { ancestorsOf } from '../../code/syntax/nodes';
import { type Parsed, rangeOf } from '../../code/syntax/parse';
import { ASSERTS, readBody } from '../../code/tests/test-body';
import type { TestFile } from '../../code/tests/test-file';

export const TEST = /^@(\w+\.)*(Test|ParameterizedTest|RepeatedTest|TestFactory|TestTemplate)\b/;
export const SKIPPED = /^@(\w+\.)*((Disabled|Ignore)\b|Test\s*\([\s\S]*\benabled\s*=\s*false)/;
export const EXPECTS_EXCEPTION = /\bexpected(Exceptions)?\s*=/;
const JUNIT_3_CLASS = /\bTestCase$/;

export function javaTests(parsed: Parsed): TestFile {
  const file: TestFile = { cases: [], helpers: [] };
  for (const { node } of parsed.captures('(method_declaration) @method')) {
    parsed.checkDeadline();
    const name = node.childForFieldName('name');
    const block = node.childForFieldName('body');
    if (!name || !block) {
      continue;
    }
    const own = annotationsOf(node);
    const classes = ancestorsOf(node).filter(({ type }) => type === 'class_declaration');
    const base = classes.at(-1)?.childForFieldName('superclass')?.text ?? '';
    const body = own.some((text) => EXPECTS_EXCEPTION.test(text)) ? ASSERTS : readBody(block);
    if (own.some((text) => TEST.test(text)) || (name.text.startsWith('test') && JUNIT_3_CLASS.test(base))) {
      const skipped = [...own, ...classes.flatMap(annotationsOf)].some((text) => SKIPPED.test(text));
      file.cases.push({ range: rangeOf(name), skipped, ...body });
    } else {
      file.helpers.push({ name: name.text, ...body });
    }
  }
  return file;
}

function annotationsOf(declaration: Node): string[] {
  const modifiers = declaration.namedChildren.find(({ type }) => type === 'modifiers');
  return (modifiers?.namedChildren ?? []).map(({ text }) => text);
}
