import type { Node } from 'web-tree-sitter';
import { ancestorsOf } from '../../code/syntax/nodes';
import { type Parsed, rangeOf } from '../../code/syntax/parse';
import { ASSERTS, readBody } from '../../code/tests/test-body';
import type { TestFile } from '../../code/tests/test-file';

const TEST = /^(?:\w+\.)*(?:\w*Fact|\w*Theory|Test|TestCase|TestCaseSource|\w*TestMethod)(?:Attribute)?\b/;
const SKIPPED =
  /^(?:\w+\.)*(?:(?:Ignore|Explicit)\b|\w*(?:Fact|Theory)\s*\((?![\s\S]*\bSkip(?:When|Unless)\b)[\s\S]*\bSkip\s*=)/;
const EXPECTS = /\bExpected(?:Exception|Result)\b/;
/** Methods start with a capital here: FluentAssertions, Shouldly, Moq, NSubstitute, FakeItEasy and Verify. */
const ASSERTING_CALL =
  /\b(?:Should|Verify|Must(?:Not)?Have|Ensure|Check(?=\.))\w*|\.(?:Received|DidNotReceive)\w*\(|\bMarkupMatches\(|\bthrow\b/;

export function cSharpTests(parsed: Parsed): TestFile {
  const file: TestFile = { cases: [], helpers: [] };
  for (const { node } of parsed.captures('(method_declaration) @method')) {
    parsed.checkDeadline();
    const name = node.childForFieldName('name');
    const block = node.childForFieldName('body');
    if (!name || !block) {
      continue;
    }
    const own = attributesOf(node);
    const body =
      own.some((text) => EXPECTS.test(text)) || ASSERTING_CALL.test(block.text) ? ASSERTS : readBody(block);
    if (own.some((text) => TEST.test(text))) {
      const skipped = [...own, ...ancestorsOf(node).flatMap(attributesOf)].some((text) => SKIPPED.test(text));
      file.cases.push({ range: rangeOf(name), skipped, ...body });
    } else {
      file.helpers.push({ name: name.text, ...body });
    }
  }
  return file;
}

function attributesOf(declaration: Node): string[] {
  return (declaration.type.endsWith('_declaration') ? declaration.namedChildren : [])
    .filter(({ type }) => type === 'attribute_list')
    .flatMap(({ namedChildren }) => namedChildren.map(({ text }) => text));
}
