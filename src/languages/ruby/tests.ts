import type { Node } from 'web-tree-sitter';
import { ancestorsOf, fieldText } from '../../code/syntax/nodes';
import { type Parsed, rangeOf } from '../../code/syntax/parse';
import { ASSERTS, readBody } from '../../code/tests/test-body';
import type { Body, TestFile } from '../../code/tests/test-file';

const CASE = /^[xf]?(?:it|its|specify|example|scenario|test|should)$/;
const SKIPPED_GROUP = /^x(?:describe|context|feature)$/;
const SKIPS = /^(?:skip|pending|omit)\b(?!.*\b(?:if|unless)\b)/;
/** Beside those of other languages: RSpec's short form, Minitest's opposites, and mocks that are verified. */
const ASSERTING = /\b(?:is_expected|refute\w*|wont_\w+|flunk|should_\w+|raise|it_behaves_like)\b/;

export function rubyTests(parsed: Parsed): TestFile {
  const file: TestFile = { cases: [], helpers: [] };
  for (const { node } of parsed.captures('[(method) (call !receiver)] @candidate')) {
    parsed.checkDeadline();
    const name = node.childForFieldName(node.type === 'method' ? 'name' : 'method');
    const block = node.type === 'method' ? node : node.childForFieldName('block');
    const isCase = node.type === 'method' ? name?.text.startsWith('test_') : CASE.test(name?.text ?? '');
    const title = node.childForFieldName('arguments')?.firstNamedChild;
    if (name && isCase && (block || (title?.type === 'string' && name.text.endsWith('it')))) {
      const statements = block?.childForFieldName('body')?.namedChildren ?? [];
      const skipped =
        !block ||
        isSkipped(node) ||
        ancestorsOf(node).some(isSkipped) ||
        statements.some(({ text }) => SKIPS.test(text));
      file.cases.push({ range: rangeOf(title ?? name), skipped, ...(block ? bodyOf(block, name) : ASSERTS) });
    } else if (name && node.type === 'method') {
      file.helpers.push({ name: name.text, ...bodyOf(node, name) });
    }
  }
  // Runners load the files of `support` for all tests.
  return { ...file, sharesHelpers: file.cases.length === 0 || undefined };
}

function bodyOf(node: Node, name: Node): Body {
  return ASSERTING.test(node.text) ? ASSERTS : readBody(node, name);
}

function isSkipped(node: Node): boolean {
  const method = node.type === 'call' ? (fieldText(node, 'method') ?? '') : '';
  const options = method === '' ? '' : (fieldText(node, 'arguments') ?? '');
  return (
    SKIPPED_GROUP.test(method) ||
    (method.startsWith('x') && CASE.test(method)) ||
    /, *(?::skip\b(?! *=>)|skip: *(?:true|['"]))/.test(options)
  );
}
