import type { Node } from 'web-tree-sitter';
import { type Parsed, rangeOf } from '../../code/syntax/parse';
import { ASSERTS, mentionsOf, readBody } from '../../code/tests/test-body';
import type { TestFile } from '../../code/tests/test-file';

const TEST_NAME = /^Test(?![a-z])/;
/** The methods of `testing.T` that cannot fail a test. */
const HARMLESS = /^(Logf?|Skip(f|Now)?|Parallel|Helper|Name|TempDir|Setenv|Cleanup|Context)$/;

export function goTests(parsed: Parsed): TestFile {
  const file: TestFile = { cases: [], helpers: [], sharesHelpers: true };
  for (const { node } of parsed.captures('[(function_declaration) (method_declaration)] @function')) {
    parsed.checkDeadline();
    const name = node.childForFieldName('name');
    const block = node.childForFieldName('body');
    if (!name || !block) {
      continue;
    }
    // A suite's methods fail through their receiver.
    const list = node.childForFieldName('receiver') ?? node.childForFieldName('parameters');
    const parameter = list?.firstNamedChild;
    const isSuite = node.type === 'method_declaration';
    if (!TEST_NAME.test(name.text) || !(isSuite || parameter?.text.endsWith('.T'))) {
      file.helpers.push({ name: name.text, ...readBody(block) });
      continue;
    }
    const tester = parameter?.childForFieldName('name')?.text ?? '';
    const skipped = statementsOf(block).some(({ text }) => text.startsWith(`${tester}.Skip`));
    const body = mentionsOf(tester, block).some(mayFail) ? ASSERTS : readBody(block);
    file.cases.push({ range: rangeOf(name), skipped, ...body });
  }
  return file;
}

function statementsOf(block: Node): Node[] {
  return block.namedChildren.flatMap((child) =>
    child.type === 'statement_list' ? child.namedChildren : child,
  );
}

/** True for `t.Errorf(…)`, and for handing `t` to anything. */
function mayFail({ parent }: Node): boolean {
  if (parent?.type !== 'selector_expression') {
    return parent?.type !== 'parameter_declaration';
  }
  const method = parent.childForFieldName('field')?.text ?? '';
  if (method !== 'Run') {
    return !HARMLESS.test(method);
  }
  const subtest = parent.parent?.childForFieldName('arguments')?.lastNamedChild;
  const itsTester = subtest?.childForFieldName('parameters')?.firstNamedChild?.childForFieldName('name');
  // A subtest written in place, under the same name, is read with the rest of the body.
  return itsTester?.text !== parent.childForFieldName('operand')?.text;
}
